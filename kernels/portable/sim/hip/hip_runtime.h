// HIP's names, on sim. What is missing here is not supported.
#pragma once

#ifndef __cplusplus
#error "sim's runtime is C++: make these calls from a .hip or .cpp file, or leave sim out of BACKENDS"
#endif

#include "../sim/arithmetic.h"
#include "../sim/device.h"
#include "../sim/synchronise.h"
#include "../sim/vector.h"
#include "../sim/wave.h"

#define PC_SIM_API(name) hip##name
#include "../sim/runtime.h"
#undef PC_SIM_API

#define HIP_VERSION_MAJOR 5
#define HIP_VERSION_MINOR 2
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000)
#define __AMDGCN_WAVEFRONT_SIZE PC_SIM_WAVE_SIZE

// These turn off rocPRIM's AMD assembly, in favour of its plain shuffles, loads and stores.
#define ROCPRIM_DISABLE_DPP
#define ROCPRIM_DETAIL_USE_DPP false
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#ifdef PC_SIM_TRANSLATED
// clang-format off
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__)
// clang-format on
#else
// The call inside lets the arguments choose among a kernel's overloads and template parameters.
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)                                   \
    pc_sim::launch_call([](const auto &...pc_sim_arguments) { kernel(pc_sim_arguments...); }, grid, block,   \
                        shared_bytes, stream, ##__VA_ARGS__)
#endif

constexpr hipError_t hipErrorOutOfMemory = PC_SIM_OUT_OF_MEMORY;

constexpr unsigned hipHostMallocDefault = hipHostAllocDefault;
constexpr unsigned hipHostMallocPortable = hipHostAllocPortable;
constexpr unsigned hipHostMallocMapped = hipHostAllocMapped;

using hipDeviceProp_t = pc_sim::device_properties;
using hipDeviceAttribute_t = pc_sim::device_attribute;

#define PC_SIM_NAME(cuda_name, hip_name, property)                                                           \
    constexpr hipDeviceAttribute_t hipDeviceAttribute##hip_name = pc_sim::attribute_##cuda_name;
PC_SIM_DEVICE_ATTRIBUTES(PC_SIM_NAME)
#undef PC_SIM_NAME

template <class T>
hipError_t hipHostMalloc(T **memory, size_t bytes, unsigned flags = hipHostMallocDefault) {
    return hipHostAlloc(memory, bytes, flags);
}

inline hipError_t hipHostFree(void *memory) {
    return hipFreeHost(memory);
}

PC_SIM_INLINE hipError_t hipMemcpyWithStream(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                                             hipStream_t stream) {
    const hipError_t status = hipMemcpyAsync(to, from, bytes, kind, stream);
    return status != hipSuccess ? status : hipStreamSynchronize(stream);
}

// HIP's vectors have arithmetic.
#define PC_SIM_OPERATOR(op)                                                                                  \
    template <class Vector, class = std::enable_if_t<pc_sim::is_vector<Vector>>>                             \
    PC_SIM_INLINE Vector operator op(Vector a, Vector b) {                                                   \
        for (size_t part = 0; part < sizeof a / sizeof a.x; part++) {                                        \
            (&a.x)[part] op## = (&b.x)[part];                                                                \
        }                                                                                                    \
        return a;                                                                                            \
    }                                                                                                        \
    template <class Vector, class = std::enable_if_t<pc_sim::is_vector<Vector>>>                             \
    PC_SIM_INLINE Vector &operator op##=(Vector &a, Vector b) {                                              \
        return a = a op b;                                                                                   \
    }

PC_SIM_OPERATOR(+)
PC_SIM_OPERATOR(-)
PC_SIM_OPERATOR(*)
PC_SIM_OPERATOR(/)

#undef PC_SIM_OPERATOR

// AMD's lanes run in lockstep, so these have no mask.

namespace pc_sim {

template <class T>
PC_SIM_INLINE T shuffle(T value, uint32_t source) {
    return from_bits<T>(pc_sim_wave_converged(PC_SIM_SHUFFLE, to_bits(value), source));
}

} // namespace pc_sim

template <class T>
PC_SIM_INLINE T __shfl(T value, int source, int width = warpSize) {
    return pc_sim::shuffle(value, pc_sim::lane_at(source, width));
}

template <class T>
PC_SIM_INLINE T __shfl_up(T value, unsigned delta, int width = warpSize) {
    return pc_sim::shuffle(value, pc_sim::lane_below(delta, width));
}

template <class T>
PC_SIM_INLINE T __shfl_down(T value, unsigned delta, int width = warpSize) {
    return pc_sim::shuffle(value, pc_sim::lane_above(delta, width));
}

template <class T>
PC_SIM_INLINE T __shfl_xor(T value, int flip, int width = warpSize) {
    return pc_sim::shuffle(value, pc_sim::lane_across(flip, width));
}

PC_SIM_INLINE unsigned long long __ballot(int predicate) {
    return pc_sim_wave_converged(PC_SIM_BALLOT, predicate != 0, 0);
}

PC_SIM_INLINE int __any(int predicate) {
    return __ballot(predicate) != 0;
}

PC_SIM_INLINE int __all(int predicate) {
    return __ballot(!predicate) == 0;
}

PC_SIM_INLINE void __builtin_amdgcn_wave_barrier() {
    pc_sim_wave_converged(PC_SIM_WAVE_BARRIER, 0, 0);
}

extern "C" PC_SIM_INLINE void __builtin_amdgcn_s_sleep(int) {
    pc_sim_sleep();
}

// rocPRIM names these in templates that it does not use here.
__attribute__((error("sim has no DPP moves"))) int __builtin_amdgcn_mov_dpp(int, int, int, int, bool);
__attribute__((error("sim has no swizzles"))) int __builtin_amdgcn_ds_swizzle(int, int);

PC_SIM_INLINE unsigned __lane_id() {
    return pc_sim_here.lane;
}

// They add to `count` the lanes of one half of a mask that lie below the caller's.

inline unsigned __mbcnt_lo(unsigned lanes, unsigned count) {
    return count + __popcll(lanes & ((uint64_t{1} << __lane_id()) - 1));
}

inline unsigned __mbcnt_hi(unsigned lanes, unsigned count) {
    return count + __popcll(uint64_t{lanes} << 32 & ((uint64_t{1} << __lane_id()) - 1));
}
