/* Sees how the case fails, takes the passes in turn, and makes sure of the last step. */
#include "base/clock.h"
#include "base/memory.h"
#include "triage/shrink/search.h"

#include <math.h>
#include <stdlib.h>

enum {
    PATIENCE_SECONDS = 5, /* for the repeats of the first case, and of the last */
    QUICK_SECONDS = 2,    /* the shortest time limit for a candidate */
    SLOWDOWN = 10,        /* of a candidate against the user's case, before it counts as hung */
    MOST_RETREATS = 3
};

static pc_look look_for(const pc_search *self, const pc_outcome *goal) {
    return (pc_look){.plan = self->plan,
                     .goal = goal,
                     .patience = fmin(PATIENCE_SECONDS, self->task->budget_seconds),
                     .error = self->error};
}

/* Candidates run on the device that failed. One that hangs must not cost the default time limit. */
static void plan_search(pc_search *self, double first_seconds) {
    const pc_failure *first = &self->steps[0];
    pc_plan *plan = &self->plan;
    pc_keep_only_device(plan, first->outcome.device);
    plan->method.repeats = first->repeats;
    if (plan->method.timeout_seconds == 0 && !plan->method.jit && plan->method.wrap == NULL) {
        plan->method.timeout_seconds = first->outcome.status == PC_TIMEOUT
                                           ? QUICK_SECONDS
                                           : fmax(QUICK_SECONDS, SLOWDOWN * first_seconds);
    }
}

static void take_passes(pc_search *self) {
    pc_shrink_calls(self);
    pc_shrink_size(self);
    /* Before any parameter changes, so that the result is small for the user's own too. */
    bool better = pc_comb_sizes(self);
    do {
        if (better) {
            pc_shrink_size(self);
        }
        better = pc_simplify_parameters(self) || pc_halve_with_other_data(self) || pc_shrink_calls(self);
    } while (better && !pc_search_is_over(self));
    if (pc_has_file(&pc_best(self)->named)) {
        pc_shrink_data(self);
    }
    pc_search_is_over(self);
}

/* Goes back over the steps until one fails again, alone and under the user's time limit. */
static bool retreat_to_sure(pc_search *self) {
    uint32_t retreats = 0;
    while (self->step_count > 1 && !self->broken) {
        pc_look last = look_for(self, &self->steps[0].outcome);
        last.plan.method.timeout_seconds = self->task->plan->method.timeout_seconds;
        const bool failed = pc_look_at(&last, &self->steps[self->step_count - 1]);
        self->broken = last.broken;
        if (failed || self->broken) {
            break;
        }
        self->step_count = ++retreats < MOST_RETREATS ? self->step_count - 1 : 1;
    }
    return retreats > 0;
}

bool pc_shrink(const pc_shrinking *task, const pc_case *start, pc_shrunk *result, pc_error *error) {
    pc_search self = {.task = task, .plan = *task->plan, .error = error};
    *result = (pc_shrunk){.best.named = *start};
    pc_look first = look_for(&self, NULL);
    if (!pc_look_at(&first, &result->best) || first.broken) {
        return !first.broken;
    }
    self.deadline = pc_seconds() + task->budget_seconds;
    self.cleared = json_object();
    *PC_PUSH(self.steps, self.step_count) = result->best;
    task->on_step(&result->best, NULL);
    plan_search(&self, first.seconds);
    take_passes(&self);
    result->retreated = retreat_to_sure(&self);
    result->best = *pc_best(&self);
    result->tried = self.tried;
    result->budget_spent = self.budget_spent;
    if (result->best.repeats > 1 || self.plan.method.repeats > 1) {
        result->best.repeats = pc_repeats_for_command(result->best.repeats);
    }
    json_decref(self.cleared);
    free(self.steps);
    return !self.broken;
}
