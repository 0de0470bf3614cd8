// nvcc puts this in front of each file whose PTX sim runs. A copy then tells sim how large the compiler knows
// its host array to be.
#pragma once

#ifndef __CUDA_ARCH__

#include <cuda_runtime.h>

extern "C" __attribute__((visibility("default"))) void
pc_sim_bound_next_copy(const void *to, size_t to_bytes, const void *from, size_t from_bytes);

// nvcc reads device code in the host's pass too, and a kernel may call cudaMemcpyAsync.
#pragma nv_exec_check_disable
template <class Address>
__host__ __device__ __forceinline__ void pc_sim_bound(Address to, Address from) {
    pc_sim_bound_next_copy(to, __builtin_dynamic_object_size(to, 0), from,
                           __builtin_dynamic_object_size(from, 0));
}

__host__ __device__ __forceinline__ cudaError_t pc_sim_memcpy_async(void *to, const void *from, size_t bytes,
                                                                    cudaMemcpyKind kind,
                                                                    cudaStream_t stream = nullptr) {
    pc_sim_bound<const void *>(to, from);
    return cudaMemcpyAsync(to, from, bytes, kind, stream);
}

__forceinline__ cudaError_t pc_sim_memcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    pc_sim_bound<const void *>(to, from);
    return cudaMemcpy(to, from, bytes, kind);
}

template <class Symbol>
__forceinline__ cudaError_t pc_sim_to_symbol_async(const Symbol &symbol, const void *from, size_t bytes,
                                                   size_t offset = 0,
                                                   cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                   cudaStream_t stream = nullptr) {
    pc_sim_bound<const void *>(nullptr, from);
    return cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, stream);
}

template <class Symbol>
__forceinline__ cudaError_t pc_sim_to_symbol(const Symbol &symbol, const void *from, size_t bytes,
                                             size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    pc_sim_bound<const void *>(nullptr, from);
    return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind);
}

template <class Symbol>
__forceinline__ cudaError_t pc_sim_from_symbol_async(void *to, const Symbol &symbol, size_t bytes,
                                                     size_t offset = 0,
                                                     cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                     cudaStream_t stream = nullptr) {
    pc_sim_bound<const void *>(to, nullptr);
    return cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, stream);
}

template <class Symbol>
__forceinline__ cudaError_t pc_sim_from_symbol(void *to, const Symbol &symbol, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    pc_sim_bound<const void *>(to, nullptr);
    return cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}

// With a default stream for each thread, these names are macros already.
#undef cudaMemcpyAsync
#undef cudaMemcpy
#undef cudaMemcpyToSymbolAsync
#undef cudaMemcpyToSymbol
#undef cudaMemcpyFromSymbolAsync
#undef cudaMemcpyFromSymbol
#define cudaMemcpyAsync pc_sim_memcpy_async
#define cudaMemcpy pc_sim_memcpy
#define cudaMemcpyToSymbolAsync pc_sim_to_symbol_async
#define cudaMemcpyToSymbol pc_sim_to_symbol
#define cudaMemcpyFromSymbolAsync pc_sim_from_symbol_async
#define cudaMemcpyFromSymbol pc_sim_from_symbol

#endif
