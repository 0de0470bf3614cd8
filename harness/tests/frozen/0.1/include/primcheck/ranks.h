/* What a subject gets for an op across ranks. Every rank calls `run` at the same time, with its own keys. */
#ifndef PRIMCHECK_RANKS_H
#define PRIMCHECK_RANKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The harness owns this struct, and later releases only append to it. `accept` may read the first four
 * fields, and sees the keys of all ranks in the call's `n`. */
typedef struct pc_ranks {
    uint32_t rank;
    uint32_t count;
    bool one_machine;
    const void *communicator; /* points to an MPI_Comm for the subject alone; NULL without a launcher */

    /* These two wait for the device and then for all ranks. They return NULL, or an error for `run` to
     * return, as when another rank has given up. `all` gets `bytes` of host memory from each rank, in rank
     * order. */
    const char *(*barrier)(const struct pc_ranks *ranks);
    const char *(*gather)(const struct pc_ranks *ranks, const void *mine, size_t bytes, void *all);

    /* Waits for the device, and books the time since the last phase ended. Results keep up to 8 phases. */
    void (*end_phase)(const struct pc_ranks *ranks, const char *name);
} pc_ranks;

#endif
