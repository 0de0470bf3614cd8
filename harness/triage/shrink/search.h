/* The state of a shrink, which its passes share: the best failing case so far, and the means to try batches
 * of candidates that might replace it. */
#ifndef PC_TRIAGE_SHRINK_SEARCH_H
#define PC_TRIAGE_SHRINK_SEARCH_H

#include "triage/shrink/shrink.h"

typedef struct pc_search {
    const pc_shrinking *task;
    pc_plan plan;      /* as candidates are run */
    pc_failure *steps; /* the first is the user's case, and the last is the best */
    size_t step_count;
    json_t *cleared; /* its keys are the names that were run, and did not fail so */
    uint64_t tried;
    double deadline;
    bool budget_spent;
    bool broken;
    pc_error *error;
} pc_search;

/* Candidates, the most wanted first. All zeros is an empty list. */
typedef struct pc_batch {
    pc_case *cases;
    size_t count;
} pc_batch;

static inline const pc_failure *pc_best(const pc_search *self) {
    return &self->steps[self->step_count - 1];
}

static inline uint64_t pc_best_n(const pc_search *self) {
    return (uint64_t)pc_best(self)->named.n.number;
}

/* Whether no more candidates are to be run. */
bool pc_search_is_over(pc_search *self);

/* When a pass that begins now, and that will often find nothing, should give up. */
double pc_short_deadline(const pc_search *self);

/* The index of the first case that fails as the user's does, with its outcome; `count` if none has by the
 * deadline. */
size_t pc_first_failing(pc_search *self, const pc_case *cases, size_t count, double deadline,
                        pc_outcome *outcome);

void pc_adopt(pc_search *self, const pc_case *named, const pc_outcome *outcome);

/* Adds a candidate, unless it is invalid, the best, or already cleared. */
void pc_propose(const pc_search *self, pc_batch *batch, pc_case candidate);

/* Adopts the first candidate that fails, and empties the batch. Whether there was one. */
bool pc_try_batch(pc_search *self, pc_batch *batch, double deadline);

/* The passes. Each says whether it found a better case. */
bool pc_shrink_calls(pc_search *self);
bool pc_shrink_size(pc_search *self);
bool pc_comb_sizes(pc_search *self);
bool pc_simplify_parameters(pc_search *self);
bool pc_halve_with_other_data(pc_search *self);

/* For a case with a file. Its last step is a new file under `out`. */
void pc_shrink_data(pc_search *self);

#endif
