/* An array's digest is the sum of its items' digests, so that any part can be added anywhere, in any order.
 */
#ifndef PC_INPUT_DIGEST_H
#define PC_INPUT_DIGEST_H

#include "input/bits.h"

/* One-to-one, and each bit of the word reaches every bit of the result (MurmurHash3's constants). */
PC_ANYWHERE uint64_t pc_mix(uint64_t word) {
    word = (word ^ (word >> 33)) * UINT64_C(0xff51afd7ed558ccd);
    word = (word ^ (word >> 33)) * UINT64_C(0xc4ceb9fe1a85ec53);
    return word ^ (word >> 33);
}

PC_ANYWHERE uint64_t pc_item_digest(pc_bits item, uint64_t index) {
    const uint64_t place = pc_mix((index + 1) * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)(item >> 64));
    return pc_mix(place ^ (uint64_t)item);
}

/* A word of what fills guard regions, outputs and scratch. Every byte is odd, so none is zero. */
PC_ANYWHERE uint64_t pc_fill_value(uint64_t seed, uint64_t index) {
    const uint64_t word = (seed + index) * UINT64_C(0x9e3779b97f4a7c15);
    return (word ^ (word >> 29)) | UINT64_C(0x0101010101010101);
}

/* One item for each class of computed floats: the zeros, and the NaNs. */
PC_ANYWHERE pc_bits pc_class_of(pc_encoding encoding, pc_bits item) {
    return pc_is_nan(encoding, item) ? pc_ones(encoding.width) : pc_is_float_zero(encoding, item) ? 0 : item;
}

#endif
