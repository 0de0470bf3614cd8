/* Making streams and events, and asking about events. A handle is sim's own pointer. */
#include "stand_in.h"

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
