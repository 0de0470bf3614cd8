/* Sorted keys, of which any one can be made from its index. Each pattern has a sorted form, which
 * docs/cases.md defines. Keys are worked out as codes (see pc_code_of), and then turned into items. */
#ifndef PC_INPUT_SORTED_H
#define PC_INPUT_SORTED_H

#include "input/digest.h"
#include "input/pattern.h"

/* Of the lowest and the highest key that is no NaN. */
PC_OUT_OF_LINE pc_bits pc_end_code(pc_encoding encoding, bool highest) {
    return pc_code_of(encoding, pc_at_fraction(encoding, highest ? ~(pc_bits)0 : 0));
}

/* The code that lies a 64-bit fraction of the way from one to another. It can be either of them. */
PC_ANYWHERE pc_bits pc_code_between(pc_bits lowest, pc_bits highest, uint64_t fraction) {
    const pc_bits span = highest - lowest;
    return lowest + (span >> 64) * fraction + (((pc_bits)(uint64_t)span * fraction + fraction) >> 64);
}

/* A random fraction in part i of so many equal parts. */
PC_OUT_OF_LINE uint64_t pc_fraction_in_part(pc_random random, uint64_t parts, uint64_t i) {
    const uint64_t part = UINT64_MAX / parts;
    return i * part + pc_random_below(random, i, 0, part);
}

PC_OUT_OF_LINE pc_bits pc_even_code(const pc_pattern *pattern, uint64_t n, uint64_t i) {
    return pc_code_between(pc_end_code(pattern->encoding, false), pc_end_code(pattern->encoding, true),
                           pc_fraction_in_part(pattern->random, n, i));
}

/* Halves the places again and again, and each time divides their codes at random. One stretch in 32 gets a
 * single key. */
PC_ANYWHERE pc_bits pc_clustered_code(const pc_pattern *pattern, uint64_t i) {
    pc_bits lowest = pc_end_code(pattern->encoding, false);
    pc_bits highest = pc_end_code(pattern->encoding, true);
    uint64_t choice = (uint64_t)pc_random_bits(pattern->random, 0, 1);
    for (uint64_t size = pattern->n;;) {
        const pc_bits middle = pc_code_between(lowest, highest, choice);
        if (size <= 1 || (choice % 32 == 0 && size < pattern->n / 2)) {
            return middle;
        }
        const bool left = i < size / 2;
        lowest = left ? lowest : middle;
        highest = left ? middle : highest;
        i -= left ? 0 : size / 2;
        size = left ? size / 2 : size - size / 2;
        choice = pc_mix(choice + 1 + left);
    }
}

/* Neighbouring codes around this one, as far as the type has them. A third of the pairs tie, and so leave a
 * gap. */
PC_OUT_OF_LINE pc_bits pc_dense_code(const pc_pattern *pattern, pc_bits centre, uint64_t i) {
    const uint64_t place = pc_random_below(pattern->random, i / 2, 1, 3) == 0 ? i - i % 2 : i;
    const uint64_t half = pattern->n / 2;
    const pc_bits end = pc_end_code(pattern->encoding, place >= half);
    if (place < half) {
        return half - place < centre - end ? centre - (half - place) : end;
    }
    return place - half < end - centre ? centre + (place - half) : end;
}

/* Which of so many runs, of random lengths, place i of n lies in. */
PC_OUT_OF_LINE uint32_t pc_run_at(pc_random random, uint32_t runs, uint64_t n, uint64_t i) {
    const pc_bits scaled = (pc_bits)pc_fraction_in_part(random, n, i) * (runs - 1);
    const uint32_t part = (uint32_t)(scaled >> 64);
    return part + ((uint64_t)scaled >= (uint64_t)pc_random_bits(random, part, 2));
}

/* Runs of the two lowest codes, the four in the middle and the two highest. */
PC_OUT_OF_LINE pc_bits pc_extreme_code(const pc_pattern *pattern, uint64_t n, uint64_t i) {
    const pc_encoding encoding = pattern->encoding;
    if (encoding.width < 3) {
        return pc_even_code(pattern, n, i);
    }
    const uint32_t run = pc_run_at(pattern->random, 8, n, i);
    return run < 2   ? pc_end_code(encoding, false) + run
           : run < 6 ? pc_top_bit(encoding) + run - 4
                     : pc_end_code(encoding, true) + run - 7;
}

