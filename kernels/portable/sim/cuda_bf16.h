// CUDA's bfloat16 type, on sim.
#pragma once

#include "sim/short_float.h"

using __nv_bfloat16 = pc_sim::bfloat16;
using nv_bfloat16 = __nv_bfloat16;
using __nv_bfloat162 = pc_sim::bfloat16_pair;
using nv_bfloat162 = __nv_bfloat162;

inline __nv_bfloat16 __float2bfloat16(float value) {
    return value;
}

inline __nv_bfloat16 __float2bfloat16_rn(float value) {
    return value;
}

inline float __bfloat162float(__nv_bfloat16 value) {
    return value;
}

inline unsigned short __bfloat16_as_ushort(__nv_bfloat16 value) {
    return __builtin_bit_cast(unsigned short, value);
}

inline __nv_bfloat16 __ushort_as_bfloat16(unsigned short bits) {
    return __builtin_bit_cast(__nv_bfloat16, bits);
}
