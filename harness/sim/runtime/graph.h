/* The commands that a stream takes. Each runs as soon as it is enqueued, unless its stream is being captured;
 * it then joins a graph, which is a list of commands to replay. Each stream of a capture is a branch of it.
 */
#ifndef PRIMCHECK_SIM_RUNTIME_GRAPH_H
#define PRIMCHECK_SIM_RUNTIME_GRAPH_H

#include "portable/sim/sim/streams.h"
#include "sim/common/machine.h"

typedef struct pc_sim_command {
    enum {
        PC_SIM_KERNEL_COMMAND,
        PC_SIM_COPY_COMMAND,
        PC_SIM_FILL_COMMAND,
        PC_SIM_HOST_COMMAND,
        PC_SIM_ALLOCATE_COMMAND, /* these two only stand for the change to the memory, which each replay */
        PC_SIM_FREE_COMMAND,     /* uses again */
        PC_SIM_MARK_COMMAND,     /* these two stand for events, and only in a graph */
        PC_SIM_WAIT_COMMAND,
    } type;
    pc_sim_kernel kernel;
    bool cooperative; /* all its blocks are resident at once */
    void (*function)(void *to);
    void *to;
    const void *from;
    size_t bytes;
    uint8_t byte;
    uintptr_t site; /* 0 for a copy by the harness */
} pc_sim_command;

pc_sim_status pc_sim_enqueue(pc_sim_command command, pc_sim_stream *stream);

/* These capture the recording of an event, which gives a node, and a wait for that node. */
size_t pc_sim_capture_mark(const pc_sim_stream *stream);
void pc_sim_capture_wait(pc_sim_stream *stream, size_t mark);

#endif
