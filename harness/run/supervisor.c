/* Keeps a worker busy on each device. */
#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "ops/op.h"
#include "run/fleet.h"
#include "run/placement.h"
#include "run/run.h"
#include "run/seat.h"

#include <poll.h>
#include <sched.h>
#include <stdlib.h>

/* A longer gap between two ticks means that the run was stopped for a while, as by Ctrl-Z. */
enum {
    TICK_MILLISECONDS = 50,
    PAUSE_SECONDS = 1
};

typedef struct supervisor {
    pc_ledger ledger;
    pc_seat *seats;
    size_t seat_count;
    pc_queue *queues;
    size_t queue_count;
    pc_fleet *fleet; /* while there are letters to attend to */
} supervisor;

/* A worker loads only the modules that hold its subjects. */
static json_t *modules_for(const pc_plan *plan, const json_t *device) {
    json_t *paths = json_array();
    for (size_t m = 0; m < json_array_size(plan->inventory->modules); m++) {
        const json_t *module = json_array_get(plan->inventory->modules, m);
        const uint64_t wave_size = pc_json_count(module, "wave_size");
        bool needed = false;
        for (size_t s = 0; s < json_array_size(plan->subjects); s++) {
            needed |= pc_json_count(json_array_get(plan->subjects, s), "module") == m;
        }
        if (needed && (wave_size == 0 || wave_size == pc_json_count(device, "wave_size"))) {
            json_array_append(paths, json_object_get(module, "path"));
        }
    }
    return paths;
}

/* The devices share the cores. With two stations, one can check while the other waits for the device. */
static uint32_t stations_for_each(size_t devices) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    sched_getaffinity(0, sizeof cores, &cores);
    const size_t share = (size_t)CPU_COUNT(&cores) / devices;
    return share < 2 ? 2 : share > PC_MOST_STATIONS ? PC_MOST_STATIONS : (uint32_t)share;
}

static json_t *setup_for(const pc_ledger *ledger, const json_t *device, uint32_t stations) {
    const pc_plan *plan = ledger->plan;
    json_t *names = json_array();
    for (uint32_t i = 0; i < ledger->subject_count; i++) {
        json_array_append_new(names, json_string(ledger->accounts[i].name));
    }
    return json_pack("{s:s, s:s, s:o, s:o, s:O, s:I, s:i, s:i, s:b, s:s*}", "backend",
                     plan->inventory->backend, "backend_module",
                     pc_json_text(json_array_get(plan->inventory->modules, 0), "path"), "modules",
                     modules_for(plan, device), "subjects", names, "suppressions", plan->suppressions,
                     "device", (json_int_t)pc_local_index(device), "stations", (int)stations, "verify",
                     (int)plan->verify, "jit", plan->jit, "wrap", plan->wrap);
}

static pc_queue *queue_for(supervisor *self, const json_t *device, uint32_t ops, pc_share share) {
    const bool every_device = self->ledger.plan->every_device;
    for (const pc_seat *seat = self->seats; seat->queue != NULL; seat++) {
        if (pc_sharing_key(seat->device, every_device) == pc_sharing_key(device, every_device)) {
            return seat->queue;
        }
    }
    pc_queue_init(&self->queues[self->queue_count], &self->ledger, device, ops, share);
    return &self->queues[self->queue_count++];
}

static pc_seat *take_seat(supervisor *self, const json_t *device, uint32_t ops, pc_share share,
                          uint32_t stations) {
    pc_seat *seat = &self->seats[self->seat_count++];
    seat->ledger = &self->ledger;
    seat->device = device;
    seat->queue = queue_for(self, device, ops, share);
    seat->setup = setup_for(&self->ledger, device, stations);
    return seat;
}

static double least_share(const supervisor *self) {
    const pc_fleet *fleet = self->ledger.plan->fleet;
    double least = fleet != NULL ? pc_fleet_share(fleet) : 1;
    for (size_t i = 0; i < self->queue_count; i++) {
        const double share = pc_walk_share(&self->queues[i].walk);
        least = share < least && self->queues[i].ops != 0 ? share : least;
    }
    return least;
}

/* Whether any has work. */
static bool feed_seats(supervisor *self, struct pollfd *sockets) {
    bool busy = false;
    for (size_t i = 0; i < self->seat_count; i++) {
        busy |= pc_seat_feed(&self->seats[i]);
        const pc_process *process = &self->seats[i].process;
        sockets[i] = (struct pollfd){.fd = process->id != 0 ? process->socket : -1, .events = POLLIN};
    }
    return busy;
}

/* A rank must not fall silent while its workers end. */
static void leave_seats(supervisor *self) {
    const double deadline = pc_seconds() + PC_EXIT_SECONDS;
    for (pc_seat *seat = self->seats; seat < self->seats + self->seat_count; seat++) {
        while (self->fleet != NULL && pc_seat_is_idle(seat) && !pc_process_dismiss(&seat->process) &&
               pc_seconds() < deadline && pc_fleet_attend(self->fleet, &self->ledger, false)) {
            poll(NULL, 0, 10);
        }
        pc_seat_close(seat);
        *seat = (pc_seat){0};
    }
    self->seat_count = 0;
}

