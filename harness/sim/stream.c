/* Streams, events, graphs and the last error. */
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
};

typedef struct command {
    enum {
        KERNEL,
        COPY,
        FILL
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
    pc_sim_status last_error;
} host;

const char *pc_sim_status_text(pc_sim_status status) {
    static const struct {
        pc_sim_status status;
        const char *text;
    } texts[] = {
        {PC_SIM_SUCCESS, "no error"},
        {PC_SIM_INVALID_VALUE, "invalid argument"},
        {PC_SIM_OUT_OF_MEMORY, "out of memory"},
        {PC_SIM_INVALID_CONFIGURATION, "invalid configuration argument"},
        {PC_SIM_TOO_MANY_LAUNCHES, "too many device-side launches are pending"},
        {PC_SIM_OTHER_WAVE_SIZE, "the kernel was built for another wave size"},
        {PC_SIM_ALREADY_REGISTERED, "part or all of the requested memory range is already mapped"},
        {PC_SIM_NOT_REGISTERED, "pointer does not correspond to a registered memory region"},
        {PC_SIM_STOPPED, "sim stopped at a fault"},
        {PC_SIM_CAPTURING, "operation not permitted when stream is capturing"},
        {PC_SIM_CAPTURE_SPOILED, "operation failed due to a previous error during capture"},
    };
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++) {
        if (texts[index].status == status) {
            return texts[index].text;
        }
    }
    return "unrecognized error code";
}

static pc_sim_status *last_error(void) {
    return pc_sim.thread == NULL ? &host.last_error : &pc_sim.thread->last_error;
}

pc_sim_status pc_sim_keep(pc_sim_status status) {
    if (status != PC_SIM_SUCCESS) {
        *last_error() = status;
    }
    return status;
}

static pc_sim_status device_status(void) {
    return pc_sim.stopped ? PC_SIM_STOPPED : PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_last_error(bool clear) {
    const pc_sim_status status = pc_sim.stopped ? PC_SIM_STOPPED : *last_error();
    if (clear) {
        *last_error() = PC_SIM_SUCCESS;
    }
    return status;
}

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
    return device_status();
}

pc_sim_status pc_sim_synchronise_device(void) {
    return pc_sim_allow_blocking_call();
}

pc_sim_status pc_sim_synchronise_stream(pc_sim_stream *stream) {
    require_host();
    return is_captured(stream) ? pc_sim_allow_blocking_call() : device_status();
}

static pc_sim_status run(const command *work) {
    if (pc_sim.stopped) {
        return PC_SIM_STOPPED;
    }
    if (work->type == KERNEL) {
        pc_sim_run_grid(&work->kernel);
    } else if (work->bytes > 0 && work->type == COPY) {
        pc_sim_copy(work->to, work->from, work->bytes, work->site);
    } else if (work->bytes > 0) {
        pc_sim_fill(work->to, work->byte, work->bytes, work->site);
    }
    return device_status();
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
    return device_status();
}

pc_sim_status pc_sim_wait_for_event(pc_sim_stream *stream, const pc_sim_event *event) {
    require_host();
    if (stream != NULL && event->capture == host.capture) {
        stream->capture = host.capture;
    }
    return device_status();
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
    host.last_error = PC_SIM_SUCCESS;
    return host.spoiled ? PC_SIM_CAPTURE_SPOILED : PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_replay(const pc_sim_graph *graph) {
    for (size_t index = 0; index < graph->count; index++) {
        run(&graph->commands[index]);
    }
    return device_status();
}

void pc_sim_release_graph(pc_sim_graph *graph) {
    if (graph == NULL) {
        return;
    }
    for (size_t index = 0; index < graph->count; index++) {
        free((void *)graph->commands[index].kernel.arguments);
    }
    free(graph->commands);
    free(graph);
}
