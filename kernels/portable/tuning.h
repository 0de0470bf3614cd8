// What a kernel's tuning table and inner loops need to know of the backend.
#pragma once

#include "portable/platform.h"

#if defined(PC_BACKEND_SIM)
#define PC_UNROLL
#define PC_OUT_OF_LINE
#else
// Before a loop over an array that must stay in registers.
#define PC_UNROLL _Pragma("unroll")
#define PC_OUT_OF_LINE __attribute__((noinline))
#endif

namespace pc {

// sim takes small tiles, so that a few thousand items reach every level and path.
__host__ __device__ constexpr uint32_t tuned([[maybe_unused]] uint32_t gpu, [[maybe_unused]] uint32_t sim) {
#if defined(PC_BACKEND_SIM)
    return sim;
#else
    return gpu;
#endif
}

} // namespace pc
