/* Streams, graphs, events and kernels. Work is done at once, unless it is captured. */
#include "tests/hip/stand_in/stand_in.h"
#include "verify/task.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_NODES = 16,
    MOST_STREAMS = 64,
    MOST_KERNELS = 1024,
    SICK_COPY_BYTES = 20
};

/* Only copies can be captured. */
struct ihipGraph {
    struct {
        void *to;
        const void *from;
        size_t bytes;
    } nodes[MOST_NODES];
    uint32_t count;
};

struct ihipStream_t {
    _Atomic hipStreamCaptureStatus status;
    struct ihipGraph captured;
};

static struct ihipStream_t streams[MOST_STREAMS];
static _Atomic uint32_t stream_count;

hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority) {
    (void)priority;
    const uint32_t index = stream_count++;
    *stream = &streams[index % MOST_STREAMS];
    return stand_in_return(index < MOST_STREAMS && flags == hipStreamNonBlocking ? hipSuccess
                                                                                 : hipErrorInvalidValue);
}

static hipStreamCaptureStatus status_of(hipStream_t stream) {
    return stream != NULL ? stream->status : hipStreamCaptureStatusNone;
}

/* Some calls spoil every capture in the process, whatever its mode and its thread. */
static bool spoil_captures(void) {
    bool any = false;
    for (uint32_t i = 0; i < MOST_STREAMS; i++) {
        hipStreamCaptureStatus active = hipStreamCaptureStatusActive;
        any |= atomic_compare_exchange_strong(&streams[i].status, &active, hipStreamCaptureStatusInvalidated);
    }
    return any;
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    if (status_of(stream) == hipStreamCaptureStatusNone) {
        return stand_in_return(hipSuccess);
    }
    stream->status = hipStreamCaptureStatusInvalidated;
    return stand_in_return(hipErrorStreamCaptureUnsupported);
}

hipError_t hipDeviceSynchronize(void) {
    return stand_in_return(spoil_captures() ? hipErrorStreamCaptureUnsupported : hipSuccess);
}

static void copy(void *to, const void *from, size_t bytes) {
    memmove(to, from, bytes);
    if (bytes == SICK_COPY_BYTES && stand_in_is_sick()) {
        *(uint8_t *)to ^= 1;
    }
}

hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind) {
    return spoil_captures() ? stand_in_return(hipErrorStreamCaptureImplicit)
                            : hipMemcpyAsync(to, from, bytes, kind, NULL);
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
    (void)kind;
    const hipStreamCaptureStatus status = status_of(stream);
    if (status == hipStreamCaptureStatusNone) {
        copy(to, from, bytes);
        return stand_in_return(hipSuccess);
    }
    struct ihipGraph *graph = &stream->captured;
    if (status == hipStreamCaptureStatusInvalidated || graph->count == MOST_NODES) {
        return stand_in_return(hipErrorStreamCaptureInvalidated);
    }
    graph->nodes[graph->count].to = to;
    graph->nodes[graph->count].from = from;
    graph->nodes[graph->count++].bytes = bytes;
    return stand_in_return(hipSuccess);
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
    (void)mode;
    if (stream->status == hipStreamCaptureStatusActive) {
        return stand_in_return(hipErrorIllegalState);
    }
    stream->captured.count = 0;
    stream->status = hipStreamCaptureStatusActive;
    return stand_in_return(hipSuccess);
}

static hipGraph_t clone_graph(const struct ihipGraph *graph) {
    return memcpy(malloc(sizeof *graph), graph, sizeof *graph);
}

/* A stream that was invalidated stays so. */
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusActive;
    if (!atomic_compare_exchange_strong(&stream->status, &status, hipStreamCaptureStatusNone)) {
        return stand_in_return(status == hipStreamCaptureStatusNone ? hipErrorIllegalState
                                                                    : hipErrorStreamCaptureInvalidated);
    }
    *graph = clone_graph(&stream->captured);
    return stand_in_return(hipSuccess);
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *failed,
                               char *log, size_t log_bytes) {
    (void)failed;
    (void)log;
    (void)log_bytes;
    *executable = (hipGraphExec_t)clone_graph(graph);
    return stand_in_return(hipSuccess);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
    (void)stream;
    const struct ihipGraph *graph = (const struct ihipGraph *)executable;
    for (uint32_t i = 0; i < graph->count; i++) {
        copy(graph->nodes[i].to, graph->nodes[i].from, graph->nodes[i].bytes);
    }
    return stand_in_return(hipSuccess);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
    free(graph);
    return stand_in_return(hipSuccess);
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return hipGraphDestroy((hipGraph_t)executable);
}

struct ihipEvent_t {
    struct timespec time;
};

hipError_t hipEventCreate(hipEvent_t *event) {
    *event = calloc(1, sizeof **event);
    return stand_in_return(hipSuccess);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    (void)stream;
    clock_gettime(CLOCK_MONOTONIC, &event->time);
    return stand_in_return(hipSuccess);
}

hipError_t hipEventSynchronize(hipEvent_t event) {
    return stand_in_return(event != NULL ? hipSuccess : hipErrorInvalidHandle);
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
    *milliseconds = (float)(stop->time.tv_sec - start->time.tv_sec) * 1e3F +
                    (float)(stop->time.tv_nsec - start->time.tv_nsec) / 1e6F;
    return stand_in_return(hipSuccess);
}

static struct {
    const void *handle;
    const char *name;
} kernels[MOST_KERNELS];
static uint32_t kernel_count;

/* A kernel of the checks gets a task and a tally, and the host can take the same steps. The backend's only
 * other kernel does nothing. */
hipError_t hipLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                           hipStream_t stream) {
    (void)shared_bytes;
    uint32_t k = 0;
    while (k < kernel_count && kernels[k].handle != handle) {
        k++;
    }
    const uint64_t threads = (uint64_t)grid.x * block.x;
    if (k == kernel_count || threads == 0 || threads > UINT32_MAX ||
        status_of(stream) != hipStreamCaptureStatusNone) {
        return stand_in_return(hipErrorInvalidValue);
    }
    if (strstr(kernels[k].name, "do_nothing") != NULL) {
        return stand_in_return(hipSuccess);
    }
    if (getenv("STAND_IN_FULL") != NULL) {
        return stand_in_return(hipErrorOutOfMemory);
    }
    pc_perform_here(arguments[0], *(pc_tally **)arguments[1]);
    return stand_in_return(hipSuccess);
}

/* What hipcc's own code calls, which no header for C declares. Only the registration of kernels matters,
 * since the backend launches none with <<< >>>. */
void register_kernel(void **binary, const void *handle, const char *name) __asm__("__hipRegisterFunction");
void **register_binary(void **binary) __asm__("__hipRegisterFatBinary");
void unregister_binary(void **binary) __asm__("__hipUnregisterFatBinary");
hipError_t pop_configuration(void) __asm__("__hipPopCallConfiguration");

void register_kernel(void **binary, const void *handle, const char *name) {
    (void)binary;
    if (kernel_count < MOST_KERNELS) {
        kernels[kernel_count].handle = handle;
        kernels[kernel_count++].name = name;
    }
}

void **register_binary(void **binary) {
    return binary;
}

void unregister_binary(void **binary) {
    (void)binary;
}

hipError_t pop_configuration(void) {
    abort();
}
