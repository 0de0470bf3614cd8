/* What a launcher may ask about the device, or set. A subject sees only the device that it runs on. */
#include "stand_in.h"

#include <stdio.h>

enum {
    KIB = 1024,
    CLOCK_KHZ = 1000000,
    LIMITS = cudaLimitPersistingL2CacheSize + 1,
};

static struct {
    unsigned flags;
    enum cudaFuncCache cache;
    size_t limits[LIMITS];
} settings = {.limits = {[cudaLimitStackSize] = KIB,
                         [cudaLimitPrintfFifoSize] = 1 << 20,
                         [cudaLimitMallocHeapSize] = 8 << 20,
                         [cudaLimitDevRuntimePendingLaunchCount] = PC_SIM_MOST_PENDING_LAUNCHES,
                         [cudaLimitMaxL2FetchGranularity] = 64}};

static size_t multiprocessor_shared_kib(uint32_t architecture) {
    switch (architecture) {
    case 70:
        return 96;
    case 75:
        return 64;
    case 80:
    case 87:
        return 164;
    default:
        return architecture >= 90 && architecture < 120 ? 228 : 100;
    }
}

struct cudaDeviceProp pc_stand_in_device(void) {
    const uint32_t architecture = pc_stand_in_architecture;
    const size_t shared_bytes = multiprocessor_shared_kib(architecture) * KIB;
    const size_t reserved_bytes = architecture >= 80 ? KIB : 0;
    return (struct cudaDeviceProp) {
        .name = "sim", .major = (int)architecture / 10, .minor = (int)architecture % 10, .warpSize = 32,
        .multiProcessorCount = PC_SIM_MULTIPROCESSORS,
        .maxBlocksPerMultiProcessor = PC_SIM_MULTIPROCESSOR_BLOCKS,
        .maxThreadsPerMultiProcessor = PC_SIM_MULTIPROCESSOR_THREADS,
        .maxThreadsPerBlock = PC_SIM_MOST_THREADS,
        .maxThreadsDim = {PC_SIM_MOST_THREADS, PC_SIM_MOST_THREADS, 64},
        .maxGridSize = {INT32_MAX, UINT16_MAX, UINT16_MAX}, .regsPerBlock = 64 * KIB,
        .regsPerMultiprocessor = 64 * KIB, .sharedMemPerBlock = (size_t)48 * KIB,
        .sharedMemPerBlockOptin = shared_bytes - reserved_bytes, .sharedMemPerMultiprocessor = shared_bytes,
        .reservedSharedMemPerBlock = reserved_bytes, .totalGlobalMem = PC_SIM_MEMORY_BYTES,
        .totalConstMem = (size_t)64 * KIB, .memPitch = INT32_MAX, .textureAlignment = 512,
        .memoryBusWidth = 64, .l2CacheSize = KIB * KIB, .asyncEngineCount = 1, .concurrentKernels = 1,
        .cooperativeLaunch = 1, .canMapHostMemory = 1, .canUseHostPointerForRegisteredMem = 1,
        .hostRegisterSupported = 1, .unifiedAddressing = 1, .managedMemory = 1, .concurrentManagedAccess = 1,
        .memoryPoolsSupported = 1, .streamPrioritiesSupported = 1,
#if CUDART_VERSION < 13000
        .clockRate = CLOCK_KHZ, .memoryClockRate = CLOCK_KHZ, .deviceOverlap = 1,
#endif
    };
}

