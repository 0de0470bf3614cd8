/* The patterns of keys and items. docs/cases.md defines each. */
#ifndef PC_INPUT_PATTERN_H
#define PC_INPUT_PATTERN_H

#include "case/choice.h"
#include "input/random.h"

typedef enum pc_pattern_kind {
    /* `spliced` is made of these, none of which depends on n. */
    PC_RANDOM,
    PC_ALL_EQUAL,
    PC_ALL_ZERO,
    PC_SIGN_ALTERNATING,
    PC_MIXED_WIDTH,
    PC_SORTED,
    PC_NEARLY_SORTED,
    PC_SAWTOOTH,
    PC_FEW_DISTINCT,
    PC_LOW_ENTROPY,
    PC_ONE_BIT,
    PC_EXTREMES,
    PC_SPLICEABLE_COUNT,

    PC_REVERSED = PC_SPLICEABLE_COUNT,
    PC_ORGAN_PIPE,
    PC_ONE_OUTLIER,
    PC_FLOAT_SPECIALS,
    PC_PIVOT_KILLER,
    PC_SPLICED,
    PC_NAS_IS,
} pc_pattern_kind;

#ifndef __cplusplus
static const pc_choice pc_pattern_choices[] = {
    {.name = "random", .code = PC_RANDOM},
    {.name = "all-equal", .code = PC_ALL_EQUAL},
    {.name = "all-zero", .code = PC_ALL_ZERO},
    {.name = "sign-alternating", .code = PC_SIGN_ALTERNATING},
    {.name = "mixed-width", .code = PC_MIXED_WIDTH},
    {.name = "sorted", .code = PC_SORTED},
    {.name = "reversed", .code = PC_REVERSED},
    {.name = "nearly-sorted", .code = PC_NEARLY_SORTED},
    {.name = "sawtooth", .code = PC_SAWTOOTH},
    {.name = "organ-pipe", .code = PC_ORGAN_PIPE},
    {.name = "few-distinct", .code = PC_FEW_DISTINCT},
    {.name = "low-entropy", .code = PC_LOW_ENTROPY},
    {.name = "one-outlier", .code = PC_ONE_OUTLIER},
    {.name = "one-bit", .code = PC_ONE_BIT},
    {.name = "extremes", .code = PC_EXTREMES},
    {.name = "float-specials", .code = PC_FLOAT_SPECIALS},
    {.name = "pivot-killer", .code = PC_PIVOT_KILLER},
    {.name = "spliced", .code = PC_SPLICED},
    {.name = "nas-is", .code = PC_NAS_IS},
    {0},
};
#endif

typedef struct pc_pattern {
    pc_pattern_kind kind;
    pc_encoding encoding;
    pc_random random;
    uint64_t n;
    uint32_t keybits;
} pc_pattern;

/* The item that lies a 128-bit fraction of the way up the type's order, between the infinities. */
PC_ANYWHERE pc_bits pc_at_fraction(pc_encoding encoding, pc_bits fraction) {
    const pc_bits item = pc_item_of(encoding, fraction >> (128 - encoding.width));
    return pc_is_nan(encoding, item) ? (item & pc_top_bit(encoding)) | pc_infinity(encoding) : item;
}

/* Rises without knowing n: evenly through the lower half of the type, then like a logarithm. */
PC_ANYWHERE pc_bits pc_rising(pc_encoding encoding, uint64_t i) {
    if (i < 128) {
        return pc_at_fraction(encoding, (pc_bits)i << 120);
    }
    const uint32_t power = pc_log2(i - 127);
    const pc_bits mantissa = ((pc_bits)(i - 127) << (121 - power)) & pc_ones(121);
    return pc_at_fraction(encoding, (pc_bits)(64 + power) << 121 | mantissa);
}

PC_ANYWHERE pc_bits pc_extreme(pc_encoding encoding, uint32_t which) {
    const pc_bits top = pc_top_bit(encoding);
    const uint32_t near = which & 1;
    const bool high = (which & 2) != 0;
    if (encoding.exponent_width != 0) {
        return (high ? 0 : top) | (which < 4 ? pc_infinity(encoding) - near : near);
    }
    /* The limits of the unsigned type, then those of the signed one. */
    return (high ? pc_ones(encoding.width) - near : near) ^ (which < 4 ? 0 : top);
}

/* Integers get the bits of a float of their width. */
PC_ANYWHERE pc_bits pc_float_special(pc_encoding encoding, pc_bits random, uint32_t which) {
    if (encoding.exponent_width == 0) {
        const uint32_t width = encoding.width;
        encoding.exponent_width = width <= 8    ? width / 2
                                  : width <= 16 ? 5
                                  : width <= 32 ? 8
                                  : width <= 64 ? 11
                                                : 15;
    }
    const pc_bits sign = random & pc_top_bit(encoding);
    const pc_bits fraction = (random & pc_ones(pc_fraction_width(encoding))) | 1;
    switch (which) {
    case 0:
    case 1:
        return sign;
    case 2:
        return sign | pc_infinity(encoding);
    case 3:
        return sign | fraction;
    case 4:
        return sign | pc_infinity(encoding) | fraction;
    case 5:
        return sign | (pc_top_bit(encoding) - 1);
    default:
        return random;
    }
}

