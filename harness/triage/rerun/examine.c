#include "triage/rerun/examine.h"

#include "base/clock.h"

#include <math.h>
#include <string.h>

enum {
    LOOKS = 8,                /* repeats that tell a steady failure from a flaky one */
    CRASH_LOOKS = 3,          /* the same, in runs, since a crash ends its repeats */
    MOST_REPEATS = 512,       /* for a case that will not fail */
    FLAKY_REPEATS = 100,      /* the fewest in the command for a flaky failure */
    LARGEST_REPEAT = 1000000, /* that --repeat takes */
};

/* A crash, a timeout and a reported error share a check, but are different faults. */
bool pc_is_same_failure(const pc_outcome *goal, const pc_outcome *outcome) {
    return pc_is_failure(outcome->status) && strcmp(outcome->check, goal->check) == 0 &&
           (outcome->status == goal->status || outcome->status == PC_FLAKY || goal->status == PC_FLAKY);
}

static bool is_late(const pc_outcome *outcomes, size_t count, const void *deadline) {
    (void)outcomes;
    (void)count;
    return pc_seconds() >= *(const double *)deadline;
}

static bool fails(pc_look *self, uint32_t repeats, pc_outcome *outcome) {
    self->plan.method.repeats = repeats;
    self->broken |= !pc_probe_until(&self->plan, &self->failure->named, 1, is_late, &self->deadline, outcome,
                                    self->error);
    return self->goal != NULL ? pc_is_same_failure(self->goal, outcome) : pc_is_failure(outcome->status);
}

static bool has_time(const pc_look *self) {
    return pc_seconds() + 2 * self->seconds < self->deadline && !self->broken;
}

/* Then a pass or a skip may be that of only one of the devices. */
static bool was_cut_short(const pc_look *self) {
    return pc_seconds() >= self->deadline || self->broken;
}

static bool fails_again(pc_look *self, uint32_t repeats) {
    pc_outcome again;
    return fails(self, repeats, &again) ? again.status != PC_FLAKY : was_cut_short(self);
}

/* For a failure that has shown with so many repeats. */
static bool is_steady(pc_look *self, uint32_t repeats) {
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

bool pc_look_at(pc_look *self, pc_failure *failure) {
    uint32_t repeats = self->plan.method.repeats;
    self->failure = failure;
    const double started = pc_seconds();
    pc_outcome outcome;
    self->deadline = INFINITY;
    bool failed = fails(self, repeats, &outcome);
    self->seconds = pc_seconds() - started;
    self->deadline = pc_seconds() + self->patience;
    while (!failed && outcome.status == PC_PASS && repeats < MOST_REPEATS && has_time(self)) {
        pc_outcome more;
        failed = fails(self, repeats * LOOKS, &more);
        if (failed || !was_cut_short(self)) {
            outcome = more;
            repeats *= LOOKS;
        }
    }
    if (failed || self->goal == NULL) {
        failure->outcome = outcome;
        failure->repeats = repeats;
    }
    if (failed) {
        failure->repeats = is_steady(self, repeats) ? 1 : repeats < LOOKS ? LOOKS : repeats;
    }
    return failed;
}

uint32_t pc_repeats_for_command(uint32_t repeats) {
    return (uint32_t)fmin(fmax(FLAKY_REPEATS, 4.0 * repeats), LARGEST_REPEAT);
}

bool pc_examine(const pc_plan *plan, const pc_case *named, double seconds, pc_failure *seen,
                pc_error *error) {
    pc_look look = {.plan = *plan, .patience = seconds, .error = error};
    *seen = (pc_failure){.named = *named};
    if (pc_look_at(&look, seen) && seen->repeats > 1) {
        seen->repeats = pc_repeats_for_command(seen->repeats);
    }
    return !look.broken;
}
