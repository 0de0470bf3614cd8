// Wide accesses, cache hints, and more shared memory than a kernel may declare.
#pragma once

#include "portable/types.h"

namespace pc {

// Neighbouring items that one instruction loads or stores.
template <class T, uint32_t Count>
struct alignas(Count * sizeof(T)) packet {
    T items[Count];
};

constexpr uint32_t widest_packet = 16; // bytes

// Asks for the bytes to be brought into the device's cache. One thread of a block is enough.
__device__ inline void prefetch([[maybe_unused]] const void *memory, [[maybe_unused]] uint32_t bytes) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    // The instruction takes whole, aligned units of 16 bytes.
    const uint64_t begin = (__cvta_generic_to_global(memory) + 15) / 16 * 16;
    const uint64_t end = (__cvta_generic_to_global(memory) + bytes) / 16 * 16;
    if (begin < end) {
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;"
                     :
                     : "l"(begin), "r"(static_cast<uint32_t>(end - begin)));
    }
#endif
}

// The shared memory that a block can count on, declared and dynamic together. NVIDIA's devices have had 99
// KiB since compute capability 8.0; the list of targets starts with the lowest.
#if defined(PC_BACKEND_CUDA) && defined(__CUDA_ARCH_LIST__)
constexpr uint32_t cuda_targets[] = {__CUDA_ARCH_LIST__};
constexpr uint32_t most_shared_bytes = (cuda_targets[0] >= 800 ? 99 : 64) * 1024;
#else
constexpr uint32_t most_shared_bytes = 64 * 1024;
#endif

// The block's dynamic shared memory.
template <class T>
__device__ T &dynamic_shared() {
    extern __shared__ u128 pc_dynamic_shared[];
    return *reinterpret_cast<T *>(pc_dynamic_shared);
}

// As `launch`, for a kernel whose shared memory may come to more than 48 KiB.
template <class... Parameters, class... Arguments>
const char *launch_large(void (*kernel)(Parameters...), launch_shape shape, stream_t stream,
                         Arguments... arguments) {
#if defined(__NVCC__)
    const cudaError_t status = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                                    static_cast<int>(shape.shared_bytes));
    if (status != cudaSuccess) {
        return cudaGetErrorString(status);
    }
#endif
    return launch(kernel, shape, stream, arguments...);
}

} // namespace pc
