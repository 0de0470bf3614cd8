// The intrinsics that only plain CUDA and HIP source uses. The fast forms of floating point are exact here.
#pragma once

#include "conversion.h"
#include "lane_group.h"
#include "synchronise.h"

// Waves

#define PC_SIM_REDUCE(name, T, combined)                                                                     \
    PC_SIM_INLINE T __reduce_##name##_sync(pc_sim::lanes mask, T value) {                                    \
        const pc_sim::lane_group group(__ballot_sync(mask, 1));                                              \
        return pc_sim::reduce_lanes(group, value, [](T a, T b) -> T { return combined; });                   \
    }

PC_SIM_REDUCE(add, unsigned, a + b)
PC_SIM_REDUCE(add, int, 0U + a + b)
PC_SIM_REDUCE(min, unsigned, min(a, b))
PC_SIM_REDUCE(min, int, min(a, b))
PC_SIM_REDUCE(max, unsigned, max(a, b))
PC_SIM_REDUCE(max, int, max(a, b))
PC_SIM_REDUCE(and, unsigned, a &b)
PC_SIM_REDUCE(or, unsigned, a | b)
PC_SIM_REDUCE(xor, unsigned, a ^ b)

#undef PC_SIM_REDUCE

// Memory. Cache hints change nothing.

#define PC_SIM_SYNONYM(name, original)                                                                       \
    template <class... Arguments>                                                                            \
    PC_SIM_INLINE auto name(Arguments... arguments) {                                                        \
        return original(arguments...);                                                                       \
    }
