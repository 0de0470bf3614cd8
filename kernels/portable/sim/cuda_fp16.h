// CUDA's half type, on sim.
#pragma once

#include "sim/short_float.h"

using half = __half;
using half2 = __half2;

inline __half __float2half(float value) {
    return value;
}

inline __half __float2half_rn(float value) {
    return value;
}

inline float __half2float(__half value) {
    return value;
}

inline unsigned short __half_as_ushort(__half value) {
    return __builtin_bit_cast(unsigned short, value);
}

inline __half __ushort_as_half(unsigned short bits) {
    return __builtin_bit_cast(__half, bits);
}

inline __half2 make_half2(__half x, __half y) {
    return {x, y};
}
