// What sim tells a launcher about its device.
#pragma once

#include "language.h"

// The version of NVIDIA's GPUs that sim poses as, in the form of __CUDA_ARCH__.
#ifndef PC_SIM_CUDA_ARCH
#define PC_SIM_CUDA_ARCH 800
#endif

namespace pc_sim {

struct device_properties {
    char name[256] = "sim";
    char gcnArchName[256] = "";
    int major = PC_SIM_CUDA_ARCH / 100;
    int minor = PC_SIM_CUDA_ARCH / 10 % 10;
    int warpSize = PC_SIM_WAVE_SIZE;
    int maxThreadsPerBlock = PC_SIM_MOST_THREADS;
    int maxThreadsDim[3] = {PC_SIM_MOST_THREADS, PC_SIM_MOST_THREADS, 64};
    int maxGridSize[3] = {INT32_MAX, UINT16_MAX, UINT16_MAX};
    // More than one, so that a grid which is sized to the device has blocks that can race.
    int multiProcessorCount = PC_SIM_MULTIPROCESSORS;
    int maxThreadsPerMultiProcessor = PC_SIM_MOST_THREADS;
    int regsPerBlock = 1 << 16;
    size_t totalGlobalMem = PC_SIM_MEMORY_BYTES;
    size_t totalConstMem = 1 << 16;
#ifdef PC_SIM_AS_HIP
    size_t sharedMemPerBlock = 64 << 10;
#else
    size_t sharedMemPerBlock = 48 << 10;
#endif
    size_t sharedMemPerBlockOptin = PC_SIM_MOST_SHARED_BYTES;
    size_t sharedMemPerMultiprocessor = PC_SIM_MOST_SHARED_BYTES;
    int l2CacheSize = 1 << 20;
    int clockRate = 1000000;
    int memoryClockRate = 1000000;
    int memoryBusWidth = 64;
    int computeMode = 0;
    int integrated = 0;
    int canMapHostMemory = 1;
    int unifiedAddressing = 1;
    int managedMemory = 1;
    int concurrentKernels = 0;
    int cooperativeLaunch = 1;
    // Constants, so that rocPRIM's kernels for a faulty chip are not compiled.
    static constexpr int gcnArch = 0;
    static constexpr int asicRevision = 0;
};

// Each attribute's name in CUDA and in HIP, and the property that it gives.
#define PC_SIM_DEVICE_ATTRIBUTES(X)                                                                          \
    X(MaxThreadsPerBlock, MaxThreadsPerBlock, maxThreadsPerBlock)                                            \
    X(MaxBlockDimX, MaxBlockDimX, maxThreadsDim[0])                                                          \
    X(MaxBlockDimY, MaxBlockDimY, maxThreadsDim[1])                                                          \
    X(MaxBlockDimZ, MaxBlockDimZ, maxThreadsDim[2])                                                          \
    X(MaxGridDimX, MaxGridDimX, maxGridSize[0])                                                              \
    X(MaxGridDimY, MaxGridDimY, maxGridSize[1])                                                              \
    X(MaxGridDimZ, MaxGridDimZ, maxGridSize[2])                                                              \
    X(MaxSharedMemoryPerBlock, MaxSharedMemoryPerBlock, sharedMemPerBlock)                                   \
    X(MaxSharedMemoryPerBlockOptin, SharedMemPerBlockOptin, sharedMemPerBlockOptin)                          \
    X(MaxSharedMemoryPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor)        \
    X(TotalConstantMemory, TotalConstantMemory, totalConstMem)                                               \
    X(MaxRegistersPerBlock, MaxRegistersPerBlock, regsPerBlock)                                              \
    X(WarpSize, WarpSize, warpSize)                                                                          \
    X(MultiProcessorCount, MultiprocessorCount, multiProcessorCount)                                         \
    X(MaxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)                 \
    X(ComputeCapabilityMajor, ComputeCapabilityMajor, major)                                                 \
    X(ComputeCapabilityMinor, ComputeCapabilityMinor, minor)                                                 \
    X(ComputeMode, ComputeMode, computeMode)                                                                 \
    X(ClockRate, ClockRate, clockRate)                                                                       \
    X(MemoryClockRate, MemoryClockRate, memoryClockRate)                                                     \
    X(GlobalMemoryBusWidth, MemoryBusWidth, memoryBusWidth)                                                  \
    X(L2CacheSize, L2CacheSize, l2CacheSize)                                                                 \
    X(Integrated, Integrated, integrated)                                                                    \
    X(ManagedMemory, ManagedMemory, managedMemory)                                                           \
    X(CooperativeLaunch, CooperativeLaunch, cooperativeLaunch)

enum device_attribute {
#define PC_SIM_NAME(cuda, hip, property) attribute_##cuda,
    PC_SIM_DEVICE_ATTRIBUTES(PC_SIM_NAME)
#undef PC_SIM_NAME
};

// In translated.h.
template <class Kernel>
void allow_shared(Kernel kernel, size_t dynamic_bytes);

// A subject sees only the device that it runs on.
inline pc_sim_status check_device(int device) {
    return pc_sim_keep(device == 0 ? PC_SIM_SUCCESS : PC_SIM_INVALID_DEVICE);
}

inline int value_of(device_attribute attribute) {
    const device_properties properties;
#define PC_SIM_VALUE(cuda, hip, property) static_cast<int>(properties.property),
    const int values[] = {PC_SIM_DEVICE_ATTRIBUTES(PC_SIM_VALUE)};
#undef PC_SIM_VALUE
    return values[attribute];
}

// The runtimes take a variable itself, or its address as a `const void *`.
template <class T>
const void *address_of(const T &variable) {
    if constexpr (std::is_same_v<T, const void *>) {
        return variable;
    } else {
        return const_cast<const void *>(static_cast<const volatile void *>(&variable));
    }
}

template <class T>
pc_sim_status find_in_variable(void **address, const T &variable, size_t offset, size_t bytes) {
    size_t size = 0;
    const pc_sim_status status = pc_sim_find_variable(address_of(variable), &size);
    if (status != PC_SIM_SUCCESS) {
        return status;
    }
    *address = static_cast<char *>(const_cast<void *>(address_of(variable))) + offset;
    return pc_sim_keep(offset <= size && bytes <= size - offset ? PC_SIM_SUCCESS : PC_SIM_INVALID_VALUE);
}

PC_SIM_INLINE pc_sim_status copy(void *to, const void *from, size_t bytes, pc_sim_stream *stream,
                                 bool blocking) {
    pc_sim_bound_next_copy(to, __builtin_dynamic_object_size(to, 0), from,
                           __builtin_dynamic_object_size(from, 0));
    const pc_sim_status status = pc_sim_copy_memory(to, from, bytes, stream, blocking, nullptr);
#ifdef PC_SIM_AS_HIP
    // Unlike CUDA's, HIP's blocking copies promise that the bytes have arrived.
    if (blocking && status == PC_SIM_SUCCESS) {
        return pc_sim_synchronise_stream(stream);
    }
#endif
    return status;
}

PC_SIM_INLINE pc_sim_status copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                      size_t row_bytes, size_t rows, pc_sim_stream *stream, bool blocking) {
    const bool fits = row_bytes <= to_pitch && row_bytes <= from_pitch;
    pc_sim_status status = pc_sim_keep(fits ? PC_SIM_SUCCESS : PC_SIM_INVALID_VALUE);
    for (size_t row = 0; row < rows && status == PC_SIM_SUCCESS; row++) {
        status = copy(static_cast<char *>(to) + row * to_pitch,
                      static_cast<const char *>(from) + row * from_pitch, row_bytes, stream, blocking);
    }
    return status;
}

} // namespace pc_sim
