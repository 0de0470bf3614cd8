#include "sim/runtime/graph.h"

#include "sim/common/host_memory.h"
#include "sim/common/lock.h"
#include "sim/detect/commands.h"
#include "sim/detect/host_pages.h"
#include "sim/detect/shadow.h"
#include "sim/execute/grid.h"
#include "sim/native/threads.h"
#include "sim/ptx/run/interpreter.h"
#include "sim/runtime/capture.h"
#include "sim/runtime/memory.h"
#include "sim/runtime/status.h"
#include "sim/runtime/transfer.h"
#include "sim/runtime/waiting.h"

#include <stdlib.h>

typedef struct node {
    pc_sim_command command;
    uint32_t branch; /* 0 for the stream that began the capture */
    size_t mark;     /* the node that a wait is for */
} node;

struct pc_sim_graph {
    node *nodes;
    size_t count;
    size_t capacity;
    uint32_t branches;
};

static const char *const actors[] = {
    [PC_SIM_KERNEL_COMMAND] = "a kernel", [PC_SIM_COPY_COMMAND] = "a copy",
    [PC_SIM_FILL_COMMAND] = "a fill",     [PC_SIM_ALLOCATE_COMMAND] = "its allocation",
    [PC_SIM_FREE_COMMAND] = "a free",
};

static void perform(const pc_sim_command *command) {
    if (command->type == PC_SIM_COPY_COMMAND && command->bytes > 0) {
        pc_sim_copy(command->to, command->from, command->bytes, command->site);
    } else if (command->type == PC_SIM_KERNEL_COMMAND && !pc_sim.stopped) {
        pc_sim_command_launches((uintptr_t)command->kernel.run);
        (command->kernel.run != NULL ? pc_sim_run_grid : pc_ptx_run_grid)(&command->kernel,
                                                                          command->cooperative);
    } else if (command->type == PC_SIM_FILL_COMMAND && command->bytes > 0 && !pc_sim.stopped) {
        pc_sim_fill(command->to, command->byte, command->bytes, command->site);
    } else {
        pc_sim_command_touches((uintptr_t)command->to, command->bytes, PC_SIM_WRITE, command->site);
    }
}

static void run(const pc_sim_command *command, pc_sim_stream *stream) {
    if (command->type == PC_SIM_HOST_COMMAND) {
        /* It may tell any host thread that the stream has come so far. */
        pc_sim_host_waits_for_stream(stream);
        /* It may wait for another thread, too. */
        pc_sim_unlock();
        command->function(command->to);
        pc_sim_lock();
        return;
    }
    const bool by_harness = command->type == PC_SIM_COPY_COMMAND && command->site == 0;
    pc_sim_open_pages();
    pc_sim_begin_command(pc_sim_enter_stream(stream), by_harness ? NULL : actors[command->type]);
    perform(command);
    pc_sim_end_command();
    pc_sim_leave_stream(stream);
    pc_sim_protect_pages();
}

static size_t add_node(node added) {
    pc_sim_graph *graph = pc_sim_capture.graph;
    graph->nodes = pc_sim_grow(graph->nodes, sizeof added, graph->count, &graph->capacity);
    graph->nodes[graph->count] = added;
    return graph->count++;
}

pc_sim_status pc_sim_enqueue(pc_sim_command command, pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    if (!pc_sim_is_captured(stream)) {
        run(&command, stream);
        return pc_sim_device_status();
    }
    if (command.type == PC_SIM_KERNEL_COMMAND) {
        command.kernel = pc_sim_copy_kernel(&command.kernel);
    }
    add_node((node){.command = command, .branch = stream->branch});
    return PC_SIM_SUCCESS;
}

size_t pc_sim_capture_mark(const pc_sim_stream *stream) {
    return add_node((node){.command.type = PC_SIM_MARK_COMMAND, .branch = stream->branch});
}

void pc_sim_capture_wait(pc_sim_stream *stream, size_t mark) {
    if (!pc_sim_is_captured(stream)) {
        stream->capture = pc_sim_capture.number;
        stream->branch = pc_sim_capture.graph->branches++;
    }
    add_node((node){.command.type = PC_SIM_WAIT_COMMAND, .branch = stream->branch, .mark = mark});
}

