/* A worker's setup: the first message that it gets, which tells it what to load and what to do. */
#ifndef PC_RUN_PROCESS_SETUP_H
#define PC_RUN_PROCESS_SETUP_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* If this is 1, the CUDA driver compiles all kernels from PTX. */
#define PC_JIT_VARIABLE "CUDA_FORCE_PTX_JIT"

typedef enum pc_role {
    PC_ROLE_NONE,      /* it just ends, which is how a relay is told that there is no collective */
    PC_ROLE_INVENTORY, /* it lists the devices and subjects: see loader/inventory.h */
    PC_ROLE_CONTRACT,  /* it asks a subject for its contract: see worker/contract.h */
    PC_ROLE_JOBS,      /* it runs jobs on a device: see protocol.h */
    PC_ROLE_RELAY,     /* it relays MPI messages between supervisors: see worker/relay.h */
} pc_role;

/* Where outputs are checked. */
typedef enum pc_verify {
    PC_VERIFY_BY_SIZE,
    PC_VERIFY_ON_HOST,
    PC_VERIFY_ON_DEVICE,
} pc_verify;

/* What sim lets a kernel count on: all that GPUs do, or only what CUDA and HIP promise. */
typedef enum pc_sim_rules {
    PC_RULES_BY_SUBJECT,
    PC_RULES_OF_HARDWARE,
    PC_RULES_OF_SPEC,
} pc_sim_rules;

typedef struct pc_texts {
    const char **items;
    size_t count;
} pc_texts;

/* What a role has no use for is zero. A setup owns its two arrays of texts, but none of the texts. */
typedef struct pc_setup {
    pc_role role;
    const char *wrap; /* a shell command to run the worker under, or NULL */
    bool jit;

    const char *backend;
    const char *backend_module; /* a path */
    pc_texts modules;           /* the paths of those that hold subjects */
    pc_texts subjects;          /* their names; jobs and replies number subjects by this order */

    uint32_t device; /* its number on this machine */
    uint32_t threads;
    pc_verify verify;
    pc_sim_rules sim_rules;
    json_t *suppressions; /* as result/suppressions.h loads them */

    const char *case_name;      /* the case that a contract is wanted for */
    const char *network_module; /* the path of the module through which a relay uses MPI */
} pc_setup;

json_t *pc_setup_to_json(const pc_setup *setup);

/* The setup points into the message. */
pc_setup pc_setup_from_json(const json_t *message);
void pc_setup_free(pc_setup *setup);

/* Sets PC_JIT_VARIABLE if the setup has `jit`. A worker starts with it set. It sets it again once the driver
 * has read its settings (see loader/jit.h), since subjects look at it too. */
void pc_announce_jit(const pc_setup *setup);

#endif
