/* A range of keys. The pattern is made for unsigned integers with as many bits as the range needs, and then
 * stretched over the range, so that it keeps its order and reaches both ends. */
#ifndef PC_INPUT_RANGE_H
#define PC_INPUT_RANGE_H

#include "input/bits.h"

typedef struct pc_key_range {
    int64_t lowest;
    uint64_t below; /* 0 for the whole type */
} pc_key_range;

PC_ANYWHERE pc_bits pc_range_size(pc_key_range range) {
    return (pc_bits)((__int128)range.below - range.lowest);
}

/* The width of the pattern. */
PC_ANYWHERE uint32_t pc_range_width(pc_encoding encoding, pc_key_range range) {
    return encoding.exponent_width != 0 ? 32 : pc_log2((uint64_t)(pc_range_size(range) - 1)) + 1;
}

/* Floats are spread evenly between the two whole numbers, which are at most 2^53 from zero. */
PC_ANYWHERE pc_bits pc_into_range(pc_encoding encoding, pc_key_range range, pc_bits item) {
    const uint32_t width = pc_range_width(encoding, range);
    if (encoding.exponent_width == 0) {
        return ((pc_bits)range.lowest + (item * pc_range_size(range) >> width)) & pc_ones(encoding.width);
    }
    const uint32_t places = 60 - pc_log2((uint64_t)pc_range_size(range) | range.below);
    const int64_t offset = (int64_t)(item * (pc_range_size(range) << places) >> width);
    return pc_from_fixed(encoding, range.lowest * (INT64_C(1) << places) + offset, -(int32_t)places);
}

#endif
