#include "run/supervisor/batch.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/check/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_ROUND = 1024,
    SMALLEST_ROUND = 8,
    MOST_TRACED = 10 /* of a subject's findings that fail the run, since each costs starts of the tool */
};

typedef struct held_result {
    size_t queued; /* its place in the round */
    pc_verdict verdict;
} held_result;

struct pc_batcher {
    pc_recorder *recorder;
    pc_queue *queue;
    const pc_device_record *device;

    /* A round is the cases that one subject after another runs. Each names the subjects that lack a result.
     */
    pc_queued_job *round;
    size_t round_count;
    double round_started;
    uint32_t subject;
    uint32_t traced[PC_MOST_SUBJECTS];

    /* The batch. */
    size_t next;  /* in the round */
    size_t limit; /* the most cases that it may have */
    held_result *held;
    size_t held_count;
    bool printed; /* the tool has printed during one of its cases */
    bool closed;  /* it takes no more cases */
    pc_tool_report report;

    /* The subject's next so many cases hold a finding that no result has yet. */
    size_t suspects;
    pc_error finding;

    /* What the tool says of a worker that runs no case is no subject's fault. */
    enum {
        IDLE_UNKNOWN,
        IDLE_WANTED,
        IDLE_KNOWN
    } idle_state;
    pc_tool_report idle;
};

pc_batcher *pc_batcher_new(pc_recorder *recorder, pc_queue *queue, const pc_device_record *device) {
    pc_batcher *self = pc_allocate(1, sizeof *self);
    *self = (pc_batcher){.recorder = recorder, .queue = queue, .device = device, .limit = SIZE_MAX};
    return self;
}

static const char *subject_name(const pc_batcher *self) {
    return self->recorder->tallies[self->subject].subject.name;
}

static void doubt_idle(pc_batcher *self) {
    pc_recorder_doubt(self->recorder, "the wrapper reports this of a worker that ran no case:\n%s",
                      self->idle.text.text);
}

void pc_batcher_give_back(pc_batcher *self) {
    for (size_t i = 0; i < self->round_count; i++) {
        pc_queue_put_back(self->queue, &self->round[i]);
    }
    self->round_count = 0;
}

void pc_batcher_free(pc_batcher *self) {
    if (self->idle.count > 0 && !self->recorder->failed) {
        doubt_idle(self);
    }
    const bool pending = self->suspects > 0 || (self->idle_state == IDLE_WANTED && self->report.faulted);
    if (pending && !self->recorder->failed && !self->recorder->plan->policy.searching) {
        pc_recorder_doubt(self->recorder, "the wrapper reports this of %s, on a case that was not found:\n%s",
                          subject_name(self),
                          self->suspects > 0 ? self->finding.text : self->report.text.text);
    }
    pc_batcher_give_back(self);
    free(self->round);
    free(self->held);
    free(self);
}

static void take_queued(pc_batcher *self, const pc_queued_job *queued) {
    *PC_PUSH(self->round, self->round_count) = *queued;
    pc_queue_take(self->queue);
}

/* Under a budget, a round is as large as the time that is left allows. */
static bool begin_round(pc_batcher *self) {
    double size = LARGEST_ROUND;
    if (self->recorder->plan->selection.budget_seconds > 0) {
        const double growth = (self->queue->deadline - pc_seconds()) / (pc_seconds() - self->round_started);
        size = fmin(size, fmax(SMALLEST_ROUND, (double)self->round_count * fmin(growth, 4)));
    }
    self->round_count = 0;
    self->round_started = pc_seconds();
    self->subject = 0;
    for (const pc_queued_job *next = NULL;
         (double)self->round_count < size && (next = pc_queue_peek(self->queue)) != NULL;) {
        take_queued(self, next);
    }
    return self->round_count > 0;
}

/* Moves on to the subject's next case, if it has one. Stand-ins join the round as they come. */
static bool find_case(pc_batcher *self) {
    for (const pc_queued_job *next = NULL; self->queue->waiting_count > 0 &&
                                           self->round_count < (size_t)4 * LARGEST_ROUND &&
                                           (next = pc_queue_peek(self->queue)) != NULL;) {
        take_queued(self, next);
    }
    const bool stopped = pc_is_stopped(&self->recorder->tallies[self->subject]);
    for (; self->next < self->round_count; self->next++) {
        pc_subject_set *subjects = &self->round[self->next].job.subjects;
        if (pc_has_subject(subjects, self->subject) && !stopped) {
            return true;
        }
        pc_put_subject(subjects, self->subject, false);
    }
    return false;
}

