/* A histogram's edges, and items that are placed among them. docs/ops.md describes each choice. */
#ifndef PC_INPUT_BINS_H
#define PC_INPUT_BINS_H

#include "input/pattern.h"

typedef enum pc_edges_kind {
    PC_EVEN_EDGES, /* which the subject works out from the first and the last */
    PC_UNIFORM_EDGES,
    PC_UNEVEN_EDGES,
    PC_REPEATED_EDGES,
    PC_OPEN_EDGES,
} pc_edges_kind;

typedef enum pc_placement {
    PC_INSIDE_BINS,
    PC_AROUND_BINS,
    PC_AT_EDGES,
    PC_UNPLACED, /* the pattern as it is */
} pc_placement;

/* Places are whole numbers, in units of 2^power. For float edges, the range lies within 2^58 of zero. */
typedef struct pc_bins {
    uint64_t lower; /* the low bits of the range's first place */
    uint64_t span;
    uint64_t count;      /* at most 2^32 */
    uint64_t first_code; /* no item's code lies outside these two */
    uint64_t last_code;
    int16_t power;
    bool negative;     /* the first place is below zero */
    bool avoids_edges; /* a kernel could round a float on an inner edge into either bin */
    uint8_t edges;     /* a pc_edges_kind */
    uint8_t placement; /* a pc_placement */
} pc_bins;

/* The first place that is at least j even bins from the start. */
PC_ANYWHERE uint64_t pc_even_offset(const pc_bins *bins, uint64_t j) {
    const uint64_t count = bins->count;
    return j * (bins->span / count) + (j * (bins->span % count) + count - 1) / count;
}

/* Uneven bins grow wider from first to last, by random steps. None is empty if there are places enough. */
PC_OUT_OF_LINE uint64_t pc_edge_offset(const pc_bins *bins, uint64_t seed, uint64_t edge) {
    const uint64_t j = bins->edges == PC_REPEATED_EDGES && edge < bins->count ? (edge + 1) / 3 * 3 : edge;
    if (j == 0 || j >= bins->count) {
        return j == 0 ? 0 : bins->span;
    }
    if (bins->edges == PC_EVEN_EDGES || bins->edges == PC_UNIFORM_EDGES) {
        return pc_even_offset(bins, j);
    }
    const pc_random random = {seed, PC_RANDOM_EDGES};
    const uint64_t least = bins->span >= bins->count;
    const uint64_t fraction = (j << 32 | (uint32_t)pc_random_bits(random, j, 0)) / bins->count;
    return least * j + (uint64_t)((pc_bits)(bins->span - least * bins->count) * fraction * fraction >> 64);
}

/* The code of the item at so many places from the start. A float rounds toward zero and an integer down. An
 * integer that the type does not hold gives a code outside the type's. */
PC_ANYWHERE __int128 pc_code_at(const pc_bins *bins, pc_encoding encoding, __int128 offset) {
    const __int128 place = (__int128)bins->lower - ((__int128)bins->negative << 64) + offset;
    if (encoding.exponent_width != 0) {
        return (__int128)pc_code_of(encoding, pc_from_fixed(encoding, (int64_t)place, bins->power));
    }
    const __int128 number = bins->power > 0 ? place * ((__int128)1 << bins->power) : place >> -bins->power;
    return number + (__int128)pc_code_of(encoding, 0);
}

PC_OUT_OF_LINE pc_bits pc_edge(const pc_bins *bins, pc_encoding encoding, uint64_t seed, uint64_t j) {
    if (bins->edges == PC_OPEN_EDGES && (j == 0 || j == bins->count)) {
        return pc_at_fraction(encoding, j == 0 ? 0 : ~(pc_bits)0);
    }
    return pc_item_of(encoding, (pc_bits)pc_code_at(bins, encoding, pc_edge_offset(bins, seed, j)));
}

/* `fraction` says how far through the range a float lies, in units of 2^-64. With even bins, it is moved to a
 * whole quarter of its bin. */
PC_ANYWHERE __int128 pc_spread_offset(const pc_bins *bins, uint64_t fraction) {
    const uint64_t margin = bins->placement == PC_AROUND_BINS ? bins->count / 8 + 1 : 0;
    const pc_bits scaled = (pc_bits)fraction * (bins->count + 2 * margin);
    const int64_t bin = (int64_t)(scaled >> 64) - (int64_t)margin;
    const int64_t nearest = bin < 0 ? 0 : bin > (int64_t)bins->count ? (int64_t)bins->count : bin;
    const uint64_t width = bins->span / bins->count;
    uint64_t within = (uint64_t)scaled;
    if (bins->edges == PC_EVEN_EDGES) {
        within &= UINT64_C(3) << 62;
        within = within == 0 && bins->avoids_edges && bin > 0 && bin != (int64_t)bins->count
                     ? UINT64_C(1) << 63
                     : within;
    }
    return (__int128)pc_even_offset(bins, (uint64_t)nearest) + (__int128)(bin - nearest) * width +
           (__int128)((pc_bits)width * within >> 64);
}

/* Of five items, two are on their edge, two are next to it, and one is up to 2^31 values away. */
PC_ANYWHERE int64_t pc_distance_from_edge(pc_encoding encoding, pc_random random, uint64_t i) {
    const uint64_t kind = pc_random_below(random, i, 7, 10);
    const int64_t size = kind < 4   ? 0
                         : kind < 8 ? 1
                                    : INT64_C(1) << pc_random_below(random, i, 8, encoding.width / 2);
    return kind % 2 == 0 ? size : -size;
}

/* The pattern is of unsigned integers, which are stretched over the items' codes, the range or the edges. */
PC_OUT_OF_LINE pc_bits pc_item_among_bins(const pc_bins *bins, pc_encoding encoding,
                                          const pc_pattern *pattern, uint64_t i) {
    const uint64_t fraction = (uint64_t)pc_pattern_item(pattern, i) << (64 - pattern->encoding.width);
    __int128 code = 0;
    if (bins->placement == PC_AT_EDGES) {
        const uint64_t edge = (uint64_t)((pc_bits)fraction * (bins->count + 1) >> 64);
        code = pc_code_at(bins, encoding, pc_edge_offset(bins, pattern->random.seed, edge)) +
               pc_distance_from_edge(encoding, pattern->random, i);
    } else if (encoding.exponent_width != 0) {
        code = pc_code_at(bins, encoding, pc_spread_offset(bins, fraction));
    } else {
        code = bins->first_code +
               (uint64_t)(((pc_bits)(bins->last_code - bins->first_code) + 1) * fraction >> 64);
    }
    code = code < bins->first_code ? bins->first_code : code > bins->last_code ? bins->last_code : code;
    return pc_item_of(encoding, (pc_bits)code);
}

#endif
