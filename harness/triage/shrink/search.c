#include "triage/shrink/search.h"

#include "base/clock.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A pass that will often find nothing gets one of so many parts of the budget. */
enum {
    BUDGET_PARTS = 40
};

bool pc_search_is_over(pc_search *self) {
    self->budget_spent |= pc_seconds() >= self->deadline;
    return self->budget_spent || self->broken;
}

double pc_short_deadline(const pc_search *self) {
    const double soon = pc_seconds() + self->task->budget_seconds / BUDGET_PARTS;
    return soon < self->deadline ? soon : self->deadline;
}

typedef struct hunt {
    const pc_search *search;
    double deadline;
} hunt;

/* Where the user's case fails steadily, a candidate that failed only beside others may be their victim. */
static bool counts(const pc_search *self, const pc_outcome *outcome) {
    return pc_is_same_failure(&self->steps[0].outcome, outcome) &&
           (outcome->status != PC_FLAKY || self->plan.method.repeats > 1);
}

static bool has_first(const pc_outcome *outcomes, size_t count, const void *context) {
    const hunt *self = context;
    for (size_t i = 0; i < count && outcomes[i].reached; i++) {
        if (counts(self->search, &outcomes[i])) {
            return true;
        }
    }
    return pc_seconds() >= self->deadline;
}

static pc_name name_of(const pc_case *named) {
    pc_name name;
    pc_case_print(named, &name);
    return name;
}

static size_t first_failing_in_one_run(pc_search *self, const pc_case *cases, size_t count, double deadline,
                                       pc_outcome *outcome) {
    if (count == 0 || pc_search_is_over(self) || pc_seconds() >= deadline) {
        return count;
    }
    pc_outcome *outcomes = pc_allocate(count, sizeof *outcomes);
    self->broken =
        !pc_probe_until(&self->plan, cases, count, has_first, &(hunt){self, deadline}, outcomes, self->error);
    size_t first = count;
    for (size_t i = count; i-- > 0;) {
        self->tried += outcomes[i].reached;
        if (counts(self, &outcomes[i])) {
            first = i;
            *outcome = outcomes[i];
        } else if (outcomes[i].reached) {
            json_object_set(self->cleared, name_of(&cases[i]).text, json_true());
        }
    }
    free(outcomes);
    return first;
}

/* A subject that fails in a sequence keeps something between calls, and so between the cases of one run. A
 * candidate then counts only if it also fails in a new worker. */
size_t pc_first_failing(pc_search *self, const pc_case *cases, size_t count, double deadline,
                        pc_outcome *outcome) {
    const bool keeps_state = pc_best(self)->named.calls.number > 1;
    for (size_t next = 0; next < count; next++) {
        next += first_failing_in_one_run(self, cases + next, count - next, deadline, outcome);
        if (next == count || count == 1 || !keeps_state ||
            first_failing_in_one_run(self, cases + next, 1, deadline, outcome) == 0) {
            return next;
        }
    }
    return count;
}

void pc_adopt(pc_search *self, const pc_case *named, const pc_outcome *outcome) {
    const pc_failure step = {*named, *outcome, self->plan.method.repeats};
    *PC_PUSH(self->steps, self->step_count) = step;
    self->task->on_step(&step, NULL);
}

void pc_propose(const pc_search *self, pc_batch *batch, pc_case candidate) {
    if (!candidate.grammar->settle(&candidate, NULL)) {
        return;
    }
    const pc_name name = name_of(&candidate);
    if (strcmp(name.text, name_of(&pc_best(self)->named).text) != 0 &&
        json_object_get(self->cleared, name.text) == NULL) {
        *PC_PUSH(batch->cases, batch->count) = candidate;
    }
}

bool pc_try_batch(pc_search *self, pc_batch *batch, double deadline) {
    pc_outcome outcome;
    const size_t first = pc_first_failing(self, batch->cases, batch->count, deadline, &outcome);
    const bool found = first < batch->count;
    if (found) {
        pc_adopt(self, &batch->cases[first], &outcome);
    }
    free(batch->cases);
    *batch = (pc_batch){0};
    return found;
}
