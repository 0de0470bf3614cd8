/* The patterns of keys and items. docs/cases.md defines each. */
#ifndef PC_INPUT_PATTERN_H
#define PC_INPUT_PATTERN_H

#include "case/choice.h"
#include "input/crowds.h"
#include "input/floats.h"
#include "input/tiles.h"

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
    PC_PIVOTS,
    PC_BINS,

    /* These have a tile. */
    PC_LOWEST_TILES,
    PC_HIGHEST_TILES,
    PC_ZERO_TILES,
    PC_ONES_TILES,
    PC_EQUAL_TILES,
    PC_DIGIT_TILES,
    PC_SORTED_TILES,
    PC_MARKERS,

    /* These are for floats. Integers get `random`. */
    PC_FRACTIONS,
    PC_ROUNDING,
    PC_MAGNITUDES,
    PC_INFINITIES,
    PC_NANS,

    /* These crowd the k-th best key. */
    PC_TIES,
    PC_CLUSTER,
    PC_FLOOR,
    PC_CEILING,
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
    {.name = "pivots", .code = PC_PIVOTS, .by_name_only = true},
    {.name = "bins", .code = PC_BINS, .by_name_only = true},
    {.name = "fractions", .code = PC_FRACTIONS, .by_name_only = true},
    {.name = "rounding", .code = PC_ROUNDING, .by_name_only = true},
    {.name = "magnitudes", .code = PC_MAGNITUDES, .by_name_only = true},
    {.name = "infinities", .code = PC_INFINITIES, .by_name_only = true},
    {.name = "nans", .code = PC_NANS, .by_name_only = true},
    {.name = "ties", .code = PC_TIES, .by_name_only = true},
    {.name = "lowest-N", .code = PC_LOWEST_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "highest-N", .code = PC_HIGHEST_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "zero-N", .code = PC_ZERO_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "ones-N", .code = PC_ONES_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "equal-N", .code = PC_EQUAL_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "digit-N", .code = PC_DIGIT_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "sorted-N", .code = PC_SORTED_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "markers-N", .code = PC_MARKERS, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "cluster-N", .code = PC_CLUSTER, .form = PC_SUFFIXED, .lowest = 1, .highest = 128},
    {.name = "floor-N", .code = PC_FLOOR, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "ceiling-N", .code = PC_CEILING, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {0},
};
#endif

typedef struct pc_pattern {
    pc_pattern_kind kind;
    pc_encoding encoding;
    pc_random random;
    uint64_t n;
    uint32_t keybits;
    uint64_t tile_items; /* the N in its name */
} pc_pattern;

PC_ANYWHERE bool pc_is_for_floats(pc_pattern_kind kind) {
    return kind >= PC_FRACTIONS && kind <= PC_NANS;
}

/* The others have none, so that subjects which sort by `<` meet them. */
PC_ANYWHERE bool pc_has_nans(pc_pattern_kind kind) {
    return kind == PC_FLOAT_SPECIALS || kind == PC_NANS;
}

/* The item that lies a 128-bit fraction of the way up the type's order, between the infinities. */
PC_OUT_OF_LINE pc_bits pc_at_fraction(pc_encoding encoding, pc_bits fraction) {
    const pc_bits item = pc_item_of(encoding, fraction >> (128 - encoding.width));
    return pc_is_nan(encoding, item) ? (item & pc_top_bit(encoding)) | pc_infinity(encoding) : item;
}

