/* Keeps a worker busy on each device. */
#include "run/supervisor/supervisor.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "ops/op.h"
#include "run/distributed/coordinator.h"
#include "run/record/placement.h"
#include "run/record/plan.h"
#include "run/supervisor/worker_handle.h"

#include <poll.h>
#include <sched.h>
#include <stdlib.h>

/* A longer gap between two ticks means that the run was stopped for a while, as by Ctrl-Z. */
enum {
    TICK_MILLISECONDS = 50,
    PAUSE_SECONDS = 1
};

typedef struct supervisor {
    pc_recorder recorder;
    pc_worker_handle *handles;
    size_t handle_count;
    pc_queue *queues;
    size_t queue_count;
    pc_coordinator *coordinator; /* while there are messages to attend to */
} supervisor;

/* A worker loads only the modules that hold its subjects. */
static json_t *modules_for(const pc_plan *plan, const json_t *device) {
    json_t *paths = json_array();
    for (size_t m = 0; m < json_array_size(plan->inventory->modules); m++) {
        const json_t *module = json_array_get(plan->inventory->modules, m);
        const uint64_t wave_size = pc_json_count(module, "wave_size");
        bool needed = false;
        for (size_t s = 0; s < json_array_size(plan->selection.subjects); s++) {
            needed |= pc_json_count(json_array_get(plan->selection.subjects, s), "module") == m;
        }
        if (needed && (wave_size == 0 || wave_size == pc_json_count(device, "wave_size"))) {
            json_array_append(paths, json_object_get(module, "path"));
        }
    }
    return paths;
}

/* The devices share the cores. With two threads, one can check while the other waits for the device. */
static uint32_t threads_for_each(size_t devices) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    sched_getaffinity(0, sizeof cores, &cores);
    const size_t share = (size_t)CPU_COUNT(&cores) / devices;
    return share < 2 ? 2 : share > PC_MOST_THREADS ? PC_MOST_THREADS : (uint32_t)share;
}

static json_t *setup_for(const pc_recorder *recorder, const json_t *device, uint32_t threads) {
    const pc_plan *plan = recorder->plan;
    json_t *names = json_array();
    for (uint32_t i = 0; i < recorder->subject_count; i++) {
        json_array_append_new(names, json_string(recorder->tallies[i].name));
    }
    return json_pack(
        "{s:s, s:s, s:o, s:o, s:O, s:I, s:i, s:i, s:b, s:s*}", "backend", plan->inventory->backend,
        "backend_module", pc_json_text(json_array_get(plan->inventory->modules, 0), "path"), "modules",
        modules_for(plan, device), "subjects", names, "suppressions", plan->expected.suppressions, "device",
        (json_int_t)pc_stored_local_index(device), "stations", (int)threads, "verify",
        (int)plan->method.verify, "jit", plan->method.jit, "wrap", plan->method.wrap);
}

static pc_queue *queue_for(supervisor *self, const json_t *device, uint32_t ops, pc_share share) {
    const bool every_device = self->recorder.plan->selection.every_device;
    for (const pc_worker_handle *handle = self->handles; handle->queue != NULL; handle++) {
        if (pc_sharing_key(handle->device, every_device) == pc_sharing_key(device, every_device)) {
            return handle->queue;
        }
    }
    pc_queue_init(&self->queues[self->queue_count], &self->recorder, device, ops, share);
    return &self->queues[self->queue_count++];
}

static pc_worker_handle *take_handle(supervisor *self, const json_t *device, uint32_t ops, pc_share share,
                                     uint32_t threads) {
    pc_worker_handle *handle = &self->handles[self->handle_count++];
    handle->recorder = &self->recorder;
    handle->device = device;
    handle->queue = queue_for(self, device, ops, share);
    handle->setup = setup_for(&self->recorder, device, threads);
    return handle;
}

static double least_share(const supervisor *self) {
    const pc_coordinator *coordinator = self->recorder.plan->coordinator;
    double least = coordinator != NULL ? pc_coordinator_share(coordinator) : 1;
    for (size_t i = 0; i < self->queue_count; i++) {
        const double share = pc_walk_share(&self->queues[i].walk);
        least = share < least && self->queues[i].ops != 0 ? share : least;
    }
    return least;
}

/* Whether any has work. */
static bool feed_handles(supervisor *self, struct pollfd *sockets) {
    bool busy = false;
    for (size_t i = 0; i < self->handle_count; i++) {
        busy |= pc_handle_feed(&self->handles[i]);
        const pc_process *process = &self->handles[i].process;
        sockets[i] = (struct pollfd){.fd = process->id != 0 ? process->socket : -1, .events = POLLIN};
    }
    return busy;
}

/* A rank must not fall silent while its workers end. */
static void leave_handles(supervisor *self) {
    const double deadline = pc_seconds() + PC_EXIT_SECONDS;
    for (pc_worker_handle *handle = self->handles; handle < self->handles + self->handle_count; handle++) {
        while (self->coordinator != NULL && pc_handle_is_idle(handle) &&
               !pc_process_dismiss(&handle->process) && pc_seconds() < deadline &&
               pc_coordinator_attend(self->coordinator, &self->recorder, false)) {
            poll(NULL, 0, 10);
        }
        pc_handle_close(handle);
        *handle = (pc_worker_handle){0};
    }
    self->handle_count = 0;
}