static void doubt(pc_batcher *self, const char *when, const char *text) {
    pc_recorder_doubt(self->recorder, "the wrapper reports this %s %s:\n%s", when, subject_name(self), text);
}

/* A stand-in or a job that another device gave back may be for any subject, so all are asked. */
static bool find_subject(pc_batcher *self) {
    for (uint32_t asked = 0; asked < self->recorder->subject_count; asked++) {
        self->next = 0;
        if (find_case(self)) {
            return true;
        }
        if (self->suspects > 0) {
            doubt(self, "on some case of", self->finding.text);
        }
        self->suspects = 0;
        self->limit = SIZE_MAX;
        self->subject = (self->subject + 1) % self->recorder->subject_count;
    }
    return false;
}

bool pc_batch_begin(pc_batcher *self) {
    if (self->idle_state == IDLE_WANTED) {
        return true;
    }
    while (!find_subject(self)) {
        if (!begin_round(self)) {
            return false;
        }
    }
    return true;
}

bool pc_batch_next(pc_batcher *self, pc_queued_job *queued) {
    if (self->idle_state == IDLE_WANTED || self->closed || self->held_count >= self->limit ||
        !find_case(self)) {
        return false;
    }
    *queued = self->round[self->next];
    queued->job.subjects = (pc_subject_set){0};
    pc_put_subject(&queued->job.subjects, self->subject, true);
    return true;
}

static void record(pc_batcher *self, size_t place, pc_verdict *verdict) {
    pc_queued_job *queued = &self->round[place];
    pc_put_subject(&queued->job.subjects, self->subject, false);
    pc_queue_settle(self->queue, queued, self->subject, verdict);
    if (!self->recorder->halted) {
        pc_recorder_record(self->recorder, self->device, self->subject, queued->job.name.text, verdict);
    }
}

static bool is_outside_contract(const pc_verdict *verdict) {
    return strncmp(verdict->detail.text, "outside its contract", strlen("outside its contract")) == 0;
}

static bool is_tracing(const pc_batcher *self) {
    return self->traced[self->subject] < MOST_TRACED || self->recorder->plan->policy.searching;
}

void pc_batch_take(pc_batcher *self, const pc_verdict *verdict, bool printed) {
    held_result result = {self->next++, *verdict};
    const pc_queued_job *queued = &self->round[result.queued];
    const bool first_printed = printed && !self->printed;
    self->printed = printed;
    self->closed = printed && is_tracing(self);
    if (verdict->status == PC_SKIP && !is_outside_contract(verdict) && !first_printed) {
        record(self, result.queued, &result.verdict);
        return;
    }
    *PC_PUSH(self->held, self->held_count) = result;
    /* A failure must outlast a kill, and a second run in which it does not show. */
    if (pc_is_failure(verdict->status) && !self->closed) {
        pc_recorder_suspect(self->recorder, self->device, self->subject, queued->job.name.text, verdict);
        self->closed = self->recorder->plan->policy.fail_fast;
    }
}

void pc_batch_drop(pc_batcher *self) {
    pc_put_subject(&self->round[self->next++].job.subjects, self->subject, false);
}

static void add_finding(pc_verdict *verdict, const char *text) {
    if (is_outside_contract(verdict)) {
        verdict->status = PC_NOTE;
        pc_set_error(&verdict->detail, "outside its contract: the wrapper reports:\n%s", text);
        return;
    }
    pc_verdict wrapped = {0};
    pc_verdict_fail(&wrapped, PC_CHECK_ERROR, "the wrapper reports:\n%s", text);
    pc_verdict_outrank(verdict, &wrapped);
}

static void record_all(pc_batcher *self) {
    for (size_t i = 0; i < self->held_count; i++) {
        record(self, self->held[i].queued, &self->held[i].verdict);
    }
}

/* The last of them has a finding of the tool. One that a known issue excuses does not use up the tracing. */
static void record_traced(pc_batcher *self) {
    const uint64_t *totals = self->recorder->tallies[self->subject].subject.totals;
    held_result *last = &self->held[--self->held_count];
    record_all(self);
    const uint64_t failures = totals[PC_FAILED] + totals[PC_FLAKY];
    record(self, last->queued, &last->verdict);
    self->traced[self->subject] += totals[PC_FAILED] + totals[PC_FLAKY] > failures;
    self->suspects = 0;
    /* The next case is likely to have it too, and a silent tool would let a long batch run first. */
    self->limit = self->printed || !is_tracing(self) ? SIZE_MAX : 1;
}

