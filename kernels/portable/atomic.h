// Atomics on fixed-width integers, across the whole device. They are relaxed unless their name says
// otherwise.
#pragma once

#include "portable/platform.h"

#include <type_traits>

namespace pc {

// The runtimes overload their atomics on `unsigned long long`, which is not uint64_t.
template <class T>
__device__ auto *atomic_word(T *address) {
    static_assert(std::is_same_v<T, uint32_t> || std::is_same_v<T, uint64_t>);
    return reinterpret_cast<std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned int> *>(address);
}

// These four return what was there before.
template <class T>
__device__ T atomic_add(T *address, std::common_type_t<T> value) {
    return atomicAdd(atomic_word(address), value);
}

template <class T>
__device__ T atomic_min(T *address, std::common_type_t<T> value) {
    return atomicMin(atomic_word(address), value);
}

template <class T>
__device__ T atomic_max(T *address, std::common_type_t<T> value) {
    return atomicMax(atomic_word(address), value);
}

template <class T>
__device__ T atomic_compare_swap(T *address, std::common_type_t<T> expected, std::common_type_t<T> value) {
    return atomicCAS(atomic_word(address), expected, value);
}

#if defined(__NVCC__)

__device__ inline uint32_t load_relaxed(const uint32_t *address) {
    uint32_t value;
    asm volatile("ld.relaxed.gpu.u32 %0, [%1];" : "=r"(value) : "l"(address) : "memory");
    return value;
}

__device__ inline uint64_t load_relaxed(const uint64_t *address) {
    uint64_t value;
    asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(value) : "l"(address) : "memory");
    return value;
}

__device__ inline void store_relaxed(uint32_t *address, uint32_t value) {
    asm volatile("st.relaxed.gpu.u32 [%0], %1;" : : "l"(address), "r"(value) : "memory");
}

__device__ inline void store_relaxed(uint64_t *address, uint64_t value) {
    asm volatile("st.relaxed.gpu.u64 [%0], %1;" : : "l"(address), "l"(value) : "memory");
}

__device__ inline uint32_t load_acquire(const uint32_t *address) {
    uint32_t value;
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(address) : "memory");
    return value;
}

__device__ inline void store_release(uint32_t *address, uint32_t value) {
    asm volatile("st.release.gpu.u32 [%0], %1;" : : "l"(address), "r"(value) : "memory");
}

#else

template <class T>
__device__ T load_relaxed(const T *address) {
    return __atomic_load_n(address, __ATOMIC_RELAXED);
}

template <class T>
__device__ void store_relaxed(T *address, std::common_type_t<T> value) {
    __atomic_store_n(address, value, __ATOMIC_RELAXED);
}

__device__ inline uint32_t load_acquire(const uint32_t *address) {
    return __atomic_load_n(address, __ATOMIC_ACQUIRE);
}

__device__ inline void store_release(uint32_t *address, uint32_t value) {
    __atomic_store_n(address, value, __ATOMIC_RELEASE);
}

#endif

// For the body of a loop that waits for another block.
__device__ inline void back_off() {
#if defined(PC_BACKEND_HIP) && !defined(__HIP_PLATFORM_NVIDIA__)
    __builtin_amdgcn_s_sleep(1);
#else
    __nanosleep(32);
#endif
}

} // namespace pc
