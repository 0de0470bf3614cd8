/* Streams, events and graphs. */
#include "base/clock.h"
#include "sim/execute.h"
#include "sim/report.h"
#include "sim/runtime.h"

#include <stdlib.h>

/* A stream or an event belongs to a capture while it holds that capture's number. */
struct pc_sim_stream {
    uint64_t capture;
    pc_sim_stream *next;
};

struct pc_sim_event {
    uint64_t capture;
    double seconds; /* when it was recorded; 0 until then */
};

typedef struct command {
    enum {
        KERNEL,
        COPY,
        FILL,
        FREE /* when the graph is released, since each replay uses the memory again */
    } type;
    pc_sim_kernel kernel;
    void *to;
    const void *from;
    size_t bytes;
    uint8_t byte;
    uintptr_t site;
} command;

struct pc_sim_graph {
    command *commands;
    size_t count;
    size_t capacity;
};

pc_sim_stream pc_sim_fire_and_forget;

static struct {
    pc_sim_stream *streams;
    pc_sim_graph *graph; /* the one being captured */
    uint64_t capture;
    bool spoiled;
    const void *launch; /* see pc_sim_swap_launch */
} host;

/* A kernel may ignore the status, and its output would then be blamed for what sim did not do. */
static void require_host(void) {
    if (pc_sim.thread != NULL) {
        pc_sim_fail("in device code, sim's runtime has only launches, streams and the last error");
    }
}

static bool is_captured(const pc_sim_stream *stream) {
    return host.graph != NULL && stream != NULL && stream->capture == host.capture;
}

pc_sim_status pc_sim_allow_blocking_call(void) {
    require_host();
    if (host.graph != NULL) {
        host.spoiled = true;
        return pc_sim_keep(PC_SIM_CAPTURING);
    }
    return pc_sim_device_status();
}

pc_sim_status pc_sim_synchronise_device(void) {
    return pc_sim_allow_blocking_call();
}

pc_sim_status pc_sim_synchronise_stream(pc_sim_stream *stream) {
    require_host();
    return is_captured(stream) ? pc_sim_allow_blocking_call() : pc_sim_device_status();
}

static pc_sim_status run(const command *work) {
    if (work->type == COPY && work->bytes > 0) {
        pc_sim_copy(work->to, work->from, work->bytes, work->site);
    } else if (work->type == KERNEL && !pc_sim.stopped) {
        pc_sim_run_grid(&work->kernel);
    } else if (work->type == FILL && work->bytes > 0 && !pc_sim.stopped) {
        pc_sim_fill(work->to, work->byte, work->bytes, work->site);
    }
    return pc_sim_device_status();
}

static pc_sim_status enqueue(command work, const pc_sim_stream *stream) {
    require_host();
    if (!is_captured(stream)) {
        return run(&work);
    }
    if (work.type == KERNEL) {
        work.kernel = pc_sim_copy_kernel(&work.kernel);
    }
    pc_sim_graph *graph = host.graph;
    graph->commands = pc_sim_grow(graph->commands, sizeof work, graph->count, &graph->capacity);
    graph->commands[graph->count++] = work;
    return PC_SIM_SUCCESS;
}

static bool fits(uint3 size, uint3 most) {
    return size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z;
}

pc_sim_status pc_sim_enqueue_kernel(const pc_sim_kernel *kernel, pc_sim_stream *stream) {
    const uint3 block = kernel->block_size;
    if (kernel->wave_size != pc_sim.wave_size) {
        return pc_sim_keep(PC_SIM_OTHER_WAVE_SIZE);
    }
    if (!fits(kernel->grid_size, (uint3){INT32_MAX, UINT16_MAX, UINT16_MAX}) ||
        !fits(block, (uint3){PC_SIM_MOST_THREADS, PC_SIM_MOST_THREADS, 64}) ||
        block.x * block.y * block.z > PC_SIM_MOST_THREADS ||
        kernel->shared_bytes > PC_SIM_MOST_SHARED_BYTES) {
        return pc_sim_keep(PC_SIM_INVALID_CONFIGURATION);
    }
    if (pc_sim.thread != NULL) {
        return pc_sim_keep(pc_sim_launch_child(kernel, stream));
    }
    return enqueue((command){.type = KERNEL, .kernel = *kernel}, stream);
}