static cudaError_t check_device(int device) {
    return device == 0 ? cudaSuccess : pc_stand_in_keep(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    *properties = pc_stand_in_device();
    return check_device(device);
}

/* The attributes that are not listed are features that sim lacks, and are 0. */
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    const struct cudaDeviceProp has = pc_stand_in_device();
    const int values[cudaDevAttrMax] = {
        [cudaDevAttrComputeCapabilityMajor] = has.major,
        [cudaDevAttrComputeCapabilityMinor] = has.minor,
        [cudaDevAttrWarpSize] = has.warpSize,
        [cudaDevAttrMultiProcessorCount] = has.multiProcessorCount,
        [cudaDevAttrMaxBlocksPerMultiprocessor] = has.maxBlocksPerMultiProcessor,
        [cudaDevAttrMaxThreadsPerMultiProcessor] = has.maxThreadsPerMultiProcessor,
        [cudaDevAttrMaxThreadsPerBlock] = has.maxThreadsPerBlock,
        [cudaDevAttrMaxBlockDimX] = has.maxThreadsDim[0],
        [cudaDevAttrMaxBlockDimY] = has.maxThreadsDim[1],
        [cudaDevAttrMaxBlockDimZ] = has.maxThreadsDim[2],
        [cudaDevAttrMaxGridDimX] = has.maxGridSize[0],
        [cudaDevAttrMaxGridDimY] = has.maxGridSize[1],
        [cudaDevAttrMaxGridDimZ] = has.maxGridSize[2],
        [cudaDevAttrMaxRegistersPerBlock] = has.regsPerBlock,
        [cudaDevAttrMaxRegistersPerMultiprocessor] = has.regsPerMultiprocessor,
        [cudaDevAttrMaxSharedMemoryPerBlock] = (int)has.sharedMemPerBlock,
        [cudaDevAttrMaxSharedMemoryPerBlockOptin] = (int)has.sharedMemPerBlockOptin,
        [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = (int)has.sharedMemPerMultiprocessor,
        [cudaDevAttrReservedSharedMemoryPerBlock] = (int)has.reservedSharedMemPerBlock,
        [cudaDevAttrTotalConstantMemory] = (int)has.totalConstMem,
        [cudaDevAttrMaxPitch] = (int)has.memPitch,
        [cudaDevAttrTextureAlignment] = (int)has.textureAlignment,
        [cudaDevAttrGlobalMemoryBusWidth] = has.memoryBusWidth,
        [cudaDevAttrL2CacheSize] = has.l2CacheSize,
        [cudaDevAttrClockRate] = CLOCK_KHZ,
        [cudaDevAttrMemoryClockRate] = CLOCK_KHZ,
        [cudaDevAttrGpuOverlap] = 1,
        [cudaDevAttrAsyncEngineCount] = has.asyncEngineCount,
        [cudaDevAttrConcurrentKernels] = has.concurrentKernels,
        [cudaDevAttrCooperativeLaunch] = has.cooperativeLaunch,
        [cudaDevAttrCanMapHostMemory] = has.canMapHostMemory,
        [cudaDevAttrCanUseHostPointerForRegisteredMem] = has.canUseHostPointerForRegisteredMem,
        [cudaDevAttrHostRegisterSupported] = has.hostRegisterSupported,
        [cudaDevAttrUnifiedAddressing] = has.unifiedAddressing,
        [cudaDevAttrManagedMemory] = has.managedMemory,
        [cudaDevAttrConcurrentManagedAccess] = has.concurrentManagedAccess,
        [cudaDevAttrMemoryPoolsSupported] = has.memoryPoolsSupported,
        [cudaDevAttrStreamPrioritiesSupported] = has.streamPrioritiesSupported,
    };
    if (attribute < cudaDevAttrMaxThreadsPerBlock || attribute >= cudaDevAttrMax) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    *value = values[attribute];
    return check_device(device);
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return check_device(device);
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int bytes, int device) {
    (void)snprintf(text, bytes < 0 ? 0 : (size_t)bytes, "0000:00:00.0");
    return check_device(device);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    *can = 0;
    return check_device(device | peer);
}

cudaError_t cudaDriverGetVersion(int *version) {
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    return (cudaError_t)pc_sim_synchronise_device();
}

/* Error handlers call it before they exit. */
cudaError_t cudaDeviceReset(void) {
    return cudaDeviceSynchronize();
}

/* Settings are kept, and change nothing. */

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    settings.flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    *flags = settings.flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cache) {
    settings.cache = cache;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *cache) {
    *cache = settings.cache;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks) {
    (void)banks;
    return cudaSuccess;
}

/* From sm_90 on, a kernel cannot wait for its children. */
static bool has_limit(enum cudaLimit limit) {
    return (unsigned)limit < LIMITS &&
           (limit != cudaLimitDevRuntimeSyncDepth || pc_stand_in_architecture < 90);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    if (!has_limit(limit)) {
        return pc_stand_in_keep(cudaErrorUnsupportedLimit);
    }
    settings.limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    if (!has_limit(limit)) {
        return pc_stand_in_keep(cudaErrorUnsupportedLimit);
    }
    *value = settings.limits[limit];
    return cudaSuccess;
}
