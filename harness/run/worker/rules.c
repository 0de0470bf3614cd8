#include "run/worker/rules.h"

#include "base/text.h"
#include "run/check/verdict.h"
#include "run/device/simulator.h"

#include <dlfcn.h>
#include <string.h>

typedef struct trials {
    __typeof__(primcheck_set_rules) *set_rules;
    __typeof__(primcheck_unwritten_read) *unwritten_read;
    __typeof__(primcheck_liberty) *liberty;
    __typeof__(primcheck_guess) *guess;
    pc_execution fresh;
    pc_runner *run;
    uint32_t repeat;
} trials;

/* Our own kernels are meant for any GPU, and the planted faults are changes to them. */
static bool has_spec_rules(const pc_execution *execution) {
    const char *name = execution->subject->name;
    const pc_sim_rules chosen = execution->thread->worker->sim_rules;
    return chosen == PC_RULES_BY_SUBJECT ? strncmp(name, "own/", 4) == 0 || strncmp(name, "faulty/", 7) == 0
                                         : chosen == PC_RULES_OF_SPEC;
}

static bool has_race(const pc_verdict *verdict) {
    return verdict->status == PC_FAILED && pc_check_named(verdict->check) == PC_CHECK_RACE;
}

/* A fill value may change the schedule, and with it the threads that a finding names. */
static bool are_alike(const pc_verdict *a, const pc_verdict *b) {
    if (a->status != PC_FAILED || b->status != PC_FAILED) {
        return a->status != PC_FAILED && b->status != PC_FAILED;
    }
    return strcmp(a->check, b->check) == 0 &&
           (pc_check_named(a->check) != PC_CHECK_REFERENCE || strcmp(a->detail.text, b->detail.text) == 0);
}

static pc_execution try_rules(const trials *self, pc_rules rules, pc_verdict *verdict) {
    pc_execution execution = self->fresh;
    execution.verdict = verdict;
    self->set_rules(rules);
    self->run(&execution, self->repeat);
    if (verdict->status == PC_FAILED && self->guess() != NULL) {
        pc_append(verdict->detail.text, sizeof verdict->detail.text, "\nperhaps because %s", self->guess());
    }
    return execution;
}

/* Other reads may be of harmless padding, so the fill value goes to one more of them at a time. */
static uint32_t find_guilty_read(const trials *self, pc_fill fill, const pc_verdict *with_zeros) {
    uint32_t place = 0;
    for (; self->unwritten_read(place + 1) != NULL; place++) {
        pc_verdict verdict;
        try_rules(self, (pc_rules){.fill = fill, .filled_reads = (UINT32_C(2) << place) - 1}, &verdict);
        if (!are_alike(with_zeros, &verdict)) {
            break;
        }
    }
    return place;
}

static void blame_read(const trials *self, pc_fill fill, const pc_verdict *filled, pc_verdict *verdict) {
    static const char *const fill_names[PC_FILLS] = {[PC_FILL_ONES] = "bytes of 0xff",
                                                     [PC_FILL_LARGE] = "bytes of 0x7f",
                                                     [PC_FILL_MIXED] = "mixed numbers"};
    const pc_verdict with_zeros = *verdict;
    const pc_verdict *failed = filled->status == PC_FAILED ? filled : &with_zeros;
    const char *read = self->unwritten_read(find_guilty_read(self, fill, &with_zeros));
    *verdict = (pc_verdict){0};
    pc_verdict_fail(verdict, PC_CHECK_UNINIT, "%s\nits value matters: with %s there, the case fails %s: %.*s",
                    read, failed == filled ? fill_names[fill] : "zeros", failed->check,
                    (int)strcspn(failed->detail.text, "\n"), failed->detail.text);
    pc_verdict_join_sequel(verdict, &with_zeros, self->fresh.excusable);
}

static void try_other_fills(const trials *self, pc_execution *execution) {
    for (pc_fill fill = PC_FILL_ONES; fill < PC_FILLS && self->unwritten_read(0) != NULL; fill++) {
        pc_verdict filled;
        const pc_execution again = try_rules(self, (pc_rules){.fill = fill}, &filled);
        if (has_race(&filled)) {
            execution->finding = again.finding;
            *execution->verdict = filled;
            return;
        }
        if (!are_alike(execution->verdict, &filled)) {
            execution->finding = (pc_finding){0};
            blame_read(self, fill, &filled, execution->verdict);
            return;
        }
    }
}

/* Most liberties are harmless, so they are named only if the failure goes away without them. Returns whether
 * it does. */
static bool name_liberties(const trials *self, pc_rules rules, pc_verdict *verdict) {
    pc_error detail = verdict->detail;
    for (uint32_t place = 0; self->liberty(place) != NULL; place++) {
        pc_append(detail.text, sizeof detail.text, "\nperhaps because %s", self->liberty(place));
    }
    pc_verdict tame;
    rules.tame = true;
    try_rules(self, rules, &tame);
    if (tame.status != PC_FAILED) {
        verdict->detail = detail;
    }
    return tame.status != PC_FAILED;
}

void pc_run_under_rules(pc_execution *execution, pc_runner *run, uint32_t repeat) {
    const bool simulated = pc_backend_of(execution)->detectors != NULL;
    const trials self = {simulated ? dlsym(RTLD_DEFAULT, "primcheck_set_rules") : NULL,
                         simulated ? dlsym(RTLD_DEFAULT, "primcheck_unwritten_read") : NULL,
                         simulated ? dlsym(RTLD_DEFAULT, "primcheck_liberty") : NULL,
                         simulated ? dlsym(RTLD_DEFAULT, "primcheck_guess") : NULL,
                         *execution,
                         run,
                         repeat};
    if (self.set_rules == NULL) {
        run(execution, repeat);
        return;
    }
    /* One rank cannot run again without the others. */
    const bool repeatable = !execution->data->shape.op->across_ranks;
    const bool spec = has_spec_rules(execution);
    const pc_rules rules = {.spec = spec, .fill = repeatable && !spec ? PC_FILL_ZEROS : PC_FILL_NONE};
    pc_verdict *verdict = execution->verdict;
    *execution = try_rules(&self, rules, verdict);
    if (!repeatable || has_race(verdict)) {
        return;
    }
    const bool explained =
        verdict->status == PC_FAILED && self.liberty(0) != NULL && name_liberties(&self, rules, verdict);
    if (!explained) {
        try_other_fills(&self, execution);
    }
    self.set_rules(rules);
}
