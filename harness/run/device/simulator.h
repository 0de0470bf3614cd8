/* What backend.sim.so offers a worker beyond pc_detectors. It is no part of the public interface, and the
 * worker finds each function by its name. */
#ifndef PC_RUN_DEVICE_SIMULATOR_H
#define PC_RUN_DEVICE_SIMULATOR_H

#include "primcheck/backend.h"

/* Silences a check on each line that meets all of this. A member that is NULL or 0 asks for nothing. */
typedef struct pc_suppression {
    const char *check; /* or "lockstep" or "in-place" */
    const char *file;
    const char *function;
    const char *text;
    uint32_t line; /* beside a text, it counts only if the file cannot be read */
} pc_suppression;

enum {
    PC_MOST_LISTED = 96
};

/* Takes the finding with that place in the list, and again if it changes. Its `note` says that it only
 * repeats an earlier one, or most likely follows from one. */
typedef void pc_lister(uint32_t place, const pc_finding *finding);

/* What natively compiled code gets when it reads unwritten memory. */
typedef enum pc_fill {
    PC_FILL_NONE, /* the read is a fault */
    PC_FILL_ZEROS,
    PC_FILL_ONES,  /* -1, NaN, or the greatest unsigned number */
    PC_FILL_LARGE, /* close to the greatest signed number or float */
    PC_FILL_MIXED, /* small, least and random numbers */
    PC_FILLS
} pc_fill;

enum {
    PC_MOST_UNWRITTEN_READS = 32
};

typedef struct pc_rules {
    bool spec; /* allow only what CUDA and HIP promise, and not all that GPUs do */
    pc_fill fill;

    /* If it is not 0, only the listed reads with these bits get `fill`. The others get zeros. */
    uint32_t filled_reads;

    bool tame; /* take none of the liberties below */
} pc_rules;

#pragma GCC visibility push(default)

/* Replaces all suppressions by copies of these. Returns an error's text, or NULL. */
const char *primcheck_set_suppressions(const pc_suppression *entries, size_t count);

/* From here on, a fault that could be suppressed is listed once, and the kernel runs past it. That may well
 * crash or hang the process. */
void primcheck_go_on(pc_lister *tell);

/* From here on, `tell` gets the whole path of each source file that a text names by the end of its path. */
void primcheck_watch_files(void (*tell)(const char *path));

/* Whether the last call wrote to memory that outlasts it, such as a __device__ variable. */
bool primcheck_shares_state(void);

/* Forgets the liberties. The list of unwritten reads is kept for a further fill value, or a tame run. */
void primcheck_set_rules(pc_rules rules);

/* Describes the first read of unwritten memory at each source line, in the order of their coming. Returns
 * NULL past the last. */
const char *primcheck_unwritten_read(uint32_t place);

/* Likewise describes what the simulator has done that a GPU may do, but seldom does. */
const char *primcheck_liberty(uint32_t place);

/* Describes the first time that it had to guess what a GPU does, or returns NULL. */
const char *primcheck_guess(void);

#pragma GCC visibility pop

#endif
