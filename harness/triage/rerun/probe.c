#include "triage/rerun/probe.h"

#include "base/memory.h"
#include "run/supervisor/supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct probe {
    pc_name *names;
    pc_outcome *outcomes;
    size_t count;
    const pc_plan *plan;
    pc_enough enough; /* may be NULL */
    const void *context;
    pc_timing *timing; /* may be NULL */
    volatile sig_atomic_t stopped;
} probe;

static void consider_stopping(probe *self) {
    self->stopped |= *self->plan->interrupted ||
                     (self->enough != NULL && self->enough(self->outcomes, self->count, self->context));
}

static uint32_t severity(pc_status status) {
    return pc_is_failure(status) ? 3 : status == PC_NOTE ? 2 : status == PC_PASS ? 1 : 0;
}

static void take_result(const pc_result *result, void *context) {
    probe *self = context;
    for (size_t i = 0; i < self->count; i++) {
        pc_outcome *outcome = &self->outcomes[i];
        const bool worse = outcome->status == PC_SKIP || severity(result->status) > severity(outcome->status);
        if (worse && strcmp(self->names[i].text, result->case_name) == 0) {
            *outcome = (pc_outcome){.status = result->status,
                                    .device = result->device,
                                    .failures = result->failures,
                                    .has_digest = result->has_digest,
                                    .reached = true};
            snprintf(outcome->check, sizeof outcome->check, "%s", result->check);
            pc_set_error(&outcome->detail, "%s", result->detail);
        }
    }
    if (self->timing != NULL) {
        *self->timing = result->timing;
    }
    consider_stopping(self);
}

static void take_progress(const pc_progress *progress, void *context) {
    (void)progress;
    consider_stopping(context);
}

static bool run_probe(probe self, const pc_case *cases, pc_error *error) {
    const pc_plan *plan = self.plan;
    self.names = pc_allocate(self.count, sizeof *self.names);
    pc_suite suite = {0};
    for (size_t i = 0; i < self.count; i++) {
        pc_suite_add_case(&suite, &cases[i]);
        pc_case_print(&cases[i], &self.names[i]);
        self.outcomes[i] = (pc_outcome){.status = PC_SKIP, .detail = {"it was not run"}};
    }
    pc_plan searching = *plan;
    searching.selection.suite = &suite;
    searching.expected.known = &(pc_known){0};
    searching.selection.budget_seconds = 0;
    searching.policy.searching = true;
    searching.output.folder = NULL;
    searching.output.about = json_object();
    searching.output.observer = (pc_observer){take_result, take_progress, &self};
    searching.interrupted = &self.stopped;
    json_t *summary = NULL;
    pc_run(&searching, &summary, error);
    const char *problem = json_string_value(json_array_get(json_object_get(summary, "problems"), 0));
    if (problem == NULL && *plan->interrupted) {
        problem = PC_INTERRUPTED;
    }
    if (summary != NULL && problem != NULL) {
        pc_set_error(error, "%s", problem);
    }
    const bool ok = summary != NULL && problem == NULL;
    json_decref(summary);
    json_decref(searching.output.about);
    pc_suite_free(&suite);
    free(self.names);
    return ok;
}

bool pc_probe(const pc_plan *plan, const pc_case *cases, size_t count, pc_outcome *outcomes,
              pc_error *error) {
    return pc_probe_until(plan, cases, count, NULL, NULL, outcomes, error);
}

bool pc_probe_until(const pc_plan *plan, const pc_case *cases, size_t count, pc_enough enough,
                    const void *context, pc_outcome *outcomes, pc_error *error) {
    return run_probe(
        (probe){.outcomes = outcomes, .count = count, .plan = plan, .enough = enough, .context = context},
        cases, error);
}

bool pc_probe_time(const pc_plan *plan, const pc_case *timed, pc_outcome *outcome, pc_timing *timing,
                   pc_error *error) {
    *timing = (pc_timing){0};
    return run_probe((probe){.outcomes = outcome, .count = 1, .plan = plan, .timing = timing}, timed, error);
}
