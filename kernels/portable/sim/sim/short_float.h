// 16-bit floats. They compute as float and round once, which gives the same results as 16-bit hardware.
#pragma once

#include "language.h"

namespace pc_sim {

template <int FractionBits>
class short_float {
  public:
    short_float() = default;

    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    short_float(T value) : bits(narrow(static_cast<double>(value))) {
    }

    PC_SIM_INLINE operator float() const {
        return widen(bits);
    }

    PC_SIM_INLINE short_float operator-() const {
        return from_bits<short_float>(bits ^ sign_bit);
    }

#define PC_SIM_OPERATOR(op)                                                                                  \
    friend PC_SIM_INLINE short_float operator op(short_float a, short_float b) {                             \
        return static_cast<float>(a) op static_cast<float>(b);                                               \
    }                                                                                                        \
    PC_SIM_INLINE short_float &operator op##=(short_float other) {                                           \
        return *this = *this op other;                                                                       \
    }
    PC_SIM_OPERATOR(+)
    PC_SIM_OPERATOR(-)
    PC_SIM_OPERATOR(*)
    PC_SIM_OPERATOR(/)
#undef PC_SIM_OPERATOR

  private:
    static constexpr uint32_t sign_bit = 0x8000;
    static constexpr uint32_t one = 1U << FractionBits;
    static constexpr uint32_t infinity = sign_bit - one;
    static constexpr int bias = (1 << (14 - FractionBits)) - 1;

    static float widen(uint32_t narrow_bits) {
        const uint32_t magnitude = narrow_bits & (sign_bit - 1);
        const uint32_t sign = (narrow_bits & sign_bit) << 16;
        const uint32_t shifted = magnitude << (23 - FractionBits);
        if (magnitude >= infinity) {
            return __builtin_bit_cast(float, sign | 0x7f800000 | shifted);
        }
        // Scaling corrects the exponent's bias, for subnormals too.
        return __builtin_bit_cast(float, sign | shifted) * __builtin_bit_cast(float, (254 - bias) << 23);
    }

    // Rounds to nearest, ties to even.
    static uint16_t narrow(double value) {
        const uint64_t wide = __builtin_bit_cast(uint64_t, value);
        const uint32_t sign = wide >> 48 & sign_bit;
        const int exponent = static_cast<int>(wide >> 52 & 0x7ff) - 1023 + bias;
        if (value != value) {
            return sign_bit - 1;
        }
        if (exponent > 2 * bias) {
            return sign | infinity;
        }
        const int dropped = 52 - FractionBits + (exponent < 1 ? 1 - exponent : 0);
        if (dropped > 53) {
            return sign;
        }
        const uint64_t significand = (wide & ((uint64_t{1} << 52) - 1)) | uint64_t{1} << 52;
        const uint64_t odd = significand >> dropped & 1;
        const uint64_t rounded = (significand + (uint64_t{1} << (dropped - 1)) - 1 + odd) >> dropped;
        return sign | ((exponent < 1 ? 0 : (exponent - 1) * one) + rounded);
    }

    uint16_t bits;
};

template <int FractionBits>
struct alignas(4) short_pair {
    short_float<FractionBits> x, y;
};

} // namespace pc_sim

template <int FractionBits>
inline bool __hisnan(pc_sim::short_float<FractionBits> value) {
    return std::isnan(static_cast<float>(value));
}

#define PC_SIM_NAMED_OPERATOR(name, op)                                                                      \
    template <int FractionBits>                                                                              \
    inline auto name(pc_sim::short_float<FractionBits> a, pc_sim::short_float<FractionBits> b) {             \
        return a op b;                                                                                       \
    }

PC_SIM_NAMED_OPERATOR(__hadd, +)
PC_SIM_NAMED_OPERATOR(__hsub, -)
PC_SIM_NAMED_OPERATOR(__hmul, *)
PC_SIM_NAMED_OPERATOR(__hdiv, /)
PC_SIM_NAMED_OPERATOR(__heq, ==)
PC_SIM_NAMED_OPERATOR(__hneu, !=)
PC_SIM_NAMED_OPERATOR(__hlt, <)
PC_SIM_NAMED_OPERATOR(__hle, <=)
PC_SIM_NAMED_OPERATOR(__hgt, >)
PC_SIM_NAMED_OPERATOR(__hge, >=)

#undef PC_SIM_NAMED_OPERATOR

template <int FractionBits>
inline pc_sim::short_float<FractionBits> __hmin(pc_sim::short_float<FractionBits> a,
                                                pc_sim::short_float<FractionBits> b) {
    return std::fmin(static_cast<float>(a), static_cast<float>(b));
}

template <int FractionBits>
inline pc_sim::short_float<FractionBits> __hmax(pc_sim::short_float<FractionBits> a,
                                                pc_sim::short_float<FractionBits> b) {
    return std::fmax(static_cast<float>(a), static_cast<float>(b));
}

#define PC_SIM_PAIRWISE(name)                                                                                \
    template <int FractionBits>                                                                              \
    inline pc_sim::short_pair<FractionBits> name##2(pc_sim::short_pair<FractionBits> a,                      \
                                                    pc_sim::short_pair<FractionBits> b) {                    \
        return {name(a.x, b.x), name(a.y, b.y)};                                                             \
    }

PC_SIM_PAIRWISE(__hadd)
PC_SIM_PAIRWISE(__hsub)
PC_SIM_PAIRWISE(__hmul)
PC_SIM_PAIRWISE(__hmin)
PC_SIM_PAIRWISE(__hmax)

#undef PC_SIM_PAIRWISE
