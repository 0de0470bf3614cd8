/* Sees how the case fails, takes the passes in turn, and makes sure of the last step. */
#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "triage/shrink/search.h"

#include <math.h>
#include <stdlib.h>

enum {
    LOOKS = 8,                /* repeats that tell a steady failure from a flaky one */
    CRASH_LOOKS = 3,          /* the same, in runs, since a crash ends its repeats */
    MOST_REPEATS = 512,       /* for a case that will not fail */
    FLAKY_REPEATS = 100,      /* the fewest in the command for a flaky failure */
    LARGEST_REPEAT = 1000000, /* that --repeat takes */
    PATIENCE_SECONDS = 5,     /* for either kind of repeats */
    QUICK_SECONDS = 2,        /* the shortest time limit for a candidate */
    SLOWDOWN = 10,            /* of a candidate against the user's case, before it counts as hung */
    MOST_RETREATS = 3
};

typedef struct look {
    pc_search *search;
    pc_plan plan;
    pc_failure *failure;
    const pc_outcome *goal; /* NULL if any failure will do */
    double seconds;         /* that the first run took */
    double deadline;        /* for the further runs */
} look;

static bool is_late(const pc_outcome *outcomes, size_t count, const void *deadline) {
    (void)outcomes;
    (void)count;
    return pc_seconds() >= *(const double *)deadline;
}

static bool fails(look *self, uint32_t repeats, pc_outcome *outcome) {
    self->plan.repeats = repeats;
    self->search->broken |= !pc_probe_until(&self->plan, &self->failure->named, 1, is_late, &self->deadline,
                                            outcome, self->search->error);
    return self->goal != NULL ? pc_is_same_failure(self->goal, outcome) : pc_is_failure(outcome->status);
}

static bool has_time(const look *self) {
    return pc_seconds() + 2 * self->seconds < self->deadline && !self->search->broken;
}

/* Then a pass or a skip may be that of only one of the devices. */
static bool was_cut_short(const look *self) {
    return pc_seconds() >= self->deadline || self->search->broken;
}

static bool fails_again(look *self, uint32_t repeats) {
    pc_outcome again;
    return fails(self, repeats, &again) ? again.status != PC_FLAKY : was_cut_short(self);
}

/* For a failure that has shown with so many repeats. */
static bool is_steady(look *self, uint32_t repeats) {
    const pc_status status = self->failure->outcome.status;
    if (status == PC_FAILED) {
        return repeats >= LOOKS || !has_time(self) || fails_again(self, LOOKS);
    }
    bool steady = status != PC_FLAKY && repeats == 1;
    for (uint32_t run = 0; steady && status == PC_CRASH && run < CRASH_LOOKS && has_time(self); run++) {
        steady = fails_again(self, 1);
    }
    return steady;
}

/* Runs a case as the user would, and with more repeats while it passes. Sets how it fails, and about how many
 * repeats that takes: 1 only for a steady failure. */
static bool examine(look *self, uint32_t repeats) {
    const double started = pc_seconds();
    pc_outcome outcome;
    self->deadline = INFINITY;
    bool failed = fails(self, repeats, &outcome);
    self->seconds = pc_seconds() - started;
    self->deadline = pc_seconds() + fmin(PATIENCE_SECONDS, self->search->task->budget_seconds);
    while (!failed && outcome.status == PC_PASS && repeats < MOST_REPEATS && has_time(self)) {
        pc_outcome more;
        failed = fails(self, repeats * LOOKS, &more);
        if (failed || !was_cut_short(self)) {
            outcome = more;
            repeats *= LOOKS;
        }
    }
    if (failed || self->goal == NULL) {
        self->failure->outcome = outcome;
        self->failure->repeats = repeats;
    }
    if (failed) {
        self->failure->repeats = is_steady(self, repeats) ? 1 : repeats < LOOKS ? LOOKS : repeats;
    }
    return failed;
}

static json_t *only_device(const json_t *devices, uint32_t index) {
    json_t *only = json_array();
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (pc_json_count(json_array_get(devices, i), "index") == index) {
            json_array_append(only, json_array_get(devices, i));
        }
    }
    return only;
}

/* Candidates run on the device that failed. One that hangs must not cost the default time limit. */
static void plan_search(pc_search *self, double first_seconds) {
    const pc_failure *first = &self->steps[0];
    pc_plan *plan = &self->plan;
    plan->devices = only_device(plan->devices, first->outcome.device);
    plan->repeats = first->repeats;
    if (plan->timeout_seconds == 0 && !plan->jit && plan->wrap == NULL) {
        plan->timeout_seconds = first->outcome.status == PC_TIMEOUT
                                    ? QUICK_SECONDS
                                    : fmax(QUICK_SECONDS, SLOWDOWN * first_seconds);
    }
}

static void take_passes(pc_search *self) {
    pc_shrink_size(self);
    /* Before any parameter changes, so that the result is small for the user's own too. */
    bool better = pc_comb_sizes(self);
    do {
        if (better) {
            pc_shrink_size(self);
        }
        better = pc_simplify_parameters(self) || pc_halve_with_other_data(self);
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
        look last = {self, self->plan, &self->steps[self->step_count - 1], &self->steps[0].outcome, 0, 0};
        last.plan.timeout_seconds = self->task->plan->timeout_seconds;
        if (examine(&last, self->plan.repeats) || self->broken) {
            break;
        }
        self->step_count = ++retreats < MOST_RETREATS ? self->step_count - 1 : 1;
    }
    return retreats > 0;
}

/* One failure in so many runs does not promise another. */
static uint32_t repeats_for_command(uint32_t repeats) {
    return (uint32_t)fmin(fmax(FLAKY_REPEATS, 4.0 * repeats), LARGEST_REPEAT);
}

bool pc_examine(const pc_plan *plan, const pc_case *named, double seconds, pc_failure *seen,
                pc_error *error) {
    const pc_shrinking task = {.plan = plan, .budget_seconds = seconds};
    pc_search self = {.task = &task, .plan = *plan, .error = error};
    *seen = (pc_failure){.named = *named};
    if (examine(&(look){&self, *plan, seen, NULL, 0, 0}, plan->repeats) && seen->repeats > 1) {
        seen->repeats = repeats_for_command(seen->repeats);
    }
    return !self.broken;
}

bool pc_shrink(const pc_shrinking *task, const pc_case *start, pc_shrunk *result, pc_error *error) {
    pc_search self = {.task = task, .plan = *task->plan, .error = error};
    *result = (pc_shrunk){.best.named = *start};
    look first = {&self, self.plan, &result->best, NULL, 0, 0};
    if (!examine(&first, self.plan.repeats) || self.broken) {
        return !self.broken;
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
    if (result->best.repeats > 1 || self.plan.repeats > 1) {
        result->best.repeats = repeats_for_command(result->best.repeats);
    }
    json_decref(self.plan.devices);
    json_decref(self.cleared);
    free(self.steps);
    return !self.broken;
}
