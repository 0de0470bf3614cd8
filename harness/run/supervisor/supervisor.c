#include "run/supervisor/supervisor.h"

#include "base/clock.h"
#include "base/memory.h"
#include "ops/op.h"
#include "run/distributed/coordinator.h"
#include "run/record/devices.h"
#include "run/record/recording.h"
#include "run/supervisor/dispatch.h"
#include "run/supervisor/worker_exit.h"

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

/* The devices share the cores. With two threads, one can check while the other waits for the device. */
static uint32_t threads_for_each(size_t devices) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    sched_getaffinity(0, sizeof cores, &cores);
    const size_t share = (size_t)CPU_COUNT(&cores) / devices;
    return share < 2 ? 2 : share > PC_MOST_THREADS ? PC_MOST_THREADS : (uint32_t)share;
}

/* A worker loads only the modules that hold its subjects. */
static pc_setup setup_for(const pc_recorder *recorder, const pc_device_record *device, uint32_t threads) {
    const pc_plan *plan = recorder->plan;
    const pc_modules *modules = &plan->inventory->modules;
    pc_setup setup = {.role = PC_ROLE_JOBS,
                      .wrap = plan->method.wrap,
                      .jit = plan->method.jit,
                      .backend = plan->inventory->backend,
                      .backend_module = modules->items[0].path,
                      .device = (uint32_t)pc_local_index(device),
                      .threads = threads,
                      .verify = plan->method.verify,
                      .sim_rules = plan->method.sim_rules,
                      .suppressions = plan->expected.suppressions};
    for (const pc_module_record *module = modules->items; module < modules->items + modules->count;
         module++) {
        if (pc_holds_any(module, &plan->selection.subjects) && pc_fits_device(module, device)) {
            *PC_PUSH(setup.modules.items, setup.modules.count) = module->path;
        }
    }
    for (uint32_t i = 0; i < recorder->subject_count; i++) {
        *PC_PUSH(setup.subjects.items, setup.subjects.count) = recorder->tallies[i].subject.name;
    }
    return setup;
}

static pc_queue *queue_for(supervisor *self, const pc_device_record *device, uint32_t ops, pc_share share) {
    const bool every_device = self->recorder.plan->selection.every_device;
    for (const pc_worker_handle *handle = self->handles; handle->queue != NULL; handle++) {
        if (pc_sharing_key(handle->device, every_device) == pc_sharing_key(device, every_device)) {
            return handle->queue;
        }
    }
    pc_queue_init(&self->queues[self->queue_count], &self->recorder, device, ops, share);
    return &self->queues[self->queue_count++];
}

static pc_worker_handle *add_handle(supervisor *self, const pc_device_record *device, uint32_t ops,
                                    pc_share share, uint32_t threads) {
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
        if (share < least && self->queues[i].ops != 0) {
            least = share;
        }
    }
    return least;
}

/* Returns whether any handle has work. */
static bool feed_handles(supervisor *self, struct pollfd *sockets) {
    bool busy = false;
    for (size_t i = 0; i < self->handle_count; i++) {
        busy |= pc_handle_feed(&self->handles[i]);
        const pc_process *process = &self->handles[i].process;
        sockets[2 * i] = (struct pollfd){.fd = process->id != 0 ? process->socket : -1, .events = POLLIN};
        sockets[2 * i + 1] = (struct pollfd){.fd = process->piped ? process->output : -1, .events = POLLIN};
    }
    return busy;
}

/* A rank must not fall silent while its workers end. */
static void close_handles(supervisor *self) {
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
    struct pollfd *sockets = pc_allocate(2 * self->handle_count + 1, sizeof *sockets);
    sockets[2 * self->handle_count] = (struct pollfd){
        .fd = self->coordinator != NULL ? self->coordinator->relay.socket : -1, .events = POLLIN};
    double last_tick = 0;
    double last_look = pc_seconds();
    for (bool busy = true; busy;) {
        const bool interrupted = *self->recorder.plan->interrupted;
        busy = false;
        if (!self->recorder.halted) {
            busy = feed_handles(self, sockets);
        }
        if (self->coordinator != NULL) {
            const bool share_done = self->handle_count == 0;
            const bool others_busy = pc_coordinator_attend(self->coordinator, &self->recorder, share_done);
            busy |= share_done && others_busy;
        }
        if (interrupted) {
            if (!self->recorder.plan->policy.searching) {
                pc_recorder_complain(&self->recorder, PC_INTERRUPTED);
            }
            self->recorder.halted = true;
            break;
        }
        poll(sockets, 2 * self->handle_count + 1, busy ? TICK_MILLISECONDS : 0);
        const bool paused = pc_seconds() - last_look > PAUSE_SECONDS;
        last_look = pc_seconds();
        for (size_t i = 0; i < self->handle_count; i++) {
            if (paused) {
                self->handles[i].held.resumed = last_look;
            }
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
    close_handles(self);
}

/* The ops across ranks come last, since a crash in one ends the job. */
static void work_as_collective(supervisor *self, const pc_device_record *device, uint32_t ops) {
    pc_coordinator *coordinator = self->coordinator;
    self->coordinator = NULL;
    pc_setup setup = setup_for(&self->recorder, device, 1);
    const bool leads = coordinator->launch.rank == 0;
    const bool wanted = !leads || (ops != 0 && !self->recorder.halted);
    const bool gathered = pc_coordinator_dismiss(coordinator, &self->recorder, wanted ? &setup : NULL);
    pc_setup_free(&setup);
    if (gathered && leads) {
        pc_worker_handle *handle = add_handle(self, device, ops, (pc_share){0}, 1);
        handle->leads_collective = true;
        handle->started = pc_seconds();
        handle->process = coordinator->relay;
        coordinator->relay = (pc_process){0};
        supervise(self);
    } else if (gathered) {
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
    const pc_devices *devices =
        plan->coordinator != NULL ? &plan->coordinator->assignment.devices : &plan->devices;
    const uint32_t collective_ops =
        plan->coordinator != NULL ? plan->selection.ops & pc_ops_across_ranks() : 0;
    const size_t count = devices->count;
    self.handles = pc_allocate(count + 1, sizeof *self.handles);
    self.queues = pc_allocate(count + 1, sizeof *self.queues);
    for (size_t i = 0; i < count; i++) {
        const pc_device_record *device = &devices->items[i];
        const pc_share share =
            plan->coordinator != NULL ? plan->coordinator->assignment.shares[i] : plan->selection.shard;
        /* With several threads, a wrapper's output could not be put down to one subject, and times would
         * suffer. */
        const uint32_t threads =
            plan->method.wrap != NULL || plan->method.samples > 0 ? 1 : threads_for_each(count);
        pc_worker_handle *handle =
            add_handle(&self, device, plan->selection.ops & ~collective_ops, share, threads);
        if (plan->method.wrap != NULL) {
            handle->batcher = pc_batcher_new(&self.recorder, handle->queue, device);
        }
    }
    supervise(&self);
    if (plan->coordinator != NULL) {
        supervise(&self);
        work_as_collective(&self, &devices->items[0], collective_ops);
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
