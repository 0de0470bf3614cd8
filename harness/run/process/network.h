/* The interface to MPI, for messages between the ranks of a job. harness/mpi/ provides it as a module, so
 * that the program itself runs where no MPI is installed. It is not a public interface. */
#ifndef PC_RUN_PROCESS_NETWORK_H
#define PC_RUN_PROCESS_NETWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PC_ANY_RANK UINT32_MAX

typedef enum pc_channel {
    PC_BETWEEN_SUPERVISORS,
    PC_BETWEEN_WORKERS,
} pc_channel;

/* An error in any of these ends the whole job, as MPI has it. */
typedef struct pc_network {
    const char *version;

    /* `communicator` is as in pc_ranks. */
    void (*join)(uint32_t *rank, uint32_t *count, bool *one_machine, const void **communicator);
    void (*send)(pc_channel channel, uint32_t to, const void *message, size_t bytes);

    /* Whether a message waits. `from` may be PC_ANY_RANK, and is then set. */
    bool (*peek)(pc_channel channel, uint32_t *from, size_t *bytes);
    void (*receive)(pc_channel channel, uint32_t from, void *message, size_t bytes);
    void (*leave)(void);
} pc_network;

__attribute__((visibility("default"))) const pc_network *primcheck_network(void);

#endif
