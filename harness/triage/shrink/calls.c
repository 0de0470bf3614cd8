/* The pass over the length of a sequence. */
#include "run/worker/shortest.h"
#include "triage/shrink/search.h"

/* Each length gets a worker of its own, in which the subject has made no calls yet. */
static bool adopt_if_failing(pc_calls part, void *context) {
    pc_search *self = context;
    pc_case candidate = pc_best(self)->named;
    candidate.calls.number = part.count;
    pc_batch batch = {0};
    pc_propose(self, &batch, candidate);
    return pc_try_batch(self, &batch, self->deadline);
}

bool pc_shrink_calls(pc_search *self) {
    const uint32_t before = (uint32_t)pc_best(self)->named.calls.number;
    return pc_fewest_failing_calls(before, adopt_if_failing, self) < before;
}
