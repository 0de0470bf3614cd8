#include "run/worker/concurrent.h"

#include "base/clock.h"
#include "base/memory.h"
#include "run/check/accept.h"
#include "run/check/method.h"
#include "run/check/verdict.h"

#include <stdlib.h>

/* The case itself runs so often. The others go on until it has, but not for ever: they may be starving its
 * stream. */
enum {
    ROUNDS = 6,
    MOST_ROUNDS = 48,
    EXTRA_CALLS = 31,
    PRIORITIES = 3
};

/* The others stop after this, and no extra calls are begun that may take longer: a slow subject must not time
 * out for being kept waiting. */
#define BUSY_SECONDS 0.5

typedef struct member {
    pc_case_data data;
    pc_execution plan;
    pc_verdict verdict;
    bool leads;
    atomic_bool *over;
    pthread_t thread;
} member;

static void *take_part(void *context) {
    member *self = context;
    const pc_worker *worker = self->plan.thread->worker;
    pc_require(worker->backend->open_device(worker->device_index));
    const double started = pc_seconds();
    for (uint32_t round = 0; self->verdict.status == PC_PASS && round < (self->leads ? ROUNDS : MOST_ROUNDS);
         round++) {
        const double elapsed = pc_seconds() - started;
        if (!self->leads && (*self->over || elapsed > BUSY_SECONDS)) {
            break;
        }
        pc_execution execution = self->plan;
        execution.seed += round;
        /* Checks take longer than subjects, so some rounds keep the subject on the device for a while. Those
         * show mainly faults and strays, since each call covers up the one before. */
        const bool quick = round > 0 && elapsed / round * EXTRA_CALLS < BUSY_SECONDS;
        execution.extra_calls =
            quick && (round % 3 == 2 || (!self->leads && round % 3 == 0)) ? EXTRA_CALLS : 0;
        execution.verdict = &self->verdict;
        if (pc_execution_run(&execution)) {
            execution.method->judge(&execution);
        }
    }
    if (self->leads) {
        *self->over = true;
    }
    return NULL;
}

static pc_thread *thread_for(pc_worker *worker, uint32_t place) {
    pc_thread *thread = &worker->extra_threads[place];
    if (thread->worker == NULL) {
        thread->worker = worker;
        pc_require(worker->backend->create_stream(place % PRIORITIES, &thread->stream));
    }
    return thread;
}

/* Each has half the items of the one before, if the subject takes that. */
static void plan_stream(const pc_execution *execution, uint32_t place, member *self) {
    pc_case named = execution->data->named;
    named.n.number >>= place;
    pc_case_data_begin(&self->data, &named, NULL);
    self->plan = (pc_execution){.thread = thread_for(execution->thread->worker, place),
                                .subject = execution->subject,
                                .excusable = execution->excusable,
                                .seed = execution->seed + (uint64_t)place * ROUNDS};
    self->plan.thread->status = execution->thread->status;
    if (place == 0 ||
        pc_ask_to_accept(execution->subject, &named, &self->data.shape, &self->plan.contract) != NULL) {
        pc_thread *thread = self->plan.thread;
        self->plan = *execution;
        self->plan.thread = thread;
        self->plan.alone = false;
    } else {
        pc_execution_plan(&self->plan, &self->data, &self->verdict);
    }
    self->leads = place == 0;
}

void pc_run_crowded(const pc_execution *execution) {
    member *members = pc_allocate(PC_CROWDED_STREAMS, sizeof *members);
    atomic_bool over = false;
    for (uint32_t place = 0; place < PC_CROWDED_STREAMS; place++) {
        plan_stream(execution, place, &members[place]);
        members[place].over = &over;
    }
    for (uint32_t place = PC_CROWDED_STREAMS; place-- > 0;) {
        pc_start_thread(&members[place].thread, take_part, &members[place]);
    }
    /* A failure says more than a skip, and a skip more than a pass. */
    for (uint32_t place = 0; place < PC_CROWDED_STREAMS; place++) {
        member *self = &members[place];
        pthread_join(self->thread, NULL);
        const pc_status so_far = execution->verdict->status;
        if (place == 0 || (so_far != PC_FAILED && self->verdict.status == PC_FAILED) ||
            (so_far == PC_PASS && self->verdict.status != PC_PASS)) {
            *execution->verdict = self->verdict;
            if (self->verdict.status != PC_PASS) {
                pc_prefix_error(&execution->verdict->detail, "in the stream with n=%s",
                                pc_print_number(self->plan.data->shape.call.n).text);
            }
        } else if (so_far == PC_FAILED) {
            pc_verdict_join(execution->verdict, &self->verdict);
        }
        pc_case_data_end(&self->data);
        pc_thread_trim(self->plan.thread);
    }
    free(members);
}