/* Musser's sequence, on which a median-of-three quicksort splits off two keys at a time. */
PC_ANYWHERE uint64_t pc_pivot_killer(uint64_t i, uint64_t n) {
    const uint64_t half = n / 2;
    return i >= half ? 2 * (i - half) + 1 : i % 2 == 0 ? i : half + i - 1;
}

PC_ANYWHERE uint64_t pc_nas_key(uint64_t i, uint32_t keybits) {
    const uint64_t multiplier = 1220703125;
    const uint64_t mask = (UINT64_C(1) << 46) - 1;
    uint64_t x = 314159265;
    uint64_t power = multiplier;
    for (uint64_t steps = 4 * i; steps != 0; steps /= 2) {
        x *= steps % 2 != 0 ? power : 1;
        power *= power;
    }
    uint64_t sum = 0;
    for (uint32_t step = 0; step < 4; step++) {
        x *= multiplier;
        sum += x & mask;
    }
    return sum >> (48 - keybits);
}

/* May give bits above the width, and NaNs. */
PC_ANYWHERE pc_bits pc_raw_item(const pc_pattern *pattern, pc_pattern_kind kind, uint64_t i) {
    const pc_encoding encoding = pattern->encoding;
    const pc_random random = pattern->random;
    const uint64_t last = pattern->n - 1;
    switch (kind) {
    case PC_ALL_EQUAL:
        return pc_random_bits(random, 0, 0);
    case PC_ALL_ZERO:
        return 0;
    case PC_SIGN_ALTERNATING: {
        const int64_t size = 1 + (int64_t)pc_random_below(random, i, 1, encoding.width < 16 ? 30 : 2048);
        return pc_from_integer(encoding, i % 2 == 0 ? size : -size);
    }
    case PC_MIXED_WIDTH: {
        const uint32_t choice = (uint32_t)pc_random_below(random, i, 1, 2 * (uint64_t)encoding.width + 2);
        const pc_bits kept = pc_ones(choice / 2);
        const pc_bits item = (pc_random_bits(random, i, 0) | ~(kept >> 1)) & kept;
        return encoding.is_signed && choice % 2 != 0 ? ~item : item;
    }
    case PC_SORTED:
        return pc_rising(encoding, i);
    case PC_REVERSED:
        return pc_rising(encoding, last - i);
    case PC_NEARLY_SORTED:
        return pc_random_below(random, i, 1, 32) == 0 ? pc_random_bits(random, i, 0) : pc_rising(encoding, i);
    case PC_SAWTOOTH: {
        const uint64_t period = 3 + pc_random_below(random, 0, 1, 254);
        return pc_at_fraction(encoding, (pc_bits)(i % period * (UINT64_MAX / period)) << 64);
    }
    case PC_ORGAN_PIPE:
        return pc_rising(encoding, i < last - i ? i : last - i);
    case PC_FEW_DISTINCT:
        return pc_random_bits(random, pc_random_below(random, i, 1, 5), 0);
    case PC_LOW_ENTROPY:
        return pc_random_bits(random, i, 0) & pc_random_bits(random, i, 1) & pc_random_bits(random, i, 2) &
               pc_random_bits(random, i, 3);
    case PC_ONE_OUTLIER:
        return pc_random_bits(random, 0, 0) ^
               (i == pc_random_below(random, 0, 1, pattern->n) ? ~(pc_bits)0 : 0);
    case PC_ONE_BIT:
        return (pc_bits)1 << pc_random_below(random, i, 1, encoding.width);
    case PC_EXTREMES:
        return pc_extreme(encoding, (uint32_t)pc_random_below(random, i, 1, 8));
    case PC_FLOAT_SPECIALS:
        return pc_float_special(encoding, pc_random_bits(random, i, 0),
                                (uint32_t)pc_random_below(random, i, 1, 8));
    case PC_PIVOT_KILLER:
        return pc_rising(encoding, pc_pivot_killer(i, pattern->n));
    case PC_NAS_IS:
        return pc_from_integer(encoding, (int64_t)pc_nas_key(i, pattern->keybits));
    default:
        return pc_random_bits(random, i, 0);
    }
}

/* Only `float-specials` has NaNs, so that subjects which sort by `<` meet every other pattern. */
PC_ANYWHERE pc_bits pc_pattern_item(const pc_pattern *pattern, uint64_t i) {
    const pc_pattern_kind kind =
        pattern->kind == PC_SPLICED
            ? (pc_pattern_kind)pc_random_below(pattern->random, i / 317, 4, PC_SPLICEABLE_COUNT)
            : pattern->kind;
    const pc_bits item = pc_raw_item(pattern, kind, i) & pc_ones(pattern->encoding.width);
    const bool stray_nan = kind != PC_FLOAT_SPECIALS && pc_is_nan(pattern->encoding, item);
    return stray_nan ? item ^ (pc_top_bit(pattern->encoding) >> 1) : item;
}

#endif
