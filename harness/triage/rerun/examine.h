/* Runs one case, several times if need be, to find out whether it fails, and whether it does so every time.
 */
#ifndef PC_TRIAGE_RERUN_EXAMINE_H
#define PC_TRIAGE_RERUN_EXAMINE_H

#include "triage/rerun/probe.h"

typedef struct pc_failure {
    pc_case named;
    pc_outcome outcome;
    uint32_t repeats; /* with which a run should show it */
} pc_failure;

typedef struct pc_look {
    pc_plan plan;
    const pc_outcome *goal; /* NULL if any failure will do */
    double patience;        /* in seconds, for the runs after the first */
    pc_error *error;

    /* pc_look_at sets these. */
    pc_failure *failure;
    double seconds; /* that the first run took */
    double deadline;
    bool broken; /* a run broke or was interrupted */
} pc_look;

bool pc_is_same_failure(const pc_outcome *goal, const pc_outcome *outcome);

/* Runs the failure's case as the user would, and with more repeats while it passes. Returns whether it fails.
 * Sets how, and about how many repeats that takes: 1 only for a steady failure. */
bool pc_look_at(pc_look *self, pc_failure *failure);

/* More than the repeats that showed a flaky failure, since one in so many runs does not promise another. */
uint32_t pc_repeats_for_command(uint32_t repeats);

/* One look, with the repeats that a command needs. False if a run broke or was interrupted. */
bool pc_examine(const pc_plan *plan, const pc_case *named, double seconds, pc_failure *seen, pc_error *error);

#endif
