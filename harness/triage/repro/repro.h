/* Writes a reproducer: a folder with which someone else can see a failure. It holds a standalone program, or
 * else the data and a command. */
#ifndef PC_TRIAGE_REPRO_REPRO_H
#define PC_TRIAGE_REPRO_REPRO_H

#include "ops/op.h"
#include "triage/rerun/probe.h"

typedef struct pc_repro {
    pc_case named;
    pc_contract contract;
    const char *backend;
    const pc_subject_record *subject; /* these three are the inventory's */
    const pc_module_record *module;
    const pc_device_record *device; /* NULL if the case did not run; the outcome's detail then says why */
    pc_outcome outcome;
    uint32_t repeats;
    double timeout_seconds;
    bool jit;
    const char *command; /* shell lines that run the case through primcheck */
} pc_repro;

/* Asks one of the inventory's subjects for its contract, which takes no device. False, with the reason, if it
 * declines the case or the input is outside the contract. */
bool pc_ask_contract(const pc_inventory *inventory, const pc_subject_record *subject, const pc_case *named,
                     pc_contract *contract, pc_error *error);

/* The case as a reproducer names it: one that reads a file reads the reproducer's own folder instead. */
pc_case pc_case_in_repro(const pc_case *named);

/* Whether it can be written without replacing a file that the user made or edited. This needs no outcome. */
bool pc_may_write_repro(const pc_repro *repro, const char *folder, pc_error *error);

/* Writes repro.cu or repro.hip for a subject that has a template, and otherwise repro.sh with the data. Gives
 * a new object with the `files` that it wrote, the shell line to `run` in the folder, and perhaps a `remark`.
 * NULL on error. */
json_t *pc_write_repro(const pc_repro *repro, const char *folder, pc_error *error);

#endif
