#include "run/crowd.h"

#include "base/clock.h"
#include "base/memory.h"

#include <stdlib.h>

/* The case itself runs so often. The others go on until it has, but not for ever: they may be starving its
 * stream. */
enum {
    ROUNDS = 6,
    MOST_ROUNDS = 48,
    ENCORES = 31,
    PRIORITIES = 3
};

/* The others stop after this, and no encores are begun that may take longer: a slow subject must not time out
 * for being kept waiting. */
#define BUSY_SECONDS 0.5

typedef struct member {
    pc_work work;
    pc_trial plan;
    pc_verdict verdict;
    bool leads;
    atomic_bool *over;
    pthread_t thread;
} member;

static void *take_part(void *context) {
    member *self = context;
    const pc_worker *worker = self->plan.station->worker;
    pc_require(worker->backend->open_device(worker->device_index));
    const double started = pc_seconds();
    for (uint32_t round = 0; self->verdict.status == PC_PASS && round < (self->leads ? ROUNDS : MOST_ROUNDS);
         round++) {
        const double elapsed = pc_seconds() - started;
        if (!self->leads && (*self->over || elapsed > BUSY_SECONDS)) {
            break;
        }
        pc_trial trial = self->plan;
        trial.seed += round;
        /* Checks take longer than subjects, so some rounds keep the subject on the device for a while. Those
         * show mainly faults and strays, since each call covers up the one before. */
        const bool quick = round > 0 && elapsed / round * ENCORES < BUSY_SECONDS;
        trial.encores = quick && (round % 3 == 2 || (!self->leads && round % 3 == 0)) ? ENCORES : 0;
        trial.verdict = &self->verdict;
        if (pc_trial_run(&trial)) {
            trial.method->judge(&trial);
        }
    }
    if (self->leads) {
        *self->over = true;
    }
    return NULL;
}

static pc_station *station_for(pc_worker *worker, uint32_t place) {
    pc_station *station = &worker->crowd[place];
    if (station->worker == NULL) {
        station->worker = worker;
        pc_require(worker->backend->create_stream(place % PRIORITIES, &station->stream));
    }
    return station;
}

/* Each has half the items of the one before, if the subject takes that. */
static void enlist(const pc_trial *trial, uint32_t place, member *self) {
    pc_case named = trial->work->named;
    named.n.number >>= place;
    pc_work_begin(&self->work, &named, NULL);
    self->plan = (pc_trial){.station = station_for(trial->station->worker, place),
                            .subject = trial->subject,
                            .excusable = trial->excusable,
                            .seed = trial->seed + (uint64_t)place * ROUNDS};
    self->plan.station->post = trial->station->post;
    if (place == 0 || pc_admit(trial->subject, &named, &self->work.shape, &self->plan.contract) != NULL) {
        pc_station *station = self->plan.station;
        self->plan = *trial;
        self->plan.station = station;
        self->plan.alone = false;
    } else {
        pc_trial_plan(&self->plan, &self->work, &self->verdict);
    }
    self->leads = place == 0;
}

void pc_run_crowd(const pc_trial *trial) {
    member *members = pc_allocate(PC_CROWD, sizeof *members);
    atomic_bool over = false;
    for (uint32_t place = 0; place < PC_CROWD; place++) {
        enlist(trial, place, &members[place]);
        members[place].over = &over;
    }
    for (uint32_t place = PC_CROWD; place-- > 0;) {
        pc_start_thread(&members[place].thread, take_part, &members[place]);
    }
    /* A failure says more than a skip, and a skip more than a pass. */
    for (uint32_t place = 0; place < PC_CROWD; place++) {
        member *self = &members[place];
        pthread_join(self->thread, NULL);
        const pc_status so_far = trial->verdict->status;
        if (place == 0 || (so_far != PC_FAILED && self->verdict.status == PC_FAILED) ||
            (so_far == PC_PASS && self->verdict.status != PC_PASS)) {
            *trial->verdict = self->verdict;
            pc_prefix_error(self->verdict.status != PC_PASS ? &trial->verdict->detail : NULL,
                            "in the stream with n=%s", pc_print_number(self->plan.work->shape.call.n).text);
        } else if (so_far == PC_FAILED) {
            pc_verdict_join(trial->verdict, &self->verdict);
        }
        pc_work_end(&self->work);
        pc_station_trim(self->plan.station);
    }
    free(members);
}
