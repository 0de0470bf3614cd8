// HIP's names, on sim. What is missing here is not supported.
#pragma once

#ifndef __cplusplus
#error "sim's runtime is C++: make these calls from a .hip or .cpp file, or leave sim out of BACKENDS"
#endif

#include "../sim/amd_builtins.h"
#include "../sim/arithmetic.h"
#include "../sim/device.h"
#include "../sim/synchronise.h"
#include "../sim/vector.h"
#include "../sim/wave.h"

#define PC_SIM_API(name) hip##name
#include "../sim/runtime.h"
#undef PC_SIM_API

#include "../sim/hip_errors.h"
#include "../sim/hip_textures.h"

#include <assert.h>

// ROCm's libraries count on the real header for these.
#ifdef PC_SIM_WITH_ROCPRIM
#include <algorithm>
#include <chrono>
#include <functional>
#include <tuple>
#endif

#define HIP_VERSION_MAJOR (PC_SIM_POSED_HIP / 100)
#define HIP_VERSION_MINOR (PC_SIM_POSED_HIP % 100)
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000)

#if PC_SIM_POSED_HIP < 700
#define __AMDGCN_WAVEFRONT_SIZE PC_SIM_WAVE_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ PC_SIM_WAVE_SIZE
#endif

// rocThrust looks for the guard of the real header.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#define __hip_assert(condition) assert(condition)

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

// Programs pass it for the null stream too.
#define hipStreamDefault 0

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

constexpr unsigned hipHostMallocDefault = hipHostAllocDefault;
constexpr unsigned hipHostMallocPortable = hipHostAllocPortable;
constexpr unsigned hipHostMallocMapped = hipHostAllocMapped;

using hipDevice_t = int;
using hipDeviceProp_t = pc_sim::device_properties;

enum hipDeviceAttribute_t {
#define PC_SIM_NAME(cuda_name, hip_name, property) hipDeviceAttribute##hip_name,
    PC_SIM_DEVICE_ATTRIBUTES(PC_SIM_NAME)
#undef PC_SIM_NAME
};

enum hipSharedMemConfig {
    hipSharedMemBankSizeDefault,
    hipSharedMemBankSizeFourByte,
    hipSharedMemBankSizeEightByte,
};

inline int hipGetStreamDeviceId(hipStream_t) {
    return 0;
}

inline hipError_t hipStreamGetDevice(hipStream_t, hipDevice_t *device) {
    return hipGetDevice(device);
}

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

// The vector of any element. Unlike HIP's, it is not the same type as int4 and its kin.
template <class T, unsigned Parts>
struct HIP_vector_type;

template <class T>
struct HIP_vector_type<T, 1> {
    T x;
};

template <class T>
struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
    T x, y;
};

template <class T>
struct HIP_vector_type<T, 3> {
    T x, y, z;
};

template <class T>
struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> {
    T x, y, z, w;
};

template <class T, unsigned Parts>
inline constexpr bool pc_sim::is_vector<HIP_vector_type<T, Parts>> = true;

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

// Bit fields. An offset and a width are taken modulo the type's width.

#define PC_SIM_BIT_FIELDS(bits)                                                                              \
    inline uint##bits##_t __bitextract_u##bits(uint##bits##_t from, unsigned offset, unsigned width) {       \
        return from >> offset % bits & ((uint##bits##_t{1} << width % bits) - 1);                            \
    }                                                                                                        \
    inline uint##bits##_t __bitinsert_u##bits(uint##bits##_t into, uint##bits##_t field, unsigned offset,    \
                                              unsigned width) {                                              \
        const uint##bits##_t mask = ((uint##bits##_t{1} << width % bits) - 1) << offset % bits;              \
        return (into & ~mask) | (field << offset % bits & mask);                                             \
    }

PC_SIM_BIT_FIELDS(32)
PC_SIM_BIT_FIELDS(64)

#undef PC_SIM_BIT_FIELDS

// AMD's lanes run in lockstep, so these have no mask.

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
    return __builtin_amdgcn_ballot_w64(predicate != 0);
}

PC_SIM_INLINE unsigned long long __ballot64(int predicate) {
    return __ballot(predicate);
}

PC_SIM_INLINE int __any(int predicate) {
    return __ballot(predicate) != 0;
}

PC_SIM_INLINE int __all(int predicate) {
    return __ballot(!predicate) == 0;
}

PC_SIM_INLINE unsigned __lane_id() {
    return pc_sim_here.lane;
}

PC_SIM_INLINE unsigned __mbcnt_lo(unsigned lanes, unsigned count) {
    return __builtin_amdgcn_mbcnt_lo(lanes, count);
}

PC_SIM_INLINE unsigned __mbcnt_hi(unsigned lanes, unsigned count) {
    return __builtin_amdgcn_mbcnt_hi(lanes, count);
}
