/* The commands that a stream takes. Each runs as soon as it is enqueued, unless its stream is being captured;
 * it then joins a graph, which is a list of commands to replay. */
#ifndef PRIMCHECK_SIM_RUNTIME_GRAPH_H
#define PRIMCHECK_SIM_RUNTIME_GRAPH_H

#include "sim/common/machine.h"

typedef struct pc_sim_command {
    enum {
        PC_SIM_KERNEL_COMMAND,
        PC_SIM_COPY_COMMAND,
        PC_SIM_FILL_COMMAND,
        PC_SIM_FREE_COMMAND /* takes effect when the graph is released, since each replay uses the memory
                               again */
    } type;
    pc_sim_kernel kernel;
    bool ordered; /* its blocks start in the order of their numbers */
    void *to;
    const void *from;
    size_t bytes;
    uint8_t byte;
    uintptr_t site; /* 0 for a copy by the harness */
} pc_sim_command;

typedef struct pc_sim_graph pc_sim_graph;

pc_sim_status pc_sim_enqueue(pc_sim_command command, const pc_sim_stream *stream);

pc_sim_status pc_sim_begin_capture(pc_sim_stream *stream);
pc_sim_status pc_sim_end_capture(pc_sim_stream *stream, pc_sim_graph **graph);
pc_sim_status pc_sim_replay(const pc_sim_graph *graph);
void pc_sim_release_graph(pc_sim_graph *graph);

#endif
