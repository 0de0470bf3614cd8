/* Allocations, and what a pointer points to. There is one pool, which keeps nothing. */
#include "stand_in.h"

enum {
    PITCH_BYTES = 512
};

static struct { uint64_t release_threshold; } pool;

cudaError_t cudaMalloc(void **memory, size_t bytes) {
    return (cudaError_t)pc_sim_malloc(memory, bytes, false);
}

cudaError_t cudaMallocPitch(void **memory, size_t *pitch, size_t row_bytes, size_t rows) {
    size_t bytes = 0;
    *pitch = (row_bytes + PITCH_BYTES - 1) / PITCH_BYTES * PITCH_BYTES;
    if (*pitch < row_bytes || __builtin_mul_overflow(*pitch, rows, &bytes)) {
        return pc_stand_in_keep(cudaErrorMemoryAllocation);
    }
    return cudaMalloc(memory, bytes);
}

cudaError_t cudaMallocManaged(void **memory, size_t bytes, unsigned flags) {
    (void)flags;
    return (cudaError_t)pc_sim_malloc(memory, bytes, true);
}

cudaError_t cudaMallocHost(void **memory, size_t bytes) {
    *memory = NULL;
    return bytes == 0 ? cudaSuccess : (cudaError_t)pc_sim_malloc_pinned(memory, bytes);
}

cudaError_t cudaHostAlloc(void **memory, size_t bytes, unsigned flags) {
    (void)flags;
    return cudaMallocHost(memory, bytes);
}

cudaError_t cudaFree(void *memory) {
    if (pc_sim_type_of_memory(memory) == PC_SIM_HOST_MEMORY) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    return (cudaError_t)pc_sim_free(memory);
}

cudaError_t cudaFreeHost(void *memory) {
    if (memory != NULL && pc_sim_type_of_memory(memory) != PC_SIM_HOST_MEMORY) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    return (cudaError_t)pc_sim_free(memory);
}

cudaError_t cudaHostRegister(void *memory, size_t bytes, unsigned flags) {
    (void)flags;
    return (cudaError_t)pc_sim_register(memory, bytes);
}

cudaError_t cudaHostUnregister(void *memory) {
    return (cudaError_t)pc_sim_unregister(memory);
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags) {
    (void)flags;
    return (cudaError_t)pc_sim_device_pointer(device, host);
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    pc_sim_memory_left(free_bytes, total_bytes);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *memory) {
    const enum cudaMemoryType type = (enum cudaMemoryType)pc_sim_type_of_memory(memory);
    *attributes = (struct cudaPointerAttributes){
        .type = type,
        .device = type == cudaMemoryTypeUnregistered ? cudaInvalidDeviceId : 0,
        .devicePointer = type == cudaMemoryTypeUnregistered ? NULL : (void *)memory,
        .hostPointer = type == cudaMemoryTypeDevice ? NULL : (void *)memory,
    };
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *handle, int device) {
    *handle = (cudaMemPool_t)&pool;
    return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *handle, int device) {
    return cudaDeviceGetDefaultMemPool(handle, device);
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t handle) {
    (void)handle;
    return cudaSetDevice(device);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *handle, const struct cudaMemPoolProps *properties) {
    if (properties->location.type != cudaMemLocationTypeDevice) {
        return pc_stand_in_lack("pools of host memory");
    }
    return cudaDeviceGetDefaultMemPool(handle, properties->location.id);
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t handle) {
    return handle == (cudaMemPool_t)&pool ? cudaSuccess : pc_stand_in_keep(cudaErrorInvalidValue);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t handle, size_t bytes) {
    (void)handle;
    (void)bytes;
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute, void *value) {
    (void)handle;
    if (attribute == cudaMemPoolAttrReleaseThreshold) {
        pool.release_threshold = *(const uint64_t *)value;
    }
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute, void *value) {
    (void)handle;
    if (attribute != cudaMemPoolAttrReleaseThreshold) {
        return pc_stand_in_lack("a pool's attributes, other than its release threshold");
    }
    *(uint64_t *)value = pool.release_threshold;
    return cudaSuccess;
}
