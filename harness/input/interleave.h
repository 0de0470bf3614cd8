/* Two sorted inputs that belong together: the halves of a merge, or keys and the queries that search them.
 * docs/cases.md defines each way in which they interleave. */
#ifndef PC_INPUT_INTERLEAVE_H
#define PC_INPUT_INTERLEAVE_H

#include "input/sorted.h"

typedef enum pc_interleave_kind {
    PC_INTERLEAVE_RANDOM,
    PC_INTERLEAVE_ALTERNATING,
    PC_INTERLEAVE_STRETCHES,
    PC_INTERLEAVE_BEFORE,
    PC_INTERLEAVE_AFTER,
} pc_interleave_kind;

/* All zeros for a single input that rises. */
typedef struct pc_sorting {
    uint64_t second_n; /* the length of the second input, or the number of queries */
    pc_interleave_kind interleave;
    bool descending;
    bool random_queries;
} pc_sorting;

/* How many of the second input's keys in a stretch lie in its left half. */
PC_ANYWHERE uint64_t pc_seconds_on_left(pc_interleave_kind kind, uint64_t choice, uint64_t size,
                                        uint64_t seconds, uint64_t spread) {
    const uint64_t right = size - size / 2;
    const uint64_t fewest = seconds > right ? seconds - right : 0;
    const uint64_t most = seconds < size / 2 ? seconds : size / 2;
    if (kind == PC_INTERLEAVE_BEFORE || kind == PC_INTERLEAVE_AFTER) {
        return kind == PC_INTERLEAVE_BEFORE ? fewest : most;
    }
    if (kind == PC_INTERLEAVE_ALTERNATING) {
        return (fewest + most) / 2;
    }
    if (kind == PC_INTERLEAVE_STRETCHES && choice % 8 == 0) {
        return choice % 16 == 0 ? fewest : most;
    }
    /* Up to `spread` from an even share, to either side. */
    const uint64_t half = (most - fewest) / 2;
    const uint64_t margin = kind == PC_INTERLEAVE_RANDOM && half > spread ? half - spread : 0;
    return fewest + margin + (uint64_t)((pc_bits)choice * (most - fewest - 2 * margin + 1) >> 64);
}

/* Of `size` places in order, the one that item i of the first or the second input takes. The places are
 * halved until a stretch belongs to one input. */
PC_OUT_OF_LINE uint64_t pc_interleaved_place(pc_sorting sorting, uint64_t seed, uint64_t size, bool second,
                                             uint64_t i) {
    const pc_random random = {seed, PC_RANDOM_SECOND_KEYS};
    uint64_t choice = (uint64_t)pc_random_bits(random, 0, 0);
    uint64_t begin = 0;
    uint32_t level = pc_log2(size);
    for (uint64_t seconds = sorting.second_n; seconds != 0 && seconds != size; level -= level > 0) {
        /* Independent choices would stray by about the square root. */
        const uint64_t on_left =
            pc_seconds_on_left(sorting.interleave, choice, size, seconds, UINT64_C(1) << level / 2 >> 1);
        const uint64_t own_on_left = second ? on_left : size / 2 - on_left;
        const bool left = i < own_on_left;
        i -= left ? 0 : own_on_left;
        begin += left ? 0 : size / 2;
        seconds = left ? on_left : seconds - on_left;
        size = left ? size / 2 : size - size / 2;
        choice = pc_mix(choice + 1 + left);
    }
    return begin + i;
}

/* Key i of the two inputs end to end. They share out the pattern's n sorted keys. */
PC_ANYWHERE pc_bits pc_interleaved_key(const pc_pattern *pattern, pc_sorting sorting, uint64_t i) {
    const uint64_t first_n = pattern->n - sorting.second_n;
    const bool second = i >= first_n;
    return pc_sorted_key(
        pattern, sorting.descending,
        pc_interleaved_place(sorting, pattern->random.seed, pattern->n, second, second ? i - first_n : i));
}

/* The first or the last key that the type has in this order. Nothing lies beyond a NaN, and the queries of
 * `nans` have one even if its keys do not. */
PC_ANYWHERE pc_bits pc_outermost_key(const pc_pattern *pattern, bool descending, bool last) {
    const pc_encoding encoding = pattern->encoding;
    const pc_bits own = pattern->n > 0 ? pc_sorted_key(pattern, descending, last ? pattern->n - 1 : 0) : 0;
    if (pc_is_nan(encoding, own)) {
        return own;
    }
    const bool highest = last != descending;
    return highest && pattern->kind == PC_NANS && encoding.exponent_width != 0
               ? pc_infinity(encoding) | (pc_bits)1 << (pc_fraction_width(encoding) - 1)
               : pc_item_of(encoding, pc_end_code(encoding, highest));
}

/* The value next to a key on the way to another, or the key itself if none lies between them. */
PC_ANYWHERE pc_bits pc_next_toward(pc_encoding encoding, pc_bits key, pc_bits other) {
    const pc_bits from = pc_code_of(encoding, key);
    const pc_bits to = pc_code_of(encoding, other);
    if (pc_is_nan(encoding, key) || pc_is_nan(encoding, other) || (from < to ? to - from : from - to) < 2) {
        return key;
    }
    return pc_item_of(encoding, from < to ? from + 1 : from - 1);
}

/* One of 3n + 2 candidates, which are in order: the type's first value; for each key the value just before
 * it, the key and the value just after it; and the type's last value. */
PC_OUT_OF_LINE pc_bits pc_query(const pc_pattern *pattern, pc_sorting sorting, uint64_t i) {
    const uint64_t last = 3 * pattern->n + 1;
    const pc_random random = {pattern->random.seed, PC_RANDOM_QUERIES};
    const uint64_t end = pc_random_below(random, i, 1, 32);
    const uint64_t candidate =
        !sorting.random_queries
            ? pc_interleaved_place(sorting, random.seed, last + sorting.second_n, true, i) - i
        : end < 2 ? end * last
                  : pc_random_below(random, i, 0, last + 1);
    if (candidate == 0 || candidate == last) {
        return pc_outermost_key(pattern, sorting.descending, candidate == last);
    }
    const uint64_t place = (candidate - 1) / 3;
    const pc_bits key = pc_sorted_key(pattern, sorting.descending, place);
    if (candidate % 3 == 2) {
        return key;
    }
    /* Sorted queries must not pass the neighbouring key, which may be an equal one. */
    const bool after = candidate % 3 == 0;
    const bool hemmed = !sorting.random_queries && (after ? place + 1 < pattern->n : place > 0);
    return pc_next_toward(pattern->encoding, key,
                          hemmed ? pc_sorted_key(pattern, sorting.descending, after ? place + 1 : place - 1)
                                 : pc_outermost_key(pattern, sorting.descending, after));
}

#endif