pc_sim_status pc_sim_enqueue_copy(void *to, const void *from, size_t bytes, pc_sim_stream *stream) {
    if (bytes > 0 && (to == NULL || from == NULL)) {
        return pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    return enqueue((command){.type = COPY, .to = to, .from = from, .bytes = bytes, .site = PC_SIM_SITE},
                   stream);
}

pc_sim_status pc_sim_enqueue_harness_copy(void *to, const void *from, size_t bytes, pc_sim_stream *stream) {
    return enqueue((command){.type = COPY, .to = to, .from = from, .bytes = bytes}, stream);
}

pc_sim_status pc_sim_enqueue_fill(void *memory, uint8_t byte, size_t bytes, pc_sim_stream *stream) {
    return enqueue((command){.type = FILL, .to = memory, .byte = byte, .bytes = bytes, .site = PC_SIM_SITE},
                   stream);
}

pc_sim_status pc_sim_enqueue_malloc(void **memory, size_t bytes, pc_sim_stream *stream) {
    return is_captured(stream) ? pc_sim_make_allocation(memory, bytes, false)
                               : pc_sim_malloc(memory, bytes, false);
}

pc_sim_status pc_sim_enqueue_free(void *memory, pc_sim_stream *stream) {
    return is_captured(stream) ? enqueue((command){.type = FREE, .to = memory}, stream) : pc_sim_free(memory);
}

const void *pc_sim_swap_launch(const void *launch) {
    const void **current = pc_sim.thread == NULL ? &host.launch : &pc_sim.thread->launch;
    const void *previous = *current;
    *current = launch;
    return previous;
}

pc_sim_status pc_sim_create_stream(pc_sim_stream **stream) {
    *stream = pc_sim_need(calloc(1, sizeof **stream));
    (*stream)->next = host.streams;
    host.streams = *stream;
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_destroy_stream(pc_sim_stream *stream) {
    for (pc_sim_stream **link = &host.streams; *link != NULL; link = &(*link)->next) {
        if (*link == stream) {
            *link = stream->next;
            pc_sim_forget_stream(stream);
            free(stream);
            return PC_SIM_SUCCESS;
        }
    }
    return pc_sim_keep(PC_SIM_INVALID_VALUE);
}

pc_sim_status pc_sim_create_event(pc_sim_event **event) {
    require_host();
    *event = pc_sim_need(calloc(1, sizeof **event));
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_destroy_event(pc_sim_event *event) {
    free(event);
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_record_event(pc_sim_event *event, pc_sim_stream *stream) {
    require_host();
    event->capture = is_captured(stream) ? host.capture : 0;
    event->seconds = pc_seconds();
    return pc_sim_device_status();
}

pc_sim_status pc_sim_time_between(float *milliseconds, const pc_sim_event *start, const pc_sim_event *end) {
    if (start->seconds == 0 || end->seconds == 0) {
        return pc_sim_keep(PC_SIM_INVALID_HANDLE);
    }
    *milliseconds = (float)(1000 * (end->seconds - start->seconds));
    return pc_sim_device_status();
}

pc_sim_status pc_sim_wait_for_event(pc_sim_stream *stream, const pc_sim_event *event) {
    require_host();
    if (stream != NULL && event->capture == host.capture) {
        stream->capture = host.capture;
    }
    return pc_sim_device_status();
}

pc_sim_status pc_sim_begin_capture(pc_sim_stream *stream) {
    if (stream == NULL || host.graph != NULL) {
        return PC_SIM_INVALID_VALUE;
    }
    host.graph = pc_sim_need(calloc(1, sizeof *host.graph));
    host.spoiled = false;
    stream->capture = ++host.capture;
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_end_capture(pc_sim_stream *stream, pc_sim_graph **graph) {
    *graph = NULL;
    if (!is_captured(stream)) {
        return PC_SIM_INVALID_VALUE;
    }
    if (host.spoiled) {
        pc_sim_release_graph(host.graph);
    } else {
        *graph = host.graph;
    }
    host.graph = NULL;
    pc_sim_last_error(true);
    return host.spoiled ? PC_SIM_CAPTURE_SPOILED : PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_replay(const pc_sim_graph *graph) {
    for (size_t index = 0; index < graph->count; index++) {
        run(&graph->commands[index]);
    }
    return pc_sim_device_status();
}

void pc_sim_release_graph(pc_sim_graph *graph) {
    if (graph == NULL) {
        return;
    }
    for (size_t index = 0; index < graph->count; index++) {
        free((void *)graph->commands[index].kernel.arguments);
        if (graph->commands[index].type == FREE) {
            pc_sim_drop_allocation(graph->commands[index].to);
        }
    }
    free(graph->commands);
    free(graph);
}
