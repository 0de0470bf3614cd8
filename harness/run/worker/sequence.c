#include "run/worker/sequence.h"

#include "base/memory.h"
#include "base/text.h"
#include "input/digest.h"
#include "run/check/host_method.h"
#include "run/check/method.h"
#include "run/check/refusal.h"
#include "run/check/verdict.h"
#include "run/worker/sequence_case.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* What a call of the batch in hand has besides its execution. */
typedef struct member {
    bool is_named; /* it is the named case, and has none of its own */
    pc_case chosen;
    pc_case_data data;
    pc_verdict verdict;
} member;

typedef struct sequence {
    pc_execution *whole;
    pc_calls calls;
    size_t *scratch_bytes; /* of each call, from the nearest back */

    pc_calls in_hand; /* the batch; its first execution is the farthest back */
    pc_execution batch[PC_BATCH_CALLS];
    member members[PC_BATCH_CALLS];
} sequence;

static uint32_t distance_of(const sequence *self, uint32_t place) {
    return self->in_hand.nearest + self->in_hand.count - 1 - place;
}

/* Calls are counted from 1 for the user. */
static uint32_t number_of(const sequence *self, uint32_t distance) {
    return (uint32_t)self->whole->data->named.calls.number - distance;
}

static void say_where(const sequence *self, pc_calls calls, char *text, size_t bytes) {
    const uint32_t last = number_of(self, calls.nearest);
    if (calls.count > 1) {
        pc_append(text, bytes, "in calls %" PRIu32 " to %" PRIu32, last - calls.count + 1, last);
    } else {
        pc_append(text, bytes, "in call %" PRIu32, last);
    }
    pc_append(text, bytes, " of %" PRIu32, number_of(self, 0));
}

static void note_circumstance(const sequence *self, pc_calls calls) {
    pc_thread_status *status = self->whole->thread->status;
    status->circumstance[0] = '\0';
    say_where(self, calls, status->circumstance, sizeof status->circumstance);
}

static uint32_t weight_of(pc_status status) {
    return status == PC_FAILED ? 3 : status == PC_SKIP ? 2 : status == PC_NOTE ? 1 : 0;
}

/* The first of the weightiest verdicts leads. `named` is the case of the call, if there is just one. */
static void take_verdict(const sequence *self, const pc_verdict *verdict, pc_calls calls,
                         const pc_case *named) {
    pc_verdict *overall = self->whole->verdict;
    if (overall->status == PC_FAILED) {
        pc_verdict_join(overall, verdict);
        return;
    }
    if (weight_of(verdict->status) <= weight_of(overall->status)) {
        return;
    }
    *overall = *verdict;
    overall->has_digest = false;
    if (verdict->status == PC_SKIP) {
        return;
    }
    char *text = overall->detail.text;
    overall->suspects = calls;
    pc_append(text, sizeof overall->detail.text, "\n");
    say_where(self, calls, text, sizeof overall->detail.text);
    if (calls.count == 1) {
        pc_append(text, sizeof overall->detail.text, ", which is %s", pc_name_with_calls(named, 1).text);
    }
}

/* The named case may stand in for any call, so the scratch is never smaller than it needs. */
static bool place_scratch(sequence *self) {
    pc_execution *whole = self->whole;
    if (!pc_execution_size_scratch(whole)) {
        whole->verdict->suspects = (pc_calls){0, 1};
        return false;
    }
    size_t largest = whole->call.scratch_bytes;
    member *sized = self->members;
    for (uint32_t i = 0; i < self->calls.count; i++) {
        const pc_calls call = {self->calls.nearest + i, 1};
        pc_execution execution = *whole;
        pc_thread_restart_clock(whole->thread);
        note_circumstance(self, call);
        if (!pc_choose_call(whole, call.nearest, &sized->chosen, &execution.contract)) {
            continue;
        }
        pc_case_data_begin(&sized->data, &sized->chosen, NULL);
        execution.data = &sized->data;
        execution.verdict = &sized->verdict;
        if (!pc_execution_size_scratch(&execution)) {
            take_verdict(self, &sized->verdict, call, &sized->chosen);
            return false;
        }
        self->scratch_bytes[i] = execution.call.scratch_bytes;
        largest = self->scratch_bytes[i] > largest ? self->scratch_bytes[i] : largest;
    }
    return pc_place_shared_scratch(whole, largest);
}

/* A thread's memory holds one call's arrays, so each place in the batch has a thread's record of its own. */
static pc_thread *thread_for(pc_thread *own, uint32_t place) {
    if (own->batch == NULL) {
        own->batch = pc_allocate(PC_BATCH_CALLS, sizeof *own->batch);
        for (uint32_t i = 0; i < PC_BATCH_CALLS; i++) {
            own->batch[i] = (pc_thread){.worker = own->worker, .status = own->status, .stream = own->stream};
        }
    }
    return &own->batch[place];
}

