#include "run/worker/concurrent.h"

#include "base/clock.h"
#include "base/memory.h"
#include "run/check/accept.h"
#include "run/check/method.h"
#include "run/check/verdict.h"
#include "run/device/simulator.h"

#include <dlfcn.h>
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
    pc_finding finding;
    bool leads;
    uint32_t rounds;
    atomic_bool *over;
    pthread_t thread;
} member;

static void *take_part(void *context) {
    member *self = context;
    const pc_worker *worker = self->plan.thread->worker;
    pc_require(worker->backend->open_device(worker->device_index));
    const double started = pc_seconds();
    for (uint32_t round = 0; self->verdict.status == PC_PASS && round < self->rounds; round++) {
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
        self->finding = execution.finding;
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
        pc_ask_to_accept(execution->subject, &named, &self->data.shape, &self->plan.contract) != NULL ||
        self->plan.contract.synchronous ||
        (pc_execution_plan(&self->plan, &self->data, &self->verdict) &&
         self->plan.outside_contract != NULL)) {
        pc_thread *thread = self->plan.thread;
        self->plan = *execution;
        self->plan.thread = thread;
        self->plan.alone = false;
    }
    self->leads = place == 0;
}

/* Detectors need no luck: they compare calls that nothing orders, even if each has ended before the next.
 * Returns what they found first. */
static pc_finding run_side_by_side(const pc_execution *execution, uint32_t streams) {
    const bool in_turn = pc_backend_of(execution)->detectors != NULL;
    member *members = pc_allocate(streams, sizeof *members);
    atomic_bool over = false;
    for (uint32_t place = 0; place < streams; place++) {
        plan_stream(execution, place, &members[place]);
        members[place].over = &over;
        members[place].rounds = in_turn ? 1 : place == 0 ? ROUNDS : MOST_ROUNDS;
    }
    for (uint32_t place = streams; place-- > 0;) {
        pc_start_thread(&members[place].thread, take_part, &members[place]);
        if (in_turn) {
            pthread_join(members[place].thread, NULL);
        }
    }
    pc_finding found = {0};
    /* A failure says more than a skip, and a skip more than a pass. */
    for (uint32_t place = 0; place < streams; place++) {
        member *self = &members[place];
        if (!in_turn) {
            pthread_join(self->thread, NULL);
        }
        const pc_status so_far = execution->verdict->status;
        if (place == 0 || (so_far != PC_FAILED && self->verdict.status == PC_FAILED) ||
            (so_far == PC_PASS && self->verdict.status != PC_PASS)) {
            *execution->verdict = self->verdict;
            found = self->finding;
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
    return found;
}

void pc_run_crowded(const pc_execution *execution) {
    run_side_by_side(execution, PC_CROWDED_STREAMS);
}

static bool shares_state(const pc_execution *execution) {
    __typeof__(primcheck_shares_state) *const ask = dlsym(RTLD_DEFAULT, "primcheck_shares_state");
    return ask != NULL && ask() && !execution->contract.synchronous && !execution->data->shape.call.graph &&
           execution->outside_contract == NULL && execution->data->named.refuse.number == 0;
}

void pc_run_in_company(const pc_execution *execution, pc_finding *finding) {
    const bool crowded = execution->data->named.launch.code == PC_LAUNCH_CROWDED;
    const pc_status alone = execution->verdict->status;
    if (pc_is_failure(alone) || alone == PC_SKIP || (!crowded && !shares_state(execution))) {
        return;
    }
    pc_verdict verdict = {0};
    pc_execution again = *execution;
    again.verdict = &verdict;
    pc_thread_enter(execution->thread, true);
    const pc_finding found = run_side_by_side(&again, crowded ? PC_CROWDED_STREAMS : 2);
    pc_require(pc_backend_of(execution)->synchronise(NULL));
    pc_thread_leave(execution->thread);
    if (crowded || pc_is_failure(verdict.status)) {
        *execution->verdict = verdict;
        *finding = found;
    }
}
