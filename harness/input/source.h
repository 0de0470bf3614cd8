/* The recipe for one input array: plain data, from which any item can be made anywhere. */
#ifndef PC_INPUT_SOURCE_H
#define PC_INPUT_SOURCE_H

#include "input/bins.h"
#include "input/flags.h"
#include "input/interleave.h"
#include "input/pattern.h"
#include "input/range.h"
#include "input/segments.h"

typedef enum pc_source_kind {
    PC_FROM_PATTERN,
    PC_FROM_RUNS,        /* the pattern's item at the start of each run */
    PC_FROM_MARKED,      /* the pattern, with the flag in the lowest bit */
    PC_FROM_ORDERABLE,   /* the pattern, with infinities in place of NaNs */
    PC_FROM_INVERTIBLE,  /* the pattern as affine maps with odd multipliers, so that a scan forgets no item */
    PC_FROM_DIFFERENCES, /* steps between the pattern's narrow integers, so that any stretch sums exactly */
    PC_FROM_SMALL,       /* the pattern's narrow integers, read as signed */
    PC_FROM_CHECKED,     /* the low half of the pattern, under its complement */
    PC_FROM_POSITIONS,
    PC_FROM_MIXED_POSITIONS,
    PC_FROM_SEGMENT_POSITIONS,
    PC_FROM_BEGINS,
    PC_FROM_ENDS,
    PC_FROM_FLAGS,
    PC_FROM_INDICES,
    PC_FROM_BINS, /* the pattern, placed among a histogram's bins */
    PC_FROM_EDGES,
    PC_FROM_SORTED,  /* the pattern's sorted form, which two inputs may share out */
    PC_FROM_QUERIES, /* values at and next to those keys */
} pc_source_kind;

typedef struct pc_source {
    pc_source_kind kind;
    pc_encoding encoding; /* of the array */
    pc_pattern pattern;
    pc_flags flags;
    pc_indices_kind indices;
    pc_key_range range;
    uint64_t stride; /* PC_FROM_DIFFERENCES subtracts the integer so many places before */
    union {
        pc_bins bins;
        pc_sorting sorting;
    };
    uint64_t start; /* how many of its items come before the array's first */
} pc_source;

/* One-to-one on numbers of this width, for an odd multiplier. */
PC_ANYWHERE uint64_t pc_multiply_and_fold(uint32_t width, uint64_t multiplier, uint64_t number) {
    const uint64_t mask = (uint64_t)pc_ones(width);
    const uint64_t product = number * multiplier & mask;
    return (product ^ product >> width / 2) * multiplier & mask;
}

/* A value that fills its width. Position 0 has all bits set, which some kernels use as a marker. */
PC_ANYWHERE uint64_t pc_mixed_position(uint32_t width, uint64_t position) {
    return pc_multiply_and_fold(width, UINT64_C(0x9e3779b97f4a7c15), position) ^ (uint64_t)pc_ones(width);
}

/* The position that a value was mixed from. The multiplier is the inverse of the one above. */
PC_ANYWHERE uint64_t pc_unmixed_position(uint32_t width, uint64_t value) {
    return pc_multiply_and_fold(width, UINT64_C(0xf1de83e19937733d), ~value);
}

/* An item for with=checked, from the number in its low half. */
PC_ANYWHERE pc_bits pc_checked_item(uint32_t width, pc_bits number) {
    return (~number & pc_ones(width / 2)) << width / 2 | (number & pc_ones(width / 2));
}

PC_ANYWHERE pc_bits pc_patterned_item(const pc_source *source, uint64_t i) {
    const pc_encoding encoding = source->encoding;
    const uint64_t place = source->kind == PC_FROM_RUNS ? pc_run_start(&source->flags, i) : i;
    const pc_bits drawn = source->kind == PC_FROM_SORTED
                              ? pc_interleaved_key(&source->pattern, source->sorting, i)
                          : source->kind == PC_FROM_QUERIES ? pc_query(&source->pattern, source->sorting, i)
                                                            : pc_pattern_item(&source->pattern, place);
    const pc_bits item = source->range.below != 0 ? pc_into_range(encoding, source->range, drawn) : drawn;
    switch (source->kind) {
    case PC_FROM_MARKED:
        return (item & ~(pc_bits)1) | (pc_flag(&source->flags, i) != 0);
    case PC_FROM_ORDERABLE:
        return pc_is_nan(encoding, item) ? (item & pc_top_bit(encoding)) | pc_infinity(encoding) : item;
    case PC_FROM_INVERTIBLE:
        return item | (pc_bits)1 << (encoding.width / 2);
    case PC_FROM_CHECKED:
        return pc_checked_item(encoding.width, item);
    case PC_FROM_DIFFERENCES: {
        const pc_bits before = i < source->stride ? 0 : pc_pattern_item(&source->pattern, i - source->stride);
        return pc_from_integer(encoding, (int64_t)item - (int64_t)before);
    }
    case PC_FROM_SMALL:
        return pc_from_integer(encoding, (int64_t)(item ^ pc_top_bit(source->pattern.encoding)) -
                                             (int64_t)pc_top_bit(source->pattern.encoding));
    default:
        return item;
    }
}

/* `segments` is read only by the sources that have to do with them. */
PC_ANYWHERE pc_bits pc_source_item(const pc_source *source, const pc_segments *segments, uint64_t i) {
    i += source->start;
    switch (source->kind) {
    case PC_FROM_POSITIONS:
        return i & pc_ones(source->encoding.width);
    case PC_FROM_MIXED_POSITIONS:
        return pc_mixed_position(source->encoding.width, i);
    case PC_FROM_SEGMENT_POSITIONS: {
        const uint64_t begin = pc_segment_in_order(segments, pc_segment_reaching(segments, i)).begin;
        return i < begin ? 0 : i - begin;
    }
    case PC_FROM_BEGINS:
        return pc_segment(segments, i).begin;
    case PC_FROM_ENDS:
        return pc_segment(segments, i).end;
    case PC_FROM_BINS:
        return pc_item_among_bins(&source->bins, source->encoding, &source->pattern, i);
    case PC_FROM_EDGES:
        return pc_edge(&source->bins, source->encoding, source->pattern.random.seed, i);
    case PC_FROM_FLAGS:
        return pc_flag(&source->flags, i);
    case PC_FROM_INDICES:
        return pc_index(source->indices, source->pattern.random, source->pattern.n, i);
    default:
        return pc_patterned_item(source, i);
    }
}

#endif