#define PC_SIM_SCOPES(name)                                                                                  \
    template <class T, class... Values>                                                                      \
    PC_SIM_INLINE auto name##_block(T *address, Values... values) {                                          \
        pc_sim_narrow_atomic(address);                                                                       \
        return name(address, values...);                                                                     \
    }                                                                                                        \
    PC_SIM_SYNONYM(name##_system, name)

namespace pc_sim {

template <class T>
PC_SIM_INLINE T load(const T *address) {
    return *address;
}

template <class T>
PC_SIM_INLINE void store(T *address, same<T> value) {
    *address = value;
}

} // namespace pc_sim

PC_SIM_SYNONYM(__ldca, pc_sim::load)
PC_SIM_SYNONYM(__ldcg, pc_sim::load)
PC_SIM_SYNONYM(__ldcs, pc_sim::load)
PC_SIM_SYNONYM(__ldlu, pc_sim::load)
PC_SIM_SYNONYM(__ldcv, pc_sim::load)
PC_SIM_SYNONYM(__stwb, pc_sim::store)
PC_SIM_SYNONYM(__stcg, pc_sim::store)
PC_SIM_SYNONYM(__stcs, pc_sim::store)
PC_SIM_SYNONYM(__stwt, pc_sim::store)
PC_SIM_SCOPES(atomicAdd)
PC_SIM_SCOPES(atomicSub)
PC_SIM_SCOPES(atomicExch)
PC_SIM_SCOPES(atomicMin)
PC_SIM_SCOPES(atomicMax)
PC_SIM_SCOPES(atomicInc)
PC_SIM_SCOPES(atomicDec)
PC_SIM_SCOPES(atomicAnd)
PC_SIM_SCOPES(atomicOr)
PC_SIM_SCOPES(atomicXor)
PC_SIM_SCOPES(atomicCAS)

#undef PC_SIM_SCOPES
#undef PC_SIM_SYNONYM

// Integers

#define PC_SIM_INTRINSIC(Result, name, parameters, ...)                                                      \
    PC_SIM_INLINE Result name parameters {                                                                   \
        return __VA_ARGS__;                                                                                  \
    }

PC_SIM_INTRINSIC(unsigned, umin, (unsigned a, unsigned b), min(a, b))
PC_SIM_INTRINSIC(unsigned, umax, (unsigned a, unsigned b), max(a, b))
PC_SIM_INTRINSIC(long long, llmin, (long long a, long long b), min(a, b))
PC_SIM_INTRINSIC(long long, llmax, (long long a, long long b), max(a, b))
PC_SIM_INTRINSIC(unsigned long long, ullmin, (unsigned long long a, unsigned long long b), min(a, b))
PC_SIM_INTRINSIC(unsigned long long, ullmax, (unsigned long long a, unsigned long long b), max(a, b))
PC_SIM_INTRINSIC(unsigned, __umul24, (unsigned a, unsigned b), (a & 0xffffff) * (b & 0xffffff))
PC_SIM_INTRINSIC(int, __mul24, (int a, int b), int64_t{a << 8 >> 8} * (b << 8 >> 8))
PC_SIM_INTRINSIC(int, __mulhi, (int a, int b), int64_t{a} * b >> 32)
PC_SIM_INTRINSIC(long long, __mul64hi, (long long a, long long b), __int128{a} * b >> 64)
PC_SIM_INTRINSIC(unsigned, __sad, (int a, int b, unsigned sum), sum + max(a, b) - min(a, b))
PC_SIM_INTRINSIC(unsigned, __usad, (unsigned a, unsigned b, unsigned sum), sum + max(a, b) - min(a, b))
PC_SIM_INTRINSIC(unsigned, __funnelshift_lc, (unsigned low, unsigned high, unsigned count),
                 (uint64_t{high} << 32 | low) << min(count, 32U) >> 32)
PC_SIM_INTRINSIC(unsigned, __funnelshift_rc, (unsigned low, unsigned high, unsigned count),
                 (uint64_t{high} << 32 | low) >> min(count, 32U))
PC_SIM_INTRINSIC(unsigned, __funnelshift_l, (unsigned low, unsigned high, unsigned count),
                 __funnelshift_lc(low, high, count % 32))
PC_SIM_INTRINSIC(unsigned, __funnelshift_r, (unsigned low, unsigned high, unsigned count),
                 __funnelshift_rc(low, high, count % 32))

template <class Word>
Word __dp4a(Word a, pc_sim::same<Word> b, pc_sim::same<Word> sum) {
    using byte = std::conditional_t<std::is_signed_v<Word>, int8_t, uint8_t>;
    unsigned total = sum;
    for (unsigned place = 0; place < 32; place += 8) {
        total += static_cast<byte>(a >> place) * static_cast<byte>(b >> place);
    }
    return total;
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
    unsigned bytes = 0;
    for (unsigned place = 0; place < 4; place++) {
        bytes |= ((uint64_t{high} << 32 | low) >> 8 * (selectors >> 4 * place & 7) & 0xff) << 8 * place;
    }
    return bytes;
}

// The place of the `offset`th set bit from `base`, upwards or downwards.
inline unsigned __fns(unsigned bits, unsigned base, int offset) {
    if (offset == 0) {
        return (bits >> base & 1) != 0 ? base : UINT32_MAX;
    }
    const int step = offset < 0 ? -1 : 1;
    for (unsigned place = base; place < 32; place += step) {
        offset -= step * static_cast<int>(bits >> place & 1);
        if (offset == 0) {
            return place;
        }
    }
    return UINT32_MAX;
}

// Floating point. glibc declares some of the names for itself, but does not export them.

#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __builtin_assume(condition) ((void)0)

#define PC_SIM_ROUNDINGS(name, From, To)                                                                     \
    PC_SIM_INTRINSIC(To, name##_rn, (From value), pc_sim::saturate<To>(std::nearbyint(value)))               \
    PC_SIM_INTRINSIC(To, name##_rz, (From value), pc_sim::saturate<To>(std::trunc(value)))                   \
    PC_SIM_INTRINSIC(To, name##_ru, (From value), pc_sim::saturate<To>(std::ceil(value)))                    \
    PC_SIM_INTRINSIC(To, name##_rd, (From value), pc_sim::saturate<To>(std::floor(value)))

PC_SIM_ROUNDINGS(__float2int, float, int)
PC_SIM_ROUNDINGS(__float2uint, float, unsigned)
PC_SIM_ROUNDINGS(__float2ll, float, long long)
PC_SIM_ROUNDINGS(__float2ull, float, unsigned long long)
PC_SIM_ROUNDINGS(__double2ll, double, long long)
PC_SIM_ROUNDINGS(__double2ull, double, unsigned long long)
PC_SIM_ROUNDINGS(__double2int, double, int)
PC_SIM_ROUNDINGS(__double2uint, double, unsigned)
PC_SIM_INTRINSIC(float, __int2float_rn, (int value), value)
PC_SIM_INTRINSIC(float, __uint2float_rn, (unsigned value), value)
PC_SIM_INTRINSIC(float, __double2float_rn, (double value), value)
PC_SIM_INTRINSIC(int, __double2hiint, (double value), __double_as_longlong(value) >> 32)
PC_SIM_INTRINSIC(int, __double2loint, (double value), __double_as_longlong(value))
PC_SIM_INTRINSIC(double, __hiloint2double, (unsigned high, unsigned low),
                 __longlong_as_double(uint64_t{high} << 32 | low))
PC_SIM_INTRINSIC(float, __fadd_rn, (float a, float b), a + b)
PC_SIM_INTRINSIC(float, __fsub_rn, (float a, float b), a - b)
PC_SIM_INTRINSIC(float, __fmul_rn, (float a, float b), a *b)
PC_SIM_INTRINSIC(float, __fdiv_rn, (float a, float b), a / b)
PC_SIM_INTRINSIC(float, __fdividef, (float a, float b), a / b)
PC_SIM_INTRINSIC(float, __fmaf_rn, (float a, float b, float c), std::fma(a, b, c))
PC_SIM_INTRINSIC(float, __frcp_rn, (float value), 1 / value)
PC_SIM_INTRINSIC(float, __fsqrt_rn, (float value), std::sqrt(value))
PC_SIM_INTRINSIC(float, __saturatef, (float value), min(max(value, 0.0F), 1.0F))
PC_SIM_INTRINSIC(float, rsqrtf, (float value), 1 / std::sqrt(value))
PC_SIM_INTRINSIC(double, rsqrt, (double value), 1 / std::sqrt(value))

#undef PC_SIM_ROUNDINGS
#undef PC_SIM_INTRINSIC