/* Rises without knowing n: evenly through the lower half of the type, then like a logarithm. */
PC_OUT_OF_LINE pc_bits pc_rising(pc_encoding encoding, uint64_t i) {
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

/* For floats, the seed picks the infinity or the largest finite value, as either may be a kernel's padding.
 */
PC_ANYWHERE pc_bits pc_end_of_type(pc_encoding encoding, pc_random random, bool highest) {
    const pc_bits end = pc_at_fraction(encoding, highest ? ~(pc_bits)0 : 0);
    return end - (encoding.exponent_width != 0 ? pc_random_below(random, 0, 6, 2) : 0);
}

PC_ANYWHERE pc_bits pc_tiled_item(const pc_pattern *pattern, uint64_t i) {
    const pc_pattern_kind kind = pattern->kind;
    const uint64_t tile = i / pattern->tile_items;
    const pc_bits item = pc_random_bits(pattern->random, i, 0);
    if (!pc_is_special_tile(pattern->random, pattern->n, pattern->tile_items, tile)) {
        return item;
    }
    if (kind == PC_LOWEST_TILES || kind == PC_HIGHEST_TILES) {
        return pc_end_of_type(pattern->encoding, pattern->random, kind == PC_HIGHEST_TILES);
    }
    if (kind == PC_DIGIT_TILES) {
        return pc_with_shared_digit(pattern->encoding, pattern->random, tile, item);
    }
    return pc_constant_for(pattern->random, tile, kind == PC_ZERO_TILES ? 0 : kind == PC_ONES_TILES ? 1 : 2);
}

/* As in a row of scores that is nearly all masked out. Odd seeds mask floats with the largest finite value.
 */
PC_ANYWHERE pc_bits pc_masked_item(const pc_pattern *pattern, uint64_t i) {
    if (pc_random_below(pattern->random, i, 1, pattern->tile_items) == 0) {
        return pc_random_bits(pattern->random, i, 0);
    }
    const pc_bits end = pc_at_fraction(pattern->encoding, pattern->kind == PC_CEILING ? ~(pc_bits)0 : 0);
    return end - (pattern->encoding.exponent_width != 0 ? pattern->random.seed % 2 : 0);
}

PC_ANYWHERE pc_bits pc_float_item(const pc_pattern *pattern, uint64_t i) {
    const pc_pattern_kind kind = pattern->kind;
    const pc_encoding encoding = pattern->encoding;
    const pc_bits bits = pc_random_bits(pattern->random, i, 0);
    if (encoding.exponent_width == 0) {
        return bits;
    }
    if (kind == PC_FRACTIONS) {
        return pc_exact_fraction(encoding, pattern->random, pattern->n, i);
    }
    if (kind == PC_ROUNDING) {
        return pc_random_float(encoding, bits,
                               pc_scale_of(encoding, pattern->random) -
                                   (int32_t)pc_random_below(pattern->random, i, 1, 4));
    }
    if (!pc_is_outlier(pattern->random, pattern->n, i)) {
        return pc_small_float(encoding, pattern->random, i);
    }
    if (kind == PC_MAGNITUDES) {
        return pc_huge_float(encoding, bits);
    }
    return kind == PC_NANS ? pc_random_nan(encoding, bits)
                           : (bits & pc_top_bit(encoding)) | pc_infinity(encoding);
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
    case PC_PIVOTS: {
        const bool pivot = i == pattern->n / 2 || i == last || pc_random_below(random, i, 1, 8) == 0;
        return pc_random_bits(random, pivot ? 0 : i, 0);
    }
    case PC_BINS:
        return pc_binned_item(encoding, random, i);
    case PC_LOWEST_TILES:
    case PC_HIGHEST_TILES:
    case PC_ZERO_TILES:
    case PC_ONES_TILES:
    case PC_EQUAL_TILES:
    case PC_DIGIT_TILES:
        return pc_tiled_item(pattern, i);
    case PC_SORTED_TILES:
        return pc_rising(encoding, i % pattern->tile_items);
    case PC_MARKERS:
        return pc_marker_item(encoding, random, pattern->tile_items, i);
    case PC_TIES:
        return pc_tied_item(encoding, random, i);
    case PC_CLUSTER:
        return pc_clustered_item(encoding, random, pattern->tile_items, i);
    case PC_FLOOR:
    case PC_CEILING:
        return pc_masked_item(pattern, i);
    default:
        return pc_is_for_floats(kind) ? pc_float_item(pattern, i) : pc_random_bits(random, i, 0);
    }
}

PC_OUT_OF_LINE pc_bits pc_pattern_item(const pc_pattern *pattern, uint64_t i) {
    const pc_pattern_kind kind =
        pattern->kind == PC_SPLICED
            ? (pc_pattern_kind)pc_random_below(pattern->random, i / 317, 4, PC_SPLICEABLE_COUNT)
            : pattern->kind;
    const pc_bits item = pc_raw_item(pattern, kind, i) & pc_ones(pattern->encoding.width);
    const bool stray_nan = !pc_has_nans(kind) && pc_is_nan(pattern->encoding, item);
    return stray_nan ? item ^ (pc_top_bit(pattern->encoding) >> 1) : item;
}

#endif
