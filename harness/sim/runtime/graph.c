#include "sim/runtime/graph.h"

#include "sim/common/host_memory.h"
#include "sim/execute/grid.h"
#include "sim/native/threads.h"
#include "sim/ptx/run/interpreter.h"
#include "sim/runtime/capture.h"
#include "sim/runtime/memory.h"
#include "sim/runtime/status.h"
#include "sim/runtime/transfer.h"

#include <stdlib.h>

struct pc_sim_graph {
    pc_sim_command *commands;
    size_t count;
    size_t capacity;
};

static pc_sim_status run(const pc_sim_command *command) {
    if (command->type == PC_SIM_COPY_COMMAND && command->bytes > 0) {
        pc_sim_copy(command->to, command->from, command->bytes, command->site);
    } else if (command->type == PC_SIM_KERNEL_COMMAND && !pc_sim.stopped) {
        (command->kernel.run != NULL ? pc_sim_run_grid : pc_ptx_run_grid)(&command->kernel, command->ordered);
    } else if (command->type == PC_SIM_FILL_COMMAND && command->bytes > 0 && !pc_sim.stopped) {
        pc_sim_fill(command->to, command->byte, command->bytes, command->site);
    }
    return pc_sim_device_status();
}

pc_sim_status pc_sim_enqueue(pc_sim_command command, const pc_sim_stream *stream) {
    pc_sim_require_host();
    if (!pc_sim_is_captured(stream)) {
        return run(&command);
    }
    if (command.type == PC_SIM_KERNEL_COMMAND) {
        command.kernel = pc_sim_copy_kernel(&command.kernel);
    }
    pc_sim_graph *graph = pc_sim_capture.graph;
    graph->commands = pc_sim_grow(graph->commands, sizeof command, graph->count, &graph->capacity);
    graph->commands[graph->count++] = command;
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_begin_capture(pc_sim_stream *stream) {
    if (stream == NULL || pc_sim_capture.graph != NULL) {
        return PC_SIM_INVALID_VALUE;
    }
    pc_sim_capture.graph = pc_sim_need(calloc(1, sizeof *pc_sim_capture.graph));
    pc_sim_capture.invalidated = false;
    stream->capture = ++pc_sim_capture.number;
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_end_capture(pc_sim_stream *stream, pc_sim_graph **graph) {
    *graph = NULL;
    if (!pc_sim_is_captured(stream)) {
        return PC_SIM_INVALID_VALUE;
    }
    if (pc_sim_capture.invalidated) {
        pc_sim_release_graph(pc_sim_capture.graph);
    } else {
        *graph = pc_sim_capture.graph;
    }
    pc_sim_capture.graph = NULL;
    pc_sim_last_error(true);
    return pc_sim_capture.invalidated ? PC_SIM_CAPTURE_SPOILED : PC_SIM_SUCCESS;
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
        if (graph->commands[index].type == PC_SIM_FREE_COMMAND) {
            pc_sim_drop_allocation(graph->commands[index].to);
        }
    }
    free(graph->commands);
    free(graph);
}