/* `extremes` between NaNs. No one input is sorted under every order of floats, so the seed picks one. */
PC_ANYWHERE pc_bits pc_special_code(const pc_pattern *pattern, bool descending, uint64_t i) {
    const pc_encoding encoding = pattern->encoding;
    const uint64_t way = pattern->random.seed % 4;
    const bool specials = pattern->kind == PC_FLOAT_SPECIALS;
    const bool nans_last = specials && way == 3 && descending;
    const bool has_low = nans_last || (specials ? way == 0 : way % 2 == 1);
    const bool has_high = !nans_last && way != (specials ? 1 : 2);
    const uint64_t low = has_low ? pattern->n / 8 : 0;
    const uint64_t high = has_high ? (pattern->n + 6) / 8 : 0;
    const uint64_t past = pattern->n - high;
    const pc_bits other_sign = pc_random_below(pattern->random, i, 3, 2) != 0 ? pc_ones(encoding.width) : 0;
    if (i >= low && i < past) {
        const pc_bits code = pc_extreme_code(pattern, past - low, i - low);
        return code ^ (specials && pc_is_float_zero(encoding, pc_item_of(encoding, code)) ? other_sign : 0);
    }
    const pc_bits code = i < low ? pc_code_between(0, pc_end_code(encoding, false) - 1,
                                                   pc_fraction_in_part(pattern->random, low, i))
                                 : pc_code_between(pc_end_code(encoding, true) + 1, pc_ones(encoding.width),
                                                   pc_fraction_in_part(pattern->random, high, i - past));
    return code ^ (specials && way >= 2 ? other_sign : 0);
}

/* The code of the key that has i others below it. */
PC_ANYWHERE pc_bits pc_rising_code(const pc_pattern *pattern, bool descending, uint64_t i) {
    const pc_encoding encoding = pattern->encoding;
    const uint64_t n = pattern->n;
    const uint64_t tile = pattern->tile_items;
    switch (pattern->kind) {
    case PC_RANDOM:
        return pc_even_code(pattern, n, i);
    case PC_ALL_EQUAL:
        return pc_even_code(pattern, 1, 0);
    case PC_ALL_ZERO:
        return pc_code_of(encoding, 0);
    case PC_ONE_OUTLIER:
        return pc_even_code(pattern, 2, pattern->random.seed % 2 == 0 ? i == n - 1 : i > 0);
    case PC_FEW_DISTINCT:
        return pc_even_code(pattern, 5, pc_run_at(pattern->random, 5, n, i));
    case PC_SIGN_ALTERNATING:
        return pc_dense_code(pattern, pc_top_bit(encoding), i);
    case PC_SORTED:
    case PC_REVERSED:
    case PC_NEARLY_SORTED:
        return pc_dense_code(pattern, pc_even_code(pattern, 1, 0), i);
    case PC_EXTREMES:
    case PC_INFINITIES:
        return pc_extreme_code(pattern, n, i);
    case PC_FLOAT_SPECIALS:
    case PC_NANS:
        return encoding.exponent_width != 0 ? pc_special_code(pattern, descending, i)
                                            : pc_extreme_code(pattern, n, i);
    case PC_LOWEST_TILES:
        return i < tile ? pc_end_code(encoding, false) : pc_even_code(pattern, n, i);
    case PC_HIGHEST_TILES:
        return n - i <= tile ? pc_end_code(encoding, true) : pc_even_code(pattern, n, i);
    case PC_EQUAL_TILES:
        return pc_even_code(pattern, (n - 1) / tile + 1, i / tile);
    default:
        return pc_clustered_code(pattern, i);
    }
}

/* Key i of the pattern's n. */
PC_OUT_OF_LINE pc_bits pc_sorted_key(const pc_pattern *pattern, bool descending, uint64_t i) {
    return pc_item_of(pattern->encoding,
                      pc_rising_code(pattern, descending, descending ? pattern->n - 1 - i : i));
}

#endif