/* Goes on until the handles have done their work, or, with no handle, until the coordinator has. */
static void supervise(supervisor *self) {
    struct pollfd *sockets = pc_allocate(self->handle_count + 1, sizeof *sockets);
    sockets[self->handle_count] = (struct pollfd){
        .fd = self->coordinator != NULL ? self->coordinator->relay.socket : -1, .events = POLLIN};
    double last_tick = 0;
    double last_look = pc_seconds();
    for (bool busy = true; busy;) {
        const bool interrupted = *self->recorder.plan->interrupted;
        busy = !self->recorder.halted && feed_handles(self, sockets);
        const bool coordinator_busy =
            self->coordinator != NULL &&
            pc_coordinator_attend(self->coordinator, &self->recorder, self->handle_count == 0);
        busy = self->handle_count > 0 ? busy : coordinator_busy;
        if (interrupted) {
            if (!self->recorder.plan->policy.searching) {
                pc_recorder_complain(&self->recorder, "the run was interrupted");
            }
            self->recorder.halted = true;
            break;
        }
        poll(sockets, self->handle_count + 1, busy ? TICK_MILLISECONDS : 0);
        const bool paused = pc_seconds() - last_look > PAUSE_SECONDS;
        last_look = pc_seconds();
        for (size_t i = 0; i < self->handle_count; i++) {
            self->handles[i].resumed = paused ? last_look : self->handles[i].resumed;
            pc_handle_attend(&self->handles[i]);
        }
        if (pc_seconds() - last_tick >= TICK_MILLISECONDS / 1000.0) {
            last_tick = pc_seconds();
            pc_recorder_tick(&self->recorder, least_share(self));
        }
    }
    /* A fault that the workers have just shown must reach the recorder's doubts. */
    for (size_t i = 0; self->recorder.halted && self->recorder.doubts.file >= 0 && i < self->handle_count;
         i++) {
        pc_handle_attend(&self->handles[i]);
    }
    pc_recorder_tick(&self->recorder, least_share(self));
    free(sockets);
    leave_handles(self);
}

/* The ops across ranks come last, since a crash in one ends the job. */
static void work_as_collective(supervisor *self, const json_t *device, uint32_t ops) {
    pc_coordinator *coordinator = self->coordinator;
    self->coordinator = NULL;
    json_t *setup = setup_for(&self->recorder, device, 1);
    const bool leads = coordinator->launch.rank == 0;
    const bool wanted = !leads || (ops != 0 && !self->recorder.halted);
    const bool teamed = pc_coordinator_dismiss(coordinator, &self->recorder, wanted ? setup : NULL);
    json_decref(setup);
    if (teamed && leads) {
        pc_worker_handle *handle = take_handle(self, device, ops, (pc_share){0}, 1);
        handle->leads_collective = true;
        handle->started = pc_seconds();
        handle->process = coordinator->relay;
        coordinator->relay = (pc_process){0};
        supervise(self);
    } else if (teamed) {
        pc_coordinator_follow(coordinator, &self->recorder);
    }
}

pc_exit pc_run(const pc_plan *plan, json_t **summary, pc_error *error) {
    supervisor self = {.coordinator = plan->coordinator};
    *summary = NULL;
    if (!pc_recorder_open(&self.recorder, plan, error)) {
        return PC_EXIT_USAGE;
    }
    if (plan->coordinator != NULL) {
        pc_coordinator_begin(plan->coordinator, &self.recorder);
    }
    const json_t *devices = plan->coordinator != NULL ? plan->coordinator->own_devices : plan->devices;
    const uint32_t collective_ops =
        plan->coordinator != NULL ? plan->selection.ops & pc_ops_across_ranks() : 0;
    const size_t count = json_array_size(devices);
    self.handles = pc_allocate(count + 1, sizeof *self.handles);
    self.queues = pc_allocate(count + 1, sizeof *self.queues);
    for (size_t i = 0; i < count; i++) {
        const json_t *device = json_array_get(devices, i);
        const pc_share share = {(uint32_t)pc_json_count(device, "share"),
                                (uint32_t)pc_json_count(device, "shares")};
        /* What a wrapper prints can be laid at only one subject's door, and times are taken alone. */
        pc_worker_handle *handle =
            take_handle(&self, device, plan->selection.ops & ~collective_ops,
                        plan->coordinator != NULL ? share : plan->selection.shard,
                        plan->method.wrap != NULL || plan->method.samples > 0 ? 1 : threads_for_each(count));
        handle->batcher =
            plan->method.wrap != NULL ? pc_batcher_new(&self.recorder, handle->queue, device) : NULL;
    }
    supervise(&self);
    if (plan->coordinator != NULL) {
        supervise(&self);
        work_as_collective(&self, json_array_get(devices, 0), collective_ops);
    }
    for (size_t i = 0; i < self.queue_count; i++) {
        pc_queue_free(&self.queues[i]);
    }
    free(self.handles);
    free(self.queues);
    pc_exit exit_code = PC_EXIT_BROKEN;
    *summary = pc_recorder_close(&self.recorder, &exit_code);
    return exit_code;
}