static void choose_member(sequence *self, uint32_t place) {
    const pc_execution *whole = self->whole;
    member *next = &self->members[place];
    pc_execution *execution = &self->batch[place];
    const uint32_t distance = distance_of(self, place);
    next->verdict = (pc_verdict){0};
    *execution = *whole;
    execution->thread = thread_for(whole->thread, place);
    execution->seed = pc_mix(whole->seed + distance);
    execution->shared_scratch = &whole->thread->guarded;
    execution->finding.check = NULL;
    execution->verdict = &next->verdict;
    next->is_named = !pc_choose_call(whole, distance, &next->chosen, &execution->contract);
    pc_case_data_begin(&next->data, next->is_named ? &whole->data->named : &next->chosen, NULL);
}

/* Makes the input and the answer. Where that input is outside the contract, the named case takes its place.
 */
static bool plan_member(sequence *self, uint32_t place) {
    const pc_execution *whole = self->whole;
    member *next = &self->members[place];
    pc_execution *execution = &self->batch[place];
    if (!next->is_named && !pc_execution_plan(execution, &next->data, &next->verdict)) {
        return false;
    }
    if (next->is_named || execution->outside_contract != NULL) {
        execution->data = whole->data;
        execution->contract = whole->contract;
        execution->answer = whole->answer;
        execution->outside_contract = NULL;
        return true;
    }
    execution->call = next->data.shape.call;
    execution->call.scratch_bytes = self->scratch_bytes[distance_of(self, place) - self->calls.nearest];
    return true;
}

static bool plan_batch(sequence *self) {
    const uint64_t room = self->whole->thread->worker->host_bytes;
    uint64_t needed = 0;
    for (uint32_t place = 0; place < self->in_hand.count; place++) {
        needed += pc_case_data_host_bytes(&self->members[place].data);
    }
    if (needed > room) {
        return pc_verdict_short_of_memory(&self->members->verdict, "host", needed, room, room);
    }
    bool planned = true;
    for (uint32_t place = 0; planned && place < self->in_hand.count; place++) {
        planned = plan_member(self, place);
    }
    return planned;
}

/* A graph that did not come to its end does not show which call is to blame, and nor does the scratch. */
static void judge_batch(sequence *self, bool enqueued) {
    pc_execution *whole = self->whole;
    const pc_case *last = &self->batch[self->in_hand.count - 1].data->named;
    pc_verdict strays = {0};
    if (enqueued) {
        pc_judge_scratch_guards(whole->thread, &strays);
        take_verdict(self, &strays, self->in_hand, last);
    }
    for (uint32_t place = 0; place < self->in_hand.count; place++) {
        pc_execution *execution = &self->batch[place];
        if (pc_execution_is_unjudged(execution)) {
            execution->method->judge(execution);
        }
        pc_mention_refusal(execution);
        const bool of_graph =
            place == 0 && execution->call.graph && (!execution->ran || execution->verdict->status == PC_NOTE);
        const pc_calls call = {distance_of(self, place), 1};
        take_verdict(self, execution->verdict, of_graph ? self->in_hand : call, &execution->data->named);
        if (execution->finding.check != NULL && !execution->finding.note) {
            whole->finding = execution->finding;
        }
        if (call.nearest == 0 && execution->verdict->has_digest && whole->verdict->status != PC_SKIP) {
            whole->verdict->has_digest = true;
            whole->verdict->digest = execution->verdict->digest;
        }
    }
}

static void run_batch(sequence *self) {
    const pc_thread *thread = self->whole->thread;
    note_circumstance(self, self->in_hand);
    for (uint32_t place = 0; place < self->in_hand.count; place++) {
        choose_member(self, place);
    }
    pc_thread_pause(thread);
    const bool planned = plan_batch(self);
    if (planned) {
        pc_thread_resume(thread);
        pc_run_batch(self->batch, self->in_hand.count);
        pc_fetch_scratch_guards(thread);
        pc_thread_pause(thread);
    }
    judge_batch(self, planned);
    for (uint32_t place = 0; place < self->in_hand.count; place++) {
        pc_case_data_end(&self->members[place].data);
    }
    pc_thread_resume(thread);
}

/* A known issue must not hide the faults of later calls. A finding sends the sequence round again anyway. */
static bool goes_on(const pc_execution *whole) {
    const pc_status status = whole->verdict->status;
    return status == PC_FAILED ? whole->excusable && whole->finding.check == NULL : status != PC_SKIP;
}

void pc_run_sequence(pc_execution *whole, uint32_t repeat) {
    sequence *self = pc_allocate(1, sizeof *self);
    self->whole = whole;
    self->calls = whole->part.count > 0 ? whole->part : (pc_calls){0, number_of(self, 0)};
    self->scratch_bytes = pc_allocate(self->calls.count, sizeof *self->scratch_bytes);
    /* A call has the same fill values and schedule in a sequence of any length. */
    whole->seed = pc_hash_text(pc_name_with_calls(&whole->data->named, 1).text, repeat);
    const bool placed = place_scratch(self);
    /* The batches too are counted from the end. */
    for (uint32_t left = self->calls.count; placed && left > 0 && goes_on(whole);
         left -= self->in_hand.count) {
        self->in_hand.count = (left - 1) % PC_BATCH_CALLS + 1;
        self->in_hand.nearest = self->calls.nearest + left - self->in_hand.count;
        run_batch(self);
    }
    free(self->scratch_bytes);
    free(self);
}
