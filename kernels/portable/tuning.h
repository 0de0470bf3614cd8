// What a kernel's tuning table and inner loops need to know of the backend.
#pragma once

#include "portable/platform.h"

#if defined(PC_BACKEND_SIM)
#define PC_UNROLL
#define PC_UNROLL_BY(count)
#define PC_OUT_OF_LINE
#else
// Before a loop over an array that must stay in registers.
#define PC_UNROLL _Pragma("unroll")
#define PC_PRAGMA(text) _Pragma(#text)
#define PC_UNROLL_BY(count) PC_PRAGMA(unroll count)
#define PC_OUT_OF_LINE __attribute__((noinline))
#endif

// A kernel's threads a block, and how many of its blocks must fit in a multiprocessor's registers. HIP gives
// a second bound another meaning.
#if defined(__NVCC__)
#define PC_LAUNCH_BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)
#else
#define PC_LAUNCH_BOUNDS(threads, blocks) __launch_bounds__(threads)
#endif

namespace pc {

// sim takes small tiles, so that a few thousand items reach every level and path. With PC_SIM_GPU_TUNING
// defined it takes a GPU's, whose blocks have several waves and whose threads have many items.
__host__ __device__ constexpr uint32_t tuned([[maybe_unused]] uint32_t gpu, [[maybe_unused]] uint32_t sim) {
#if (defined(PC_BACKEND_SIM) || defined(PC_SIM_FROM_PTX)) && !defined(PC_SIM_GPU_TUNING)
    return sim;
#else
    return gpu;
#endif
}

// The most blocks of a grid that strides over its tiles. sim keeps to few with either tuning, since no block
// would otherwise come to a second tile there.
__host__ __device__ constexpr uint32_t tuned_grid([[maybe_unused]] uint32_t gpu,
                                                  [[maybe_unused]] uint32_t sim) {
#if defined(PC_BACKEND_SIM) || defined(PC_SIM_FROM_PTX)
    return sim;
#else
    return gpu;
#endif
}

} // namespace pc
