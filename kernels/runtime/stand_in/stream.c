/* Making streams, events and graphs, and asking about events. Most handles are sim's own pointers. */
#include "stand_in.h"

#include <stdlib.h>

pc_sim_stream *pc_stand_in_stream(cudaStream_t stream) {
    if (stream == cudaStreamPerThread) {
        return &pc_sim_per_thread;
    }
    return stream == cudaStreamLegacy ? NULL : (pc_sim_stream *)stream;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    pc_sim_stream **made = (pc_sim_stream **)stream;
    return (cudaError_t)(flags == cudaStreamNonBlocking ? pc_sim_create_non_blocking_stream(made)
                                                        : pc_sim_create_stream(made));
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    (void)priority;
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least != NULL) {
        *least = 0;
    }
    if (greatest != NULL) {
        *greatest = 0;
    }
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return (cudaError_t)pc_sim_destroy_stream((pc_sim_stream *)stream);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    (void)flags;
    return (cudaError_t)pc_sim_create_event((pc_sim_event **)event);
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return (cudaError_t)pc_sim_destroy_event((pc_sim_event *)event);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return (cudaError_t)pc_sim_synchronise_event((pc_sim_event *)event);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return (cudaError_t)pc_sim_query_event((pc_sim_event *)event);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return (cudaError_t)pc_sim_time_between(milliseconds, (pc_sim_event *)start, (pc_sim_event *)end);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *instance, cudaGraph_t graph,
                                          unsigned long long flags) {
    (void)flags;
    if (graph == NULL) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    graph->handles++;
    *instance = (cudaGraphExec_t)graph;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph, unsigned long long flags) {
    return cudaGraphInstantiateWithFlags(instance, graph, flags);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    if (graph == NULL) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    if (--graph->handles == 0) {
        pc_sim_release_graph(graph->work);
        free(graph);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t instance) {
    return cudaGraphDestroy((cudaGraph_t)instance);
}