static void record_untraced(pc_batcher *self) {
    for (size_t i = 0; i < self->held_count; i++) {
        if (self->held[i].verdict.status == PC_PASS) {
            pc_verdict_skip(&self->held[i].verdict, "the wrapper has failed this subject many times, and was "
                                                    "not asked which of these cases have findings too");
        }
    }
    record_all(self);
}

/* The first `count` cases of the batch get no result, and so run again. Their failures are remembered. */
static void run_again(pc_batcher *self, size_t count) {
    for (const held_result *result = self->held; result < self->held + count; result++) {
        if (pc_is_failure(result->verdict.status)) {
            pc_queue_suspect(self->queue, &self->round[result->queued], self->subject, &result->verdict);
        }
    }
}

static void judge_clean(pc_batcher *self) {
    if (self->suspects == 0 || self->suspects > self->held_count) {
        record_all(self);
        if (self->suspects > 0) {
            self->suspects -= self->held_count;
        }
        self->limit = self->suspects > 0 ? (self->suspects + 1) / 2 : SIZE_MAX;
        return;
    }
    pc_verdict *last = &self->held[self->held_count - 1].verdict;
    if (is_outside_contract(last)) {
        doubt(self, "on some case of", self->finding.text);
    }
    const bool passed = !pc_is_failure(last->status);
    pc_prefix_error(&self->finding, "after several cases that end with this one, and not after fewer");
    add_finding(last, self->finding.text);
    if (passed && last->status == PC_FAILED) {
        last->status = PC_FLAKY;
    }
    record_traced(self);
}

static void judge_faulted(pc_batcher *self) {
    const size_t count = self->held_count;
    if (count == 0) {
        doubt(self, "after the skipped cases of", self->report.text.text);
    } else if (!is_tracing(self)) {
        record_untraced(self);
    } else if (count == 1) {
        if (!self->printed) {
            add_finding(&self->held->verdict, self->report.text.text);
        }
        record_traced(self);
    } else {
        /* What was printed during the last case may have come late, so that case too runs again. */
        run_again(self, count - self->printed);
        self->finding = self->printed ? self->held[count - 1].verdict.detail : self->report.text;
        self->limit = self->printed ? count - 1 : self->suspects == 0 ? 1 : count / 2;
        self->suspects = count;
    }
}

/* Whatever the tool says after a death is about the death, so the cases before it run again. */
static void judge_death(pc_batcher *self) {
    if (self->held_count == 0) {
        return;
    }
    held_result *last = &self->held[self->held_count - 1];
    const pc_status status = last->verdict.status;
    if (status == PC_CRASH || status == PC_TIMEOUT || status == PC_NOTE) {
        self->held_count--;
        record(self, last->queued, &last->verdict);
        if (self->suspects > 1) {
            self->suspects--;
        }
    }
    if (!is_tracing(self)) {
        record_untraced(self);
    } else if (self->held_count > 0) {
        run_again(self, self->held_count);
        self->limit = self->held_count;
    }
}

static bool has_finding(const pc_batcher *self) {
    const pc_tool_report *report = &self->report;
    if (self->idle.faulted) {
        return report->count > self->idle.count;
    }
    return report->faulted || (!report->cleared && report->lines > self->idle.lines);
}

void pc_batch_end(pc_batcher *self, const pc_tool_report *report) {
    if (self->idle_state == IDLE_WANTED) {
        self->idle = report != NULL ? *report : (pc_tool_report){0};
        self->idle_state = IDLE_KNOWN;
        /* With no count to compare, a subject's findings cannot be told from these. */
        if (self->idle.faulted && self->idle.count == 0) {
            doubt_idle(self);
        }
    } else if (report != NULL) {
        self->report = *report;
    } else {
        judge_death(self);
        self->report = (pc_tool_report){0};
        self->held_count = 0;
        self->printed = false;
    }
    if (!self->printed && has_finding(self) && self->idle_state == IDLE_UNKNOWN) {
        self->idle_state = IDLE_WANTED;
        return;
    }
    if (self->printed || has_finding(self)) {
        judge_faulted(self);
    } else if (self->held_count > 0) {
        judge_clean(self);
    }
    self->held_count = 0;
    self->printed = false;
    self->closed = false;
}
