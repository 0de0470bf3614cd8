/* What backend.sim.so offers a worker beyond pc_detectors. It is no part of the public interface, and the
 * worker finds each function by its name. */
#ifndef PC_RUN_DEVICE_SIMULATOR_H
#define PC_RUN_DEVICE_SIMULATOR_H

#include "primcheck/backend.h"

/* Silences a check on each line that meets all of this. A member that is NULL or 0 asks for nothing. */
typedef struct pc_suppression {
    const char *check; /* or "lockstep" */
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

#pragma GCC visibility push(default)

/* Replaces all suppressions by copies of these. Returns an error's text, or NULL. */
const char *primcheck_set_suppressions(const pc_suppression *entries, size_t count);

/* From here on, a fault that could be suppressed is listed once, and the kernel runs past it. That may well
 * crash or hang the process. */
void primcheck_go_on(pc_lister *list);

/* Whether the last call wrote to memory that outlasts it, such as a __device__ variable. */
bool primcheck_shares_state(void);

#pragma GCC visibility pop

#endif
