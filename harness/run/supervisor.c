/* Keeps a worker busy on each device. */
#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "run/run.h"
#include "run/seat.h"

#include <poll.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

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

static pc_queue *queue_for(supervisor *self, const json_t *device) {
    for (const pc_seat *seat = self->seats; !self->ledger.plan->every_device && seat->queue != NULL; seat++) {
        if (strcmp(pc_json_text(seat->device, "model"), pc_json_text(device, "model")) == 0 &&
            pc_json_count(seat->device, "wave_size") == pc_json_count(device, "wave_size")) {
            return seat->queue;
        }
    }
    pc_queue_init(&self->queues[self->queue_count], &self->ledger);
    return &self->queues[self->queue_count++];
}

static void take_seats(supervisor *self) {
    const pc_plan *plan = self->ledger.plan;
    self->seat_count = json_array_size(plan->devices);
    self->seats = pc_allocate(self->seat_count, sizeof *self->seats);
    self->queues = pc_allocate(self->seat_count, sizeof *self->queues);
    json_t *names = json_array();
    for (uint32_t i = 0; i < self->ledger.subject_count; i++) {
        json_array_append_new(names, json_string(self->ledger.accounts[i].name));
    }
    /* What a wrapper prints can be laid at only one subject's door. */
    const uint32_t stations = plan->wrap != NULL ? 1 : stations_for_each(self->seat_count);
    for (size_t i = 0; i < self->seat_count; i++) {
        pc_seat *seat = &self->seats[i];
        seat->ledger = &self->ledger;
        seat->device = json_array_get(plan->devices, i);
        seat->queue = queue_for(self, seat->device);
        seat->setup = json_pack(
            "{s:s, s:s, s:o, s:O, s:O, s:O, s:i, s:i, s:b, s:s*}", "backend", plan->inventory->backend,
            "backend_module", pc_json_text(json_array_get(plan->inventory->modules, 0), "path"), "modules",
            modules_for(plan, seat->device), "subjects", names, "suppressions", plan->suppressions, "device",
            json_object_get(seat->device, "index"), "stations", (int)stations, "verify", (int)plan->verify,
            "jit", plan->jit, "wrap", plan->wrap);
    }
    json_decref(names);
}

static double least_share(const supervisor *self) {
    double least = 1;
    for (size_t i = 0; i < self->queue_count; i++) {
        const double share = pc_walk_share(&self->queues[i].walk);
        least = share < least ? share : least;
    }
    return least;
}

static void supervise(supervisor *self) {
    struct pollfd *sockets = pc_allocate(self->seat_count, sizeof *sockets);
    double last_tick = 0;
    double last_look = pc_seconds();
    bool busy = true;
    while (busy && !self->ledger.halted) {
        busy = false;
        for (size_t i = 0; i < self->seat_count; i++) {
            busy |= pc_seat_feed(&self->seats[i]);
            const pc_process *process = &self->seats[i].process;
            sockets[i] = (struct pollfd){.fd = process->id != 0 ? process->socket : -1, .events = POLLIN};
        }
        poll(sockets, self->seat_count, busy ? TICK_MILLISECONDS : 0);
        if (*self->ledger.plan->interrupted) {
            pc_ledger_complain(&self->ledger, "the run was interrupted");
            break;
        }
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
    pc_ledger_tick(&self->ledger, least_share(self));
    free(sockets);
}

pc_exit pc_run(const pc_plan *plan, json_t **summary, pc_error *error) {
    supervisor self = {0};
    *summary = NULL;
    if (!pc_ledger_open(&self.ledger, plan, error)) {
        return PC_EXIT_USAGE;
    }
    take_seats(&self);
    supervise(&self);
    for (size_t i = 0; i < self.seat_count; i++) {
        pc_seat_close(&self.seats[i]);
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
