#include "triage/bisect/evidence.h"

#include "base/clock.h"

enum {
    GROWTH = 4,
    ENOUGH_FAILURES = 3, /* to say how often a build fails */
    SEARCH_RUNS = 1000,  /* to find a first failure */
    MOST_RUNS = 1000000
};

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

double pc_doubt(const pc_evidence *failing, uint32_t passed_runs) {
    double chance = 1;
    for (uint32_t i = 0; i < failing->failures; i++) {
        chance *= (double)(failing->runs - i) / ((double)failing->runs + passed_runs - i);
    }
    return chance;
}

uint32_t pc_runs_needed(const pc_evidence *failing, const pc_effort *effort) {
    uint32_t runs = effort->fewest_runs;
    while (runs < MOST_RUNS && pc_doubt(failing, runs) > PC_TOLERATED_DOUBT) {
        runs = smaller(2 * runs, MOST_RUNS);
    }
    return runs;
}

const pc_evidence *pc_rarest_failure(const pc_evidence *builds, size_t count) {
    const pc_evidence *rarest = NULL;
    for (const pc_evidence *self = builds; self < builds + count; self++) {
        if (self->failures > 0 && (rarest == NULL || (uint64_t)self->failures * rarest->runs <
                                                         (uint64_t)rarest->failures * self->runs)) {
            rarest = self;
        }
    }
    return rarest;
}

/* A crash or a timeout ends its batch at an unknown run. To count it once understates how often it comes. */
static uint32_t count_failures(const pc_outcome *outcome, uint32_t repeats) {
    if (outcome->failures > 0) {
        return outcome->failures;
    }
    return outcome->status == PC_FAILED ? repeats : pc_is_failure(outcome->status);
}

static bool probe(pc_evidence *self, const pc_case *sought, uint32_t repeats, pc_error *error) {
    pc_plan plan = *self->plan;
    plan.method.repeats = repeats;
    pc_outcome outcome;
    const double started = pc_seconds();
    if (!pc_probe(&plan, sought, 1, &outcome, error)) {
        return false;
    }
    /* A note without a digest is about input outside the contract. */
    if (outcome.status == PC_NOTE) {
        outcome.status = outcome.has_digest ? PC_PASS : PC_SKIP;
    }
    const uint32_t failures = count_failures(&outcome, repeats);
    if (self->failures == 0) {
        self->outcome = outcome;
    }
    if (outcome.status == PC_SKIP) {
        self->closed = true;
        return true;
    }
    /* On sim a longer batch goes through the schedules of a shorter one again, so it takes that one's place.
     */
    const bool replaces = repeats > self->runs && failures >= self->failures;
    self->runs = repeats + (replaces ? 0 : self->runs);
    self->failures = failures + (replaces ? 0 : self->failures);
    self->run_seconds = (pc_seconds() - started) / repeats;
    const bool cut_short = outcome.status == PC_CRASH || outcome.status == PC_TIMEOUT;
    self->batch = cut_short ? repeats : smaller(GROWTH * repeats, MOST_RUNS);
    return true;
}

/* The repeats of the build's next probe, or 0 if it needs none or there is no time. */
static uint32_t next_batch(const pc_evidence *self, uint32_t wanted_runs, const pc_effort *effort) {
    if (self->plan == NULL || self->closed) {
        return 0;
    }
    if (self->runs == 0) {
        return 1;
    }
    const bool failing = self->failures > 0;
    if (failing ? self->failures >= ENOUGH_FAILURES || self->runs >= MOST_RUNS : self->runs >= wanted_runs) {
        return 0;
    }
    const bool owed = !failing && self->runs < effort->fewest_runs;
    const uint32_t repeats =
        failing ? self->batch : smaller(self->batch, owed ? effort->fewest_runs : wanted_runs);
    return owed || pc_seconds() + repeats * self->run_seconds <= effort->deadline ? repeats : 0;
}

static uint32_t runs_wanted(const pc_evidence *builds, size_t count, const pc_effort *effort) {
    const pc_evidence *rarest = pc_rarest_failure(builds, count);
    return rarest != NULL                      ? pc_runs_needed(rarest, effort)
           : effort->fewest_runs > SEARCH_RUNS ? effort->fewest_runs
                                               : SEARCH_RUNS;
}

bool pc_gather_evidence(pc_evidence *builds, size_t count, const pc_case *sought, const pc_effort *effort,
                        pc_error *error) {
    /* A batch for each in turn, so that the time is shared. */
    for (bool busy = true; busy;) {
        busy = false;
        for (pc_evidence *self = builds; self < builds + count; self++) {
            const uint32_t repeats = next_batch(self, runs_wanted(builds, count, effort), effort);
            if (repeats > 0 && !probe(self, sought, repeats, error)) {
                return false;
            }
            busy |= repeats > 0;
        }
    }
    return true;
}
