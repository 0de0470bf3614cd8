/* The calls that act on a stream. This file is compiled twice: with CUDA_API_PER_THREAD_DEFAULT_STREAM, the
 * runtime's header gives each a second name, under which stream 0 is the thread's own.
 *
 * An allocation or a free ends in a tail call, so that a report names the line of its caller. */
#include "stand_in.h"

#include <stdlib.h>

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#define DEFAULT_STREAM cudaStreamPerThread
#define SUFFIX "_ptsz"
#define pc_stand_in_launch_handle pc_stand_in_launch_handle_per_thread
#else
#define DEFAULT_STREAM cudaStreamLegacy
#define SUFFIX ""
#endif

static pc_sim_stream *queue(cudaStream_t stream) {
    return pc_stand_in_stream(stream == NULL ? DEFAULT_STREAM : stream);
}

/* Launches */

static pc_ptx_launch shaped(dim3 grid, dim3 block, size_t shared_bytes, void **arguments) {
    return (pc_ptx_launch){.grid_size = {grid.x, grid.y, grid.z},
                           .block_size = {block.x, block.y, block.z},
                           .shared_bytes = shared_bytes,
                           .arguments = arguments};
}

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream) {
    const pc_ptx_launch launch = shaped(grid, block, shared_bytes, arguments);
    return pc_stand_in_launch(function, &launch, queue(stream));
}

PC_NVCC_CALL(cudaError_t, launch_handle, "__cudaLaunchKernel" SUFFIX, const void *kernel, dim3 grid,
             dim3 block, void **arguments, size_t shared_bytes, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    pc_ptx_launch launch = shaped(grid, block, shared_bytes, arguments);
    launch.cooperative = true;
    return pc_stand_in_launch(function, &launch, queue(stream));
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *given, const void *function, void **arguments) {
    pc_ptx_launch launch = shaped(given->gridDim, given->blockDim, given->dynamicSmemBytes, arguments);
    for (const cudaLaunchAttribute *next = given->attrs; next < given->attrs + given->numAttrs; next++) {
        switch (next->id) {
        case cudaLaunchAttributeCooperative:
            launch.cooperative = next->val.cooperative != 0;
            break;
        case cudaLaunchAttributeClusterDimension:
            if (next->val.clusterDim.x > 1 || next->val.clusterDim.y > 1 || next->val.clusterDim.z > 1) {
                return pc_stand_in_lack("clusters of blocks");
            }
            break;
        case cudaLaunchAttributeProgrammaticEvent:
#if CUDART_VERSION >= 12030
        case cudaLaunchAttributeLaunchCompletionEvent:
#endif
            return pc_stand_in_lack("events that a launch records");
        default:
            /* The rest are hints, or let the kernel start earlier than it will. */
            break;
        }
    }
    return pc_stand_in_launch(function, &launch, queue(given->stream));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *argument) {
    return (cudaError_t)pc_sim_enqueue_host_function(function, argument, queue(stream));
}

static bool is_capturing(cudaStream_t stream) {
    bool active = false;
    bool invalidated = false;
    (void)pc_sim_is_capturing(queue(stream), &active, &invalidated);
    return active;
}

typedef struct callback {
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *argument;
} callback;

static void call_back(void *given) {
    const callback *made = given;
    made->function(made->stream, cudaSuccess, made->argument);
}

/* Outside a capture, sim calls a host function before it returns. */
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *argument,
                                  unsigned flags) {
    (void)flags;
    if (is_capturing(stream)) {
        return pc_stand_in_keep(cudaErrorStreamCaptureUnsupported);
    }
    return cudaLaunchHostFunc(stream, call_back, &(callback){function, stream, argument});
}

/* Copies and fills. With unified addresses, the pointers tell a copy's direction. */

/* Where a copy or fill goes, and the call that a report names. */
typedef struct request {
    pc_sim_stream *stream;
    bool blocking;
    const void *site;
} request;

#define BLOCKING ((request){queue(NULL), true, __builtin_return_address(0)})
#define IN_STREAM(stream) ((request){queue(stream), false, __builtin_return_address(0)})

static cudaError_t copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, request made) {
    if ((unsigned)kind > cudaMemcpyDefault) {
        return pc_stand_in_keep(cudaErrorInvalidMemcpyDirection);
    }
    return (cudaError_t)pc_sim_copy_memory(to, from, bytes, made.stream, made.blocking, made.site);
}

static cudaError_t copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t row_bytes,
                             size_t rows, enum cudaMemcpyKind kind, request made) {
    cudaError_t status = row_bytes <= to_pitch && row_bytes <= from_pitch
                             ? cudaSuccess
                             : pc_stand_in_keep(cudaErrorInvalidPitchValue);
    for (size_t row = 0; row < rows && status == cudaSuccess; row++) {
        status =
            copy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, row_bytes, kind, made);
    }
    return status;
}

static cudaError_t copy_to_symbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                                  enum cudaMemcpyKind kind, request made) {
    if (kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost) {
        return pc_stand_in_keep(cudaErrorInvalidMemcpyDirection);
    }
    void *to = NULL;
    const cudaError_t status = pc_stand_in_find_bytes(&to, symbol, offset, bytes);
    return status != cudaSuccess ? status : copy(to, from, bytes, kind, made);
}

