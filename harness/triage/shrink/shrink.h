/* From a failing case to the smallest and simplest that fails the same check. docs/bisect.md has the method.
 */
#ifndef PC_TRIAGE_SHRINK_H
#define PC_TRIAGE_SHRINK_H

#include "triage/rerun/examine.h"

enum {
    PC_SHRINK_SECONDS = 120 /* the usual budget */
};

typedef struct pc_shrinking {
    const pc_plan *plan; /* for one subject */
    double budget_seconds;
    const char *out; /* the folder for a user's data, once it is shrunk */

    /* Told of the first failure, and of each step forward. `edit` says what was done to the data of a case
     * whose file is only a candidate, and is NULL for the others. */
    void (*on_step)(const pc_failure *best, const char *edit);
} pc_shrinking;

typedef struct pc_shrunk {
    pc_failure best; /* its outcome is no failure if the case did not fail */
    uint64_t tried;  /* cases */
    bool budget_spent;
    bool retreated; /* a smaller case failed in the search, but not again */
} pc_shrunk;

/* False if a run broke or was interrupted. The result is then the best so far. */
bool pc_shrink(const pc_shrinking *task, const pc_case *start, pc_shrunk *result, pc_error *error);

#endif
