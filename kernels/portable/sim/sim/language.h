// The keywords, built-in variables and launches that CUDA and HIP add to C++.
#pragma once

#include "executor.h"
#include "hip_target.h"
#include "streams.h"

// These use some of the names below as attributes, so they must come first.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <type_traits>

#define __host__
#define __device__
#define __global__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __forceinline__ inline __attribute__((always_inline))
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))

// Inlined, so that a report can name the caller's line.
#define PC_SIM_INLINE inline __attribute__((always_inline))

#ifdef __clang__

// With -femulated-tls, each variable asks __emutls_get_address for its address, and the executor answers
// block by block. A variable that is `used` is neither split nor folded away.
#define __shared__ thread_local __attribute__((used))

#else

// This model makes each variable ask __tls_get_addr for its address, and the executor answers block by block.
#define __shared__ thread_local __attribute__((tls_model("global-dynamic")))

// gcc expands a built-in copy of constant size after it has instrumented the code, unless one load and one
// store can do it. The other sizes must stay calls, which the executor sees.
#define PC_SIM_IS_ONE_ACCESS(bytes)                                                                          \
    (__builtin_constant_p(bytes) && (bytes) <= 8 && ((bytes) & ((bytes)-1)) == 0)

PC_SIM_INLINE void *pc_sim_memcpy(void *to, const void *from, size_t bytes) {
    return PC_SIM_IS_ONE_ACCESS(bytes) ? __builtin_memcpy(to, from, bytes) : memcpy(to, from, bytes);
}

#define __builtin_memcpy pc_sim_memcpy
#define __builtin_memmove memmove
#define __builtin_memset memset

#endif

struct dim3 {
    uint32_t x, y, z;

    constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1)
        : x(width), y(height), z(depth) {
    }
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {
    }
    constexpr operator uint3() const {
        return {x, y, z};
    }
};

static constexpr const uint3 &threadIdx = pc_sim_here.thread;
static constexpr const uint3 &blockIdx = pc_sim_here.block;
static constexpr const uint3 &blockDim = pc_sim_here.block_size;
static constexpr const uint3 &gridDim = pc_sim_here.grid_size;

#if PC_SIM_POSED_HIP >= 700
// From ROCm 7 it is not a constant expression.
static const struct { int lanes; } pc_sim_wave_shape = {PC_SIM_WAVE_SIZE};
static constexpr const int &warpSize = pc_sim_wave_shape.lanes;
#else
static constexpr int warpSize = PC_SIM_WAVE_SIZE;
#endif

namespace pc_sim {

// Whether the GPU that sim poses as is AMD's.
#if defined(PC_SIM_AS_HIP) || PC_SIM_WAVE_SIZE == 64
[[maybe_unused]] constexpr bool on_amd = true;
#else
[[maybe_unused]] constexpr bool on_amd = false;
#endif

template <class T>
struct identity {
    using type = T;
};

// Keeps a parameter out of template deduction, so that its argument converts as it would for an overload.
template <class T>
using same = typename identity<T>::type;

template <class T>
PC_SIM_INLINE uint64_t to_bits(T value) {
    static_assert(sizeof(T) <= sizeof(uint64_t), "wave operations and atomics take at most 8 bytes");
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return bits;
}

template <class T>
PC_SIM_INLINE T from_bits(uint64_t bits) {
    T value;
    __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

template <class Call>
void run(const void *call) {
    (*static_cast<const Call *>(call))();
}

template <class Kernel, class... Arguments>
void launch_call(Kernel kernel, dim3 grid, dim3 block, size_t shared_bytes, pc_sim_stream *stream,
                 Arguments... arguments) {
    const auto call = [=]() __attribute__((no_sanitize("thread"))) {
        kernel(arguments...);
    };
    using call_type = decltype(call);
    static_assert(alignof(call_type) <= PC_SIM_ARGUMENT_ALIGNMENT);
    const pc_sim_kernel launched = {run<call_type>, &call,        sizeof call,     grid,
                                    block,          shared_bytes, PC_SIM_WAVE_SIZE};
    (void)pc_sim_enqueue_kernel(&launched, stream);
}

} // namespace pc_sim

// kernel<<<grid, block, shared_bytes, stream>>>(arguments...), from the host or from a kernel.
template <class... Parameters, class... Arguments>
void pc_sim_launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, size_t shared_bytes,
                   pc_sim_stream *stream, Arguments &&...arguments) {
    pc_sim::launch_call<decltype(kernel), Parameters...>(kernel, grid, block, shared_bytes, stream,
                                                         arguments...);
}
