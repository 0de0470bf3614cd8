#include "sim/ptx/arithmetic/real.h"

#include <math.h>

static const pc_ptx_number_type f64 = {.kind = PC_PTX_FLOAT_NUMBER, .bits = 64, .fraction_bits = 52};

static int bias(pc_ptx_number_type type) {
    return (int)(pc_ptx_one(type) >> type.fraction_bits);
}

/* Gives the significand of a finite number, and the exponent of that significand's lowest bit. */
static uint64_t split(pc_ptx_number_type type, uint64_t bits, int *exponent) {
    const int field = (int)(pc_ptx_magnitude(type, bits) >> type.fraction_bits);
    *exponent = (field ? field : 1) - bias(type) - (int)type.fraction_bits;
    return (bits & pc_ptx_low_bits(type.fraction_bits)) | (field ? pc_ptx_least_normal(type) : 0);
}

uint64_t pc_ptx_flush(pc_ptx_number_type type, uint32_t modifiers, uint64_t bits) {
    const bool flushes = (modifiers & PC_PTX_FTZ) && pc_ptx_magnitude(type, bits) < pc_ptx_least_normal(type);
    return flushes ? bits & pc_ptx_top_bit(type) : bits;
}

double pc_ptx_real_value(pc_ptx_number_type type, uint32_t modifiers, uint64_t bits) {
    bits = pc_ptx_flush(type, modifiers, bits);
    if (type.bits == 64) {
        return pc_ptx_double_of(bits);
    }
    const uint64_t sign = (bits & pc_ptx_top_bit(type)) << (64 - type.bits);
    if (pc_ptx_is_nan(type, bits) ||
        (!type.lacks_infinity && pc_ptx_magnitude(type, bits) == pc_ptx_infinity(type))) {
        const uint64_t payload = (bits & pc_ptx_low_bits(type.fraction_bits)) << (52 - type.fraction_bits);
        return pc_ptx_double_of(sign | pc_ptx_infinity(f64) | payload);
    }
    int exponent;
    const int64_t significand = (int64_t)split(type, bits, &exponent);
    return (double)significand * pc_ptx_double_of(sign | (uint64_t)(exponent + bias(f64)) << 52);
}

static bool rounds_inward(uint32_t modifiers, bool negative) {
    return (modifiers & (PC_PTX_TO_ZERO | (negative ? PC_PTX_UP : PC_PTX_DOWN))) != 0;
}

/* Drops at least one bit. */
static uint64_t drop_bits(uint32_t modifiers, bool negative, uint64_t significand, int count) {
    const unsigned __int128 unit = (unsigned __int128)1 << (count < 65 ? count : 65);
    const uint64_t kept = count < 64 ? significand >> count : 0;
    const unsigned __int128 dropped = significand & (unit - 1);
    if (modifiers & (PC_PTX_TO_ZERO | PC_PTX_DOWN | PC_PTX_UP)) {
        return kept + (dropped && !rounds_inward(modifiers, negative));
    }
    return kept +
           (dropped > unit / 2 || (dropped == unit / 2 && ((kept & 1) || (modifiers & PC_PTX_TIES_AWAY))));
}

static uint64_t most_finite(pc_ptx_number_type type) {
    return (type.lacks_infinity ? pc_ptx_canonical_nan(type) : pc_ptx_infinity(type)) - 1;
}

/* The magnitude of the type that significand * 2^exponent rounds to. */
static uint64_t round_magnitude(pc_ptx_number_type type, uint32_t modifiers, bool negative,
                                uint64_t significand, int exponent) {
    if (significand == 0) {
        return 0;
    }
    const int zeros = __builtin_clzll(significand);
    int field = exponent + 63 - zeros + bias(type);
    int surplus = 63 - (int)type.fraction_bits;
    /* Flushing looks at the result as rounded to all the type's digits. */
    if (field < 1 && !(field == 0 && (modifiers & PC_PTX_FTZ))) {
        surplus += 1 - field;
        field = 1;
    }
    const uint64_t rounded = drop_bits(modifiers, negative, significand << zeros, surplus);
    const uint64_t magnitude = ((uint64_t)field << type.fraction_bits) + rounded - pc_ptx_least_normal(type);
    if (magnitude > most_finite(type)) {
        return most_finite(type) + !rounds_inward(modifiers, negative);
    }
    return pc_ptx_flush(type, modifiers, magnitude);
}

static uint64_t limit(pc_ptx_number_type type, uint32_t modifiers, bool negative, uint64_t magnitude) {
    if (negative && (modifiers & (PC_PTX_SAT | PC_PTX_RELU))) {
        return 0;
    }
    if ((modifiers & PC_PTX_SAT) && magnitude > pc_ptx_one(type)) {
        return pc_ptx_one(type);
    }
    if ((modifiers & PC_PTX_SATFINITE) && magnitude > most_finite(type)) {
        magnitude = most_finite(type);
    }
    return magnitude | (negative ? pc_ptx_top_bit(type) : 0);
}

uint64_t pc_ptx_round_real(pc_ptx_number_type type, uint32_t modifiers, double value) {
    const uint64_t bits = pc_ptx_double_bits(value);
    if (isnan(value)) {
        const uint64_t nan =
            type.bits == 64 ? bits | pc_ptx_least_normal(f64) / 2 : pc_ptx_canonical_nan(type);
        return modifiers & PC_PTX_SAT ? 0 : nan;
    }
    const bool negative = signbit(value);
    if (isinf(value)) {
        return limit(type, modifiers, negative, most_finite(type) + 1);
    }
    int exponent;
    const uint64_t significand = split(f64, bits, &exponent);
    return limit(type, modifiers, negative,
                 round_magnitude(type, modifiers, negative, significand, exponent));
}

uint64_t pc_ptx_round_integer(pc_ptx_number_type type, uint32_t modifiers, __int128 value) {
    const bool negative = value < 0;
    const uint64_t significand = (uint64_t)(negative ? -value : value);
    return limit(type, modifiers, negative, round_magnitude(type, modifiers, negative, significand, 0));
}
