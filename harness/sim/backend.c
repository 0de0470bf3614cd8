/* The sim backend as the harness sees it. The folders beside this file each use only those before them:
 *
 *     common/    the simulated machine's state and memory
 *     detect/    the checks, and the wording of their findings
 *     execute/   grids, the scheduler, barriers, wave operations and atomics, however a thread's code is run
 *     native/    runs kernels that g++ compiled, on fibers and through the compiler's hooks
 *     runtime/   the CUDA runtime that subjects call: memory, streams, events and graphs
 *     source/    a separate program, which translates CUDA or HIP source for g++
 */
#include "sim/common/device_memory.h"
#include "sim/common/machine.h"
#include "sim/detect/finding.h"
#include "sim/detect/lockstep.h"
#include "sim/detect/region.h"
#include "sim/detect/suppression.h"
#include "sim/detect/undefined.h"
#include "sim/runtime/graph.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DEVICES = 2,
    LARGEST_N = (1 << 20) + (1 << 16)
};

static const uint32_t wave_sizes[DEVICES] = {32, 64};
static const char no_such_device[] = "sim has devices 0 and 1";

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
    return NULL;
}

static const char *allocate(size_t bytes, void **memory) {
    *memory = pc_sim_allocate(bytes);
    return NULL;
}

static const char *allocate_host(size_t bytes, void **memory) {
    *memory = bytes > PTRDIFF_MAX ? NULL : aligned_alloc(256, (bytes / 256 + 1) * 256);
    return NULL;
}

static const char *create_stream(uint32_t priority, void **stream) {
    (void)priority;
    pc_sim_stream *created = NULL;
    const pc_sim_status status = pc_sim_create_stream(&created);
    *stream = created;
    return error_text(status);
}

static const char *copy(void *to, const void *from, size_t bytes, void *stream) {
    const pc_sim_command command = {.type = PC_SIM_COPY_COMMAND, .to = to, .from = from, .bytes = bytes};
    return fault_or_error_text(pc_sim_enqueue(command, stream));
}

static const char *synchronise(void *stream) {
    return fault_or_error_text(stream == NULL ? pc_sim_synchronise_device()
                                              : pc_sim_synchronise_stream(stream));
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
    (void)stream;
    return fault_or_error_text(pc_sim_replay(graph));
}

static void release_graph(void *graph) {
    pc_sim_release_graph(graph);
}

static void reset(void) {
    pc_sim_reset_regions();
    pc_sim_clear_finding();
    pc_sim_forget_causes();
    pc_sim.watching = false;
    pc_sim.stopped = false;
    pc_sim.now = 0;
    pc_sim_last_error(true);
}

static void begin(uint64_t schedule) {
    reset();
    pc_sim_review_free_sites();
    pc_sim.random = schedule;
    pc_sim.watching = true;
}

static void add_region(const pc_region *region) {
    pc_sim_add_region((pc_sim_region){
        .start = (uintptr_t)region->start,
        .bytes = region->bytes,
        .space = PC_SIM_ARRAY,
        .initialised = region->initialised,
        .item_bytes = region->item_bytes,
        .name = region->name,
    });
}

static void end(pc_finding *finding) {
    *finding = *pc_sim_finding();
    reset();
}

static const pc_detectors detectors = {pc_sim_suppress, begin, add_region, end};

const pc_backend pc_module_backend = {
    .count_devices = count_devices,
    .describe_device = describe_device,
    .open_device = open_device,
    .allocate = allocate,
    .release = pc_sim_release,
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