/* Goes on until the seats have done their work, or, with no seat, until the fleet has. */
static void supervise(supervisor *self) {
    struct pollfd *sockets = pc_allocate(self->seat_count + 1, sizeof *sockets);
    sockets[self->seat_count] =
        (struct pollfd){.fd = self->fleet != NULL ? self->fleet->courier.socket : -1, .events = POLLIN};
    double last_tick = 0;
    double last_look = pc_seconds();
    for (bool busy = true; busy;) {
        const bool interrupted = *self->ledger.plan->interrupted;
        busy = !self->ledger.halted && feed_seats(self, sockets);
        const bool fleet_busy =
            self->fleet != NULL && pc_fleet_attend(self->fleet, &self->ledger, self->seat_count == 0);
        busy = self->seat_count > 0 ? busy : fleet_busy;
        if (interrupted) {
            if (!self->ledger.plan->searching) {
                pc_ledger_complain(&self->ledger, "the run was interrupted");
            }
            self->ledger.halted = true;
            break;
        }
        poll(sockets, self->seat_count + 1, busy ? TICK_MILLISECONDS : 0);
        const bool paused = pc_seconds() - last_look > PAUSE_SECONDS;
        last_look = pc_seconds();
        for (size_t i = 0; i < self->seat_count; i++) {
            self->seats[i].resumed = paused ? last_look : self->seats[i].resumed;
            pc_seat_attend(&self->seats[i]);
        }
        if (pc_seconds() - last_tick >= TICK_MILLISECONDS / 1000.0) {
            last_tick = pc_seconds();
            pc_ledger_tick(&self->ledger, least_share(self));
        }
    }
    /* A fault that the workers have just shown must reach the ledger's doubts. */
    for (size_t i = 0; self->ledger.halted && self->ledger.doubts.file >= 0 && i < self->seat_count; i++) {
        pc_seat_attend(&self->seats[i]);
    }
    pc_ledger_tick(&self->ledger, least_share(self));
    free(sockets);
    leave_seats(self);
}

/* The ops across ranks come last, since a crash in one ends the job. */
static void work_as_team(supervisor *self, const json_t *device, uint32_t ops) {
    pc_fleet *fleet = self->fleet;
    self->fleet = NULL;
    json_t *setup = setup_for(&self->ledger, device, 1);
    const bool leads = fleet->launch.rank == 0;
    const bool wanted = !leads || (ops != 0 && !self->ledger.halted);
    const bool teamed = pc_fleet_dismiss(fleet, &self->ledger, wanted ? setup : NULL);
    json_decref(setup);
    if (teamed && leads) {
        pc_seat *seat = take_seat(self, device, ops, (pc_share){0}, 1);
        seat->leads_team = true;
        seat->started = pc_seconds();
        seat->process = fleet->courier;
        fleet->courier = (pc_process){0};
        supervise(self);
    } else if (teamed) {
        pc_fleet_follow(fleet, &self->ledger);
    }
}

pc_exit pc_run(const pc_plan *plan, json_t **summary, pc_error *error) {
    supervisor self = {.fleet = plan->fleet};
    *summary = NULL;
    if (!pc_ledger_open(&self.ledger, plan, error)) {
        return PC_EXIT_USAGE;
    }
    if (plan->fleet != NULL) {
        pc_fleet_begin(plan->fleet, &self.ledger);
    }
    const json_t *devices = plan->fleet != NULL ? plan->fleet->own_devices : plan->devices;
    const uint32_t team_ops = plan->fleet != NULL ? plan->ops & pc_ops_across_ranks() : 0;
    const size_t count = json_array_size(devices);
    self.seats = pc_allocate(count + 1, sizeof *self.seats);
    self.queues = pc_allocate(count + 1, sizeof *self.queues);
    for (size_t i = 0; i < count; i++) {
        const json_t *device = json_array_get(devices, i);
        const pc_share share = {(uint32_t)pc_json_count(device, "share"),
                                (uint32_t)pc_json_count(device, "shares")};
        /* What a wrapper prints can be laid at only one subject's door, and times are taken alone. */
        pc_seat *seat =
            take_seat(&self, device, plan->ops & ~team_ops, plan->fleet != NULL ? share : plan->shard,
                      plan->wrap != NULL || plan->samples > 0 ? 1 : stations_for_each(count));
        seat->batcher = plan->wrap != NULL ? pc_batcher_new(&self.ledger, seat->queue, device) : NULL;
    }
    supervise(&self);
    if (plan->fleet != NULL) {
        supervise(&self);
        work_as_team(&self, json_array_get(devices, 0), team_ops);
    }
    for (size_t i = 0; i < self.queue_count; i++) {
        pc_queue_free(&self.queues[i]);
    }
    free(self.seats);
    free(self.queues);
    pc_exit exit_code = PC_EXIT_BROKEN;
    *summary = pc_ledger_close(&self.ledger, &exit_code);
    return exit_code;
}
