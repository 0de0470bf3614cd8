/* The calls by which subjects make streams, put work in them and wait for them. Copies are in copy.c. */
#include "sim/common/host_memory.h"
#include "sim/common/lock.h"
#include "sim/common/machine.h"
#include "sim/execute/grid.h"
#include "sim/native/hook.h"
#include "sim/runtime/capture.h"
#include "sim/runtime/graph.h"
#include "sim/runtime/memory.h"
#include "sim/runtime/status.h"
#include "sim/runtime/waiting.h"

#include <stdlib.h>

pc_sim_stream pc_sim_fire_and_forget;

static struct { pc_sim_stream *streams; } host;
static _Thread_local const void *host_launch; /* see pc_sim_swap_launch */

pc_sim_status pc_sim_create_stream(pc_sim_stream **stream) {
    PC_SIM_LOCKED;
    *stream = pc_sim_need(calloc(1, sizeof **stream));
    (*stream)->queue.name = "a side stream";
    (*stream)->next = host.streams;
    host.streams = *stream;
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_create_non_blocking_stream(pc_sim_stream **stream) {
    const pc_sim_status status = pc_sim_create_stream(stream);
    (*stream)->non_blocking = true;
    return status;
}

pc_sim_status pc_sim_destroy_stream(pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    for (pc_sim_stream **link = &host.streams; *link != NULL; link = &(*link)->next) {
        if (*link == stream) {
            *link = stream->next;
            pc_sim_forget_stream(stream);
            pc_sim_clear_clock(&stream->queue.clock);
            free(stream);
            return PC_SIM_SUCCESS;
        }
    }
    return pc_sim_keep(PC_SIM_INVALID_VALUE);
}

pc_sim_status pc_sim_synchronise_device(void) {
    PC_SIM_LOCKED;
    const pc_sim_status status = pc_sim_allow_blocking_call();
    pc_sim_host_waits_for_device();
    return status;
}

pc_sim_status pc_sim_query_stream(pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    return pc_sim_is_captured(stream) ? pc_sim_allow_blocking_call() : pc_sim_query_uncaptured(stream);
}

pc_sim_status pc_sim_synchronise_stream(pc_sim_stream *stream) {
    const pc_sim_status status = pc_sim_query_stream(stream);
    return status == PC_SIM_NOT_READY ? pc_sim_query_stream(stream) : status;
}

pc_sim_status pc_sim_is_capturing(const pc_sim_stream *stream, bool *active, bool *invalidated) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    *active = pc_sim_is_captured(stream);
    *invalidated = *active && pc_sim_capture.invalidated;
    return PC_SIM_SUCCESS;
}

static pc_sim_status enqueue_kernel(const pc_sim_kernel *kernel, pc_sim_stream *stream, bool cooperative) {
    PC_SIM_LOCKED;
    if (kernel->wave_size != pc_sim.wave_size) {
        return pc_sim_keep(PC_SIM_OTHER_WAVE_SIZE);
    }
    if (!pc_sim_has_valid_sizes(kernel) || kernel->shared_bytes > PC_SIM_MOST_SHARED_BYTES) {
        return pc_sim_keep(PC_SIM_INVALID_CONFIGURATION);
    }
    if (cooperative && !pc_sim_fits_device(kernel)) {
        return pc_sim_keep(PC_SIM_GRID_TOO_LARGE);
    }
    if (pc_sim.thread != NULL) {
        return pc_sim_keep(pc_sim_launch_child(kernel, stream, stream != &pc_sim_fire_and_forget));
    }
    return pc_sim_enqueue(
        (pc_sim_command){.type = PC_SIM_KERNEL_COMMAND, .kernel = *kernel, .cooperative = cooperative},
        stream);
}

pc_sim_status pc_sim_enqueue_kernel(const pc_sim_kernel *kernel, pc_sim_stream *stream) {
    return enqueue_kernel(kernel, stream, false);
}

pc_sim_status pc_sim_enqueue_cooperative_kernel(const pc_sim_kernel *kernel, pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    return enqueue_kernel(kernel, stream, true);
}

pc_sim_status pc_sim_enqueue_host_function(void (*function)(void *data), void *data, pc_sim_stream *stream) {
    return pc_sim_enqueue((pc_sim_command){.type = PC_SIM_HOST_COMMAND, .function = function, .to = data},
                          stream);
}

pc_sim_status pc_sim_enqueue_malloc(void **memory, size_t bytes, pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    pc_sim_status status = pc_sim_is_captured(stream) ? PC_SIM_SUCCESS : pc_sim_allow_blocking_call();
    if (status == PC_SIM_SUCCESS) {
        status = pc_sim_make_allocation(memory, bytes,
                                        (pc_sim_region){.space = PC_SIM_ALLOCATED, .stream_ordered = true});
    }
    if (status != PC_SIM_SUCCESS) {
        return status;
    }
    return pc_sim_enqueue(
        (pc_sim_command){.type = PC_SIM_ALLOCATE_COMMAND, .to = *memory, .bytes = bytes, .site = PC_SIM_SITE},
        stream);
}

pc_sim_status pc_sim_enqueue_free(void *memory, pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    const pc_sim_region *region = pc_sim_find_allocation(memory);
    if (region == NULL) {
        return pc_sim_drop_allocation(memory);
    }
    const pc_sim_status status = pc_sim_enqueue(
        (pc_sim_command){
            .type = PC_SIM_FREE_COMMAND, .to = memory, .bytes = region->bytes, .site = PC_SIM_SITE},
        stream);
    if (!pc_sim_is_captured(stream)) {
        pc_sim_drop_allocation(memory);
    }
    return status;
}

const void *pc_sim_swap_launch(const void *launch) {
    PC_SIM_LOCKED;
    const void **current = pc_sim.thread == NULL ? &host_launch : &pc_sim.thread->launch;
    const void *previous = *current;
    *current = launch;
    return previous;
}
