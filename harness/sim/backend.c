/* The sim backend as the harness sees it. The folders beside this file each use only those before them:
 *
 *     common/    the simulated machine's state and memory
 *     detect/    the checks, and the wording of their findings
 *     execute/   grids, the scheduler, barriers, wave operations and atomics, however a thread's code is run
 *     native/    runs kernels that g++ compiled, on fibers and through the compiler's hooks
 *     runtime/   the CUDA runtime that subjects call: memory, streams, events and graphs
 *     source/    a separate program, which translates CUDA or HIP source for g++
 */
#include "run/device/simulator.h"
#include "sim/common/device_memory.h"
#include "sim/common/lock.h"
#include "sim/common/machine.h"
#include "sim/detect/commands.h"
#include "sim/detect/finding.h"
#include "sim/detect/host_array.h"
#include "sim/detect/host_pages.h"
#include "sim/detect/lockstep.h"
#include "sim/detect/region.h"
#include "sim/detect/suppression.h"
#include "sim/detect/undefined.h"
#include "sim/runtime/graph.h"
#include "sim/runtime/waiting.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DEVICES = 2,
    LARGEST_N = (1 << 20) + (1 << 16)
};

static const uint32_t wave_sizes[DEVICES] = {32, 64};
static const char no_such_device[] = "sim has devices 0 and 1";

/* The harness has sent each call's input on the call's stream. */
static pc_sim_stream *call_stream;

static bool shares_state;

static const char *error_text(pc_sim_status status) {
    return status == PC_SIM_SUCCESS ? NULL : pc_sim_status_text(status);
}

/* The harness hears of a fault even where subjects do not. */
static const char *fault_or_error_text(pc_sim_status status) {
    return pc_sim.stopped ? pc_sim_finding()->detail : error_text(status);
}

static const char *count_devices(uint32_t *count) {
    *count = DEVICES;
    return NULL;
}

static const char *describe_device(uint32_t index, pc_device *device) {
    if (index >= DEVICES) {
        return no_such_device;
    }
    *device = (pc_device){
        .driver = "none",
        .runtime = "sim",
        .wave_size = wave_sizes[index],
        .streams = 1,
        .memory_bytes = PC_SIM_MEMORY_BYTES,
        .largest_n = LARGEST_N,
    };
    (void)snprintf(device->model, sizeof device->model, "CPU simulation, %u-lane waves", wave_sizes[index]);
    (void)snprintf(device->architecture, sizeof device->architecture, "wave%u", wave_sizes[index]);
    (void)snprintf(device->uuid, sizeof device->uuid, "sim-%u", index);
    return NULL;
}

static const char *open_device(uint32_t index) {
    if (index >= DEVICES) {
        return no_such_device;
    }
    pc_sim.wave_size = wave_sizes[index];
    pc_sim_begin_caller();
    return NULL;
}

static const char *allocate(size_t bytes, void **memory) {
    PC_SIM_LOCKED;
    *memory = pc_sim_allocate(bytes);
    return NULL;
}

static void release(void *memory) {
    PC_SIM_LOCKED;
    pc_sim_forget_memory(&(pc_sim_region){.start = (uintptr_t)memory, .bytes = pc_sim_release(memory)});
}

static const char *allocate_host(size_t bytes, void **memory) {
    *memory = bytes > PTRDIFF_MAX ? NULL : aligned_alloc(256, (bytes / 256 + 1) * 256);
    return NULL;
}

static const char *create_stream(uint32_t priority, void **stream) {
    (void)priority;
    pc_sim_stream *created = NULL;
    const pc_sim_status status = pc_sim_create_non_blocking_stream(&created);
    created->queue.name = "the call's stream";
    *stream = created;
    return error_text(status);
}

static const char *copy(void *to, const void *from, size_t bytes, void *stream) {
    PC_SIM_LOCKED;
    const pc_sim_command command = {.type = PC_SIM_COPY_COMMAND, .to = to, .from = from, .bytes = bytes};
    call_stream = stream;
    return fault_or_error_text(pc_sim_enqueue(command, stream));
}

static const char *synchronise(void *stream) {
    PC_SIM_LOCKED;
    if (stream != NULL) {
        return fault_or_error_text(pc_sim_synchronise_stream(stream));
    }
    const pc_sim_status status = pc_sim_synchronise_device();
    pc_sim_retire_commands();
    return fault_or_error_text(status);
}

static const char *begin_capture(void *stream) {
    return error_text(pc_sim_begin_capture(stream));
}

static const char *end_capture(void *stream, void **graph) {
    pc_sim_graph *captured = NULL;
    const pc_sim_status status = pc_sim_end_capture(stream, &captured);
    *graph = captured;
    return error_text(status);
}

static const char *replay(void *graph, void *stream) {
    return fault_or_error_text(pc_sim_launch_graph(graph, stream));
}

static void release_graph(void *graph) {
    pc_sim_release_graph(graph);
}

static void reset(void) {
    pc_sim_open_pages();
    pc_sim_save_footprints();
    pc_sim_forget_heap();
    pc_sim_reset_regions();
    pc_sim_clear_finding();
    pc_sim_forget_causes();
    pc_sim.watching = false;
    pc_sim.stopped = false;
    pc_sim.now = 0;
    pc_sim_last_error(true);
}

static void begin(uint64_t schedule) {
    PC_SIM_LOCKED;
    reset();
    pc_sim_review_free_sites();
    pc_sim.random = schedule;
    pc_sim.watching = true;
    pc_sim_protect_pages();
}

static void add_region(const pc_region *region) {
    PC_SIM_LOCKED;
    pc_sim_add_region((pc_sim_region){
        .start = (uintptr_t)region->start,
        .bytes = region->bytes,
        .space = PC_SIM_ARRAY,
        .initialised = region->initialised,
        .item_bytes = region->item_bytes,
        .name = region->name,
    });
}

/* What follows a call in its stream may read or overwrite any of its arrays. */
static void take_arrays_back(void) {
    pc_sim_begin_command(pc_sim_enter_stream(call_stream), NULL);
    for (const pc_sim_region *region = pc_sim_first_region(); region != NULL; region = region->next) {
        if (region->space == PC_SIM_ARRAY) {
            pc_sim_command_touches(region->start, region->bytes, PC_SIM_WRITE, 0);
        }
    }
    pc_sim_end_command();
}

static void end(pc_finding *finding) {
    PC_SIM_LOCKED;
    take_arrays_back();
    pc_sim_note_unpromised_wait();
    *finding = *pc_sim_finding();
    reset();
    shares_state = pc_sim_has_lasting_writes();
}

bool primcheck_shares_state(void) {
    return shares_state;
}

static const pc_detectors detectors = {pc_sim_suppress, begin, add_region, end};

const pc_backend pc_module_backend = {
    .count_devices = count_devices,
    .describe_device = describe_device,
    .open_device = open_device,
    .allocate = allocate,
    .release = release,
    .free_bytes = pc_sim_free_bytes,
    .allocate_host = allocate_host,
    .release_host = free,
    .create_stream = create_stream,
    .copy = copy,
    .synchronise = synchronise,
    .begin_capture = begin_capture,
    .end_capture = end_capture,
    .replay = replay,
    .release_graph = release_graph,
    .detectors = &detectors,
};
