// 16-bit floats. They compute as float and round once, which gives the same results as 16-bit hardware.
#pragma once

#include "language.h"

namespace pc_sim {

// The base of `Self`. Libraries declare `struct __half` for themselves, so that cannot be an alias.
template <class Self, int FractionBits>
class short_float {
  public:
    short_float() = default;

    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    short_float(T value) : bits(narrow(static_cast<double>(value))) {
    }

    PC_SIM_INLINE operator float() const {
        return widen(bits);
    }

    PC_SIM_INLINE Self operator-() const {
        return from_bits<Self>(bits ^ sign_bit);
    }

#define PC_SIM_OPERATOR(op)                                                                                  \
    friend PC_SIM_INLINE Self operator op(Self a, Self b) {                                                  \
        return static_cast<float>(a) op static_cast<float>(b);                                               \
    }                                                                                                        \
    friend PC_SIM_INLINE Self &operator op##=(Self &a, Self b) {                                             \
        return a = a op b;                                                                                   \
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

struct bfloat16 : short_float<bfloat16, 7> {
    using short_float::short_float;
};

struct alignas(4) bfloat16_pair {
    bfloat16 x, y;
};

} // namespace pc_sim

struct __half : pc_sim::short_float<__half, 10> {
    using short_float::short_float;
};

struct alignas(4) __half2 {
    __half x, y;
};

namespace pc_sim {

template <class T>
using if_short_float = std::enable_if_t<std::is_same_v<T, __half> || std::is_same_v<T, bfloat16>, int>;

template <class T>
using if_short_pair = std::enable_if_t<std::is_same_v<T, __half2> || std::is_same_v<T, bfloat16_pair>, int>;

} // namespace pc_sim

template <class Half, pc_sim::if_short_float<Half> = 0>
inline bool __hisnan(Half value) {
    return std::isnan(static_cast<float>(value));
}

#define PC_SIM_NAMED_OPERATOR(name, op)                                                                      \
    template <class Half, pc_sim::if_short_float<Half> = 0>                                                  \
    inline auto name(Half a, Half b) {                                                                       \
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

template <class Half, pc_sim::if_short_float<Half> = 0>
inline Half __hmin(Half a, Half b) {
    return std::fmin(static_cast<float>(a), static_cast<float>(b));
}

template <class Half, pc_sim::if_short_float<Half> = 0>
inline Half __hmax(Half a, Half b) {
    return std::fmax(static_cast<float>(a), static_cast<float>(b));
}

#define PC_SIM_PAIRWISE(name)                                                                                \
    template <class Pair, pc_sim::if_short_pair<Pair> = 0>                                                   \
    inline Pair name##2(Pair a, Pair b) {                                                                    \
        return {name(a.x, b.x), name(a.y, b.y)};                                                             \
    }

PC_SIM_PAIRWISE(__hadd)
PC_SIM_PAIRWISE(__hsub)
PC_SIM_PAIRWISE(__hmul)
PC_SIM_PAIRWISE(__hmin)
PC_SIM_PAIRWISE(__hmax)

#undef PC_SIM_PAIRWISE

#define PC_SIM_PAIR_OPERATOR(Pair, op)                                                                       \
    inline Pair operator op(Pair a, Pair b) {                                                                \
        return {a.x op b.x, a.y op b.y};                                                                     \
    }
// A comparison holds only if it does for both parts.
#define PC_SIM_PAIR_COMPARISON(Pair, op)                                                                     \
    inline bool operator op(Pair a, Pair b) {                                                                \
        return a.x op b.x && a.y op b.y;                                                                     \
    }
// clang-format off
#define PC_SIM_PAIR_OPERATORS(Pair) \
    PC_SIM_PAIR_OPERATOR(Pair, +) \
    PC_SIM_PAIR_OPERATOR(Pair, -) \
    PC_SIM_PAIR_OPERATOR(Pair, *) \
    PC_SIM_PAIR_OPERATOR(Pair, /) \
    PC_SIM_PAIR_COMPARISON(Pair, ==) \
    PC_SIM_PAIR_COMPARISON(Pair, <) \
    PC_SIM_PAIR_COMPARISON(Pair, <=) \
    PC_SIM_PAIR_COMPARISON(Pair, >) \
    PC_SIM_PAIR_COMPARISON(Pair, >=)
// clang-format on

PC_SIM_PAIR_OPERATORS(__half2)

namespace pc_sim {
PC_SIM_PAIR_OPERATORS(bfloat16_pair)
}

#undef PC_SIM_PAIR_OPERATORS
#undef PC_SIM_PAIR_OPERATOR
#undef PC_SIM_PAIR_COMPARISON
