/* Kernels: their attributes, how many of their blocks fit the device, and their launches. */
#include "stand_in.h"

enum {
    MOST_PUSHED = 16,
    REGISTERS = 32, /* PTX has no count. With these, registers never limit the blocks that fit. */
};

/* What stands between <<< and >>>. A launch's arguments may themselves launch. */
typedef struct configuration {
    dim3 grid;
    dim3 block;
    size_t shared_bytes;
    cudaStream_t stream;
} configuration;

static _Thread_local struct {
    configuration pushed[MOST_PUSHED];
    uint32_t count;
} host;

PC_NVCC_CALL(unsigned, push, "__cudaPushCallConfiguration", dim3 grid, dim3 block, size_t shared_bytes,
             cudaStream_t stream) {
    if (host.count == MOST_PUSHED) {
        return pc_stand_in_lack("launches that are nested so deeply in each other's arguments");
    }
    host.pushed[host.count++] = (configuration){grid, block, shared_bytes, stream};
    return 0;
}

PC_NVCC_CALL(cudaError_t, pop, "__cudaPopCallConfiguration", dim3 *grid, dim3 *block, size_t *shared_bytes,
             cudaStream_t *stream) {
    if (host.count == 0) {
        return pc_stand_in_keep(cudaErrorMissingConfiguration);
    }
    const configuration *top = &host.pushed[--host.count];
    *grid = top->grid;
    *block = top->block;
    *shared_bytes = top->shared_bytes;
    *stream = top->stream;
    return cudaSuccess;
}

/* A kernel's handle is the address of its function on the host. */
PC_NVCC_CALL(cudaError_t, get_kernel, "__cudaGetKernel", const void **kernel, const void *function) {
    *kernel = function;
    return cudaSuccess;
}

#if CUDART_VERSION >= 12010
cudaError_t cudaGetKernel(cudaKernel_t *kernel, const void *function) {
    *kernel = (cudaKernel_t)function;
    return cudaSuccess;
}
#endif

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t blocks_in_multiprocessor(const pc_ptx_attributes *kernel, size_t threads,
                                       size_t dynamic_bytes) {
    const struct cudaDeviceProp device = pc_stand_in_device();
    if (threads == 0 || threads > kernel->most_threads || dynamic_bytes > kernel->most_dynamic_shared_bytes) {
        return 0;
    }
    const size_t shared_bytes = kernel->shared_bytes + dynamic_bytes + device.reservedSharedMemPerBlock;
    const size_t blocks = least((size_t)device.maxBlocksPerMultiProcessor,
                                (size_t)device.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32));
    return shared_bytes == 0 ? blocks : least(blocks, device.sharedMemPerMultiprocessor / shared_bytes);
}

static size_t volume(uint3 size) {
    return (size_t)size.x * size.y * size.z;
}

cudaError_t pc_stand_in_launch(const void *function, const pc_ptx_launch *launch, pc_sim_stream *stream) {
    pc_ptx_program *program = NULL;
    const cudaError_t status = pc_stand_in_find_kernel(&program, function);
    if (status != cudaSuccess) {
        return status;
    }
    if (launch->cooperative) {
        const size_t each = blocks_in_multiprocessor(pc_ptx_attributes_of(program),
                                                     volume(launch->block_size), launch->shared_bytes);
        if (each > 0 && volume(launch->grid_size) > each * (size_t)pc_stand_in_device().multiProcessorCount) {
            return pc_stand_in_keep(cudaErrorCooperativeLaunchTooLarge);
        }
    }
    return (cudaError_t)pc_sim_keep(pc_ptx_enqueue(program, launch, stream));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function, int threads,
                                                          size_t shared_bytes) {
    pc_ptx_program *program = NULL;
    const cudaError_t status = pc_stand_in_find_kernel(&program, function);
    if (status != cudaSuccess) {
        return status;
    }
    if (threads <= 0) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    *blocks = (int)blocks_in_multiprocessor(pc_ptx_attributes_of(program), (size_t)threads, shared_bytes);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *function,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags) {
    (void)flags;
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *function) {
    pc_ptx_program *program = NULL;
    const cudaError_t status = pc_stand_in_find_kernel(&program, function);
    if (status != cudaSuccess) {
        return status;
    }
    const pc_ptx_attributes *kernel = pc_ptx_attributes_of(program);
    *attributes = (struct cudaFuncAttributes){
        .ptxVersion = (int)kernel->target,
        .binaryVersion = (int)kernel->target,
        .maxThreadsPerBlock = (int)kernel->most_threads,
        .sharedSizeBytes = kernel->shared_bytes,
        .localSizeBytes = kernel->local_bytes,
        .maxDynamicSharedSizeBytes = (int)kernel->most_dynamic_shared_bytes,
        .numRegs = REGISTERS,
        .preferredShmemCarveout = cudaSharedmemCarveoutDefault,
    };
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *function, enum cudaFuncAttribute attribute, int value) {
    pc_ptx_program *program = NULL;
    const cudaError_t status = pc_stand_in_find_kernel(&program, function);
    if (status != cudaSuccess || attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
        return status;
    }
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) {
        return pc_stand_in_lack("clusters of blocks");
    }
    pc_ptx_attributes *kernel = pc_ptx_attributes_of(program);
    if (value < 0 || kernel->shared_bytes + (size_t)value > pc_stand_in_device().sharedMemPerBlockOptin) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    kernel->most_dynamic_shared_bytes = (size_t)value;
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *function, enum cudaFuncCache cache) {
    (void)cache;
    pc_ptx_program *program = NULL;
    return pc_stand_in_find_kernel(&program, function);
}