pc_sim_status pc_sim_begin_capture(pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    if (stream == NULL || pc_sim_capture.graph != NULL) {
        return PC_SIM_INVALID_VALUE;
    }
    pc_sim_capture.graph = pc_sim_need(calloc(1, sizeof *pc_sim_capture.graph));
    pc_sim_capture.graph->branches = 1;
    pc_sim_capture.invalidated = false;
    stream->capture = ++pc_sim_capture.number;
    stream->branch = 0;
    return PC_SIM_SUCCESS;
}

/* Whether the first branch ends after the work of all the others. */
static bool is_joined(const pc_sim_graph *graph) {
    size_t *ends = pc_sim_need(calloc(graph->branches, sizeof *ends)); /* of the joined part of each */
    ends[0] = graph->count;
    bool joined = true;
    for (size_t index = graph->count; index-- > 0;) {
        const node *here = &graph->nodes[index];
        const bool reached = index < ends[here->branch];
        if (here->command.type != PC_SIM_WAIT_COMMAND) {
            joined &= reached || here->command.type == PC_SIM_MARK_COMMAND;
        } else if (reached && here->mark > ends[graph->nodes[here->mark].branch]) {
            ends[graph->nodes[here->mark].branch] = here->mark;
        }
    }
    free(ends);
    return joined;
}

pc_sim_status pc_sim_end_capture(pc_sim_stream *stream, pc_sim_graph **graph) {
    PC_SIM_LOCKED;
    *graph = NULL;
    if (!pc_sim_is_captured(stream) || stream->branch != 0) {
        return PC_SIM_INVALID_VALUE;
    }
    const pc_sim_status status = pc_sim_capture.invalidated        ? PC_SIM_CAPTURE_SPOILED
                                 : is_joined(pc_sim_capture.graph) ? PC_SIM_SUCCESS
                                                                   : PC_SIM_CAPTURE_UNJOINED;
    if (status == PC_SIM_SUCCESS) {
        *graph = pc_sim_capture.graph;
    } else {
        pc_sim_release_graph(pc_sim_capture.graph);
    }
    pc_sim_capture.graph = NULL;
    pc_sim_last_error(true);
    return status;
}

pc_sim_status pc_sim_launch_graph(const pc_sim_graph *graph, pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    pc_sim_stream *branches = pc_sim_need(calloc(graph->branches, sizeof *branches));
    pc_sim_clock *marks = pc_sim_need(calloc(graph->count + 1, sizeof *marks));
    for (uint32_t branch = 1; branch < graph->branches; branch++) {
        branches[branch] = (pc_sim_stream){.queue.name = "a side stream", .non_blocking = true};
    }
    for (size_t index = 0; index < graph->count; index++) {
        const node *here = &graph->nodes[index];
        pc_sim_stream *own = here->branch == 0 ? stream : &branches[here->branch];
        if (here->command.type == PC_SIM_MARK_COMMAND) {
            pc_sim_mark_stream(own, &marks[index]);
        } else if (here->command.type == PC_SIM_WAIT_COMMAND) {
            pc_sim_stream_waits(own, &marks[here->mark]);
        } else {
            run(&here->command, own);
        }
    }
    for (size_t index = 0; index < graph->count; index++) {
        pc_sim_clear_clock(&marks[index]);
    }
    for (uint32_t branch = 1; branch < graph->branches; branch++) {
        pc_sim_clear_clock(&branches[branch].queue.clock);
    }
    free(marks);
    free(branches);
    return pc_sim_device_status();
}

void pc_sim_release_graph(pc_sim_graph *graph) {
    PC_SIM_LOCKED;
    if (graph == NULL) {
        return;
    }
    for (size_t index = 0; index < graph->count; index++) {
        const pc_sim_command *command = &graph->nodes[index].command;
        free((void *)command->kernel.arguments);
        if (command->type == PC_SIM_FREE_COMMAND) {
            pc_sim_drop_allocation(command->to);
        }
    }
    free(graph->nodes);
    free(graph);
}
