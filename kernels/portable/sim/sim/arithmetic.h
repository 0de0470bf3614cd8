// Integer intrinsics, reinterpretations, and min and max.
#pragma once

#include "language.h"

inline int __popc(unsigned bits) {
    return __builtin_popcount(bits);
}

inline int __popcll(unsigned long long bits) {
    return __builtin_popcountll(bits);
}

inline int __ffs(int bits) {
    return __builtin_ffs(bits);
}

inline int __ffsll(long long bits) {
    return __builtin_ffsll(bits);
}

inline int __clz(int bits) {
    return bits == 0 ? 32 : __builtin_clz(bits);
}

inline int __clzll(long long bits) {
    return bits == 0 ? 64 : __builtin_clzll(bits);
}

inline unsigned long long __brevll(unsigned long long bits) {
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(bits);
}

inline unsigned __brev(unsigned bits) {
    return __brevll(bits) >> 32;
}

inline unsigned __umulhi(unsigned a, unsigned b) {
    return uint64_t{a} * b >> 32;
}

inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return static_cast<unsigned __int128>(a) * b >> 64;
}

#define PC_SIM_REINTERPRET(name, From, To)                                                                   \
    inline To name(From value) {                                                                             \
        return __builtin_bit_cast(To, value);                                                                \
    }

PC_SIM_REINTERPRET(__float_as_int, float, int)
PC_SIM_REINTERPRET(__float_as_uint, float, unsigned)
PC_SIM_REINTERPRET(__int_as_float, int, float)
PC_SIM_REINTERPRET(__uint_as_float, unsigned, float)
PC_SIM_REINTERPRET(__double_as_longlong, double, long long)
PC_SIM_REINTERPRET(__longlong_as_double, long long, double)

#undef PC_SIM_REINTERPRET

// On AMD's GPUs it is an ordinary load.
template <class T>
PC_SIM_INLINE T __ldg(const T *address) {
    if (!pc_sim::on_amd) {
        pc_sim_read_only(address, sizeof(T));
    }
    return *address;
}

// CUDA declares these for each pair of arithmetic types. The pack makes a program's own templates win.
template <
    class A, class B, class... None,
    class = std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B> && sizeof...(None) == 0>>
inline auto min(A a, B b, None...) {
    using T = decltype(a + b);
    if constexpr (std::is_floating_point_v<T>) {
        return std::fmin(T(a), T(b));
    } else {
        return T(b) < T(a) ? T(b) : T(a);
    }
}

template <
    class A, class B, class... None,
    class = std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B> && sizeof...(None) == 0>>
inline auto max(A a, B b, None...) {
    using T = decltype(a + b);
    if constexpr (std::is_floating_point_v<T>) {
        return std::fmax(T(a), T(b));
    } else {
        return T(a) < T(b) ? T(b) : T(a);
    }
}