static cudaError_t copy_from_symbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, request made) {
    if (kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice) {
        return pc_stand_in_keep(cudaErrorInvalidMemcpyDirection);
    }
    void *from = NULL;
    const cudaError_t status = pc_stand_in_find_bytes(&from, symbol, offset, bytes);
    return status != cudaSuccess ? status : copy(to, from, bytes, kind, made);
}

static cudaError_t fill_rows(void *memory, size_t pitch, int byte, size_t row_bytes, size_t rows,
                             request made) {
    cudaError_t status = row_bytes <= pitch ? cudaSuccess : pc_stand_in_keep(cudaErrorInvalidValue);
    for (size_t row = 0; row < rows && status == cudaSuccess; row++) {
        status = (cudaError_t)pc_sim_fill_memory((char *)memory + row * pitch, (uint8_t)byte, row_bytes,
                                                 made.stream, made.blocking, made.site);
    }
    return status;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return copy(to, from, bytes, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
    return copy(to, from, bytes, kind, BLOCKING);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t row_bytes, size_t rows, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_rows(to, to_pitch, from, from_pitch, row_bytes, rows, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t row_bytes,
                         size_t rows, enum cudaMemcpyKind kind) {
    return copy_rows(to, to_pitch, from, from_pitch, row_bytes, rows, kind, BLOCKING);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_to_symbol(symbol, from, bytes, offset, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind) {
    return copy_to_symbol(symbol, from, bytes, offset, kind, BLOCKING);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_from_symbol(to, symbol, bytes, offset, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return copy_from_symbol(to, symbol, bytes, offset, kind, BLOCKING);
}

cudaError_t cudaMemsetAsync(void *memory, int byte, size_t bytes, cudaStream_t stream) {
    return fill_rows(memory, bytes, byte, bytes, 1, IN_STREAM(stream));
}

cudaError_t cudaMemset(void *memory, int byte, size_t bytes) {
    return fill_rows(memory, bytes, byte, bytes, 1, BLOCKING);
}

cudaError_t cudaMemset2DAsync(void *memory, size_t pitch, int byte, size_t row_bytes, size_t rows,
                              cudaStream_t stream) {
    return fill_rows(memory, pitch, byte, row_bytes, rows, IN_STREAM(stream));
}

cudaError_t cudaMemset2D(void *memory, size_t pitch, int byte, size_t row_bytes, size_t rows) {
    return fill_rows(memory, pitch, byte, row_bytes, rows, BLOCKING);
}

/* Memory in a stream's order */

cudaError_t cudaMallocAsync(void **memory, size_t bytes, cudaStream_t stream) {
    return (cudaError_t)pc_sim_enqueue_malloc(memory, bytes, queue(stream));
}

cudaError_t cudaMallocFromPoolAsync(void **memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
    (void)pool;
    return cudaMallocAsync(memory, bytes, stream);
}

cudaError_t cudaFreeAsync(void *memory, cudaStream_t stream) {
    return (cudaError_t)pc_sim_enqueue_free(memory, queue(stream));
}

/* Waiting */

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return (cudaError_t)pc_sim_synchronise_stream(queue(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return (cudaError_t)pc_sim_query_stream(queue(stream));
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return (cudaError_t)pc_sim_record_event((pc_sim_event *)event, queue(stream));
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    (void)flags;
    return cudaEventRecord(event, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    (void)flags;
    return (cudaError_t)pc_sim_wait_for_event(queue(stream), (pc_sim_event *)event);
}

/* Graphs */

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    (void)mode;
    return (cudaError_t)pc_sim_keep(pc_sim_begin_capture(queue(stream)));
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    pc_sim_graph *work = NULL;
    const pc_sim_status status = pc_sim_keep(pc_sim_end_capture(queue(stream), &work));
    *graph = NULL;
    if (status != PC_SIM_SUCCESS) {
        return (cudaError_t)status;
    }
    *graph = malloc(sizeof **graph);
    if (*graph == NULL) {
        abort();
    }
    **graph = (struct CUgraph_st){work, 1};
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t instance, cudaStream_t stream) {
    if (instance == NULL) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    if (is_capturing(stream)) {
        return pc_stand_in_lack("the launch of a graph within a capture");
    }
    return (cudaError_t)pc_sim_launch_graph(((cudaGraph_t)instance)->work, queue(stream));
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *capture) {
    bool active = false;
    bool invalidated = false;
    const pc_sim_status status = pc_sim_is_capturing(queue(stream), &active, &invalidated);
    *capture = !active       ? cudaStreamCaptureStatusNone
               : invalidated ? cudaStreamCaptureStatusInvalidated
                             : cudaStreamCaptureStatusActive;
    return (cudaError_t)status;
}

/* Questions about a stream */

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    (void)stream;
    *priority = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    *flags = pc_sim_is_non_blocking(queue(stream)) ? cudaStreamNonBlocking : cudaStreamDefault;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
    *id = (uintptr_t)queue(stream);
    return cudaSuccess;
}

#if CUDART_VERSION >= 12080
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
    (void)stream;
    return cudaGetDevice(device);
}
#endif
