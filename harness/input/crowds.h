/* The patterns that crowd the k-th best key, for any k and at either end. docs/cases.md defines each. */
#ifndef PC_INPUT_CROWDS_H
#define PC_INPUT_CROWDS_H

#include "input/floats.h"

/* A whole number of either sign, each size a quarter as likely as the one below it. Unsigned types count from
 * their middle, and floats have both zeros. */
PC_ANYWHERE pc_bits pc_tied_item(pc_encoding encoding, pc_random random, uint64_t i) {
    const pc_bits bits = pc_random_bits(random, i, 0);
    const int64_t size = (63 - (int64_t)pc_log2((uint64_t)(bits >> 64) | 1)) / 2;
    const bool negative = (bits & 1) != 0;
    if (encoding.exponent_width != 0) {
        return pc_from_integer(encoding, size) | (negative ? pc_top_bit(encoding) : 0);
    }
    return pc_from_integer(encoding, negative ? -size : size) ^
           (encoding.is_signed ? 0 : pc_top_bit(encoding));
}

/* The items share so many highest bits, but for some that are random, as often as the seed says. Floats lie
 * near 1 or -1, where a conversion to f16 keeps them. */
PC_ANYWHERE pc_bits pc_clustered_item(pc_encoding encoding, pc_random random, uint64_t shared_bits,
                                      uint64_t i) {
    const pc_bits item = pc_random_bits(random, i, 0);
    const uint64_t way = random.seed % 4;
    if (way != 1 && pc_random_below(random, i, 1, way == 0 ? 1024 : way == 2 ? 16 : 16384) == 0) {
        return item;
    }
    const pc_bits drawn = pc_random_bits(random, 0, 6);
    const pc_bits centre = encoding.exponent_width != 0 ? pc_random_float(encoding, drawn, 0) : drawn;
    const pc_bits own = shared_bits < encoding.width ? pc_ones(encoding.width - (uint32_t)shared_bits) : 0;
    return (centre & ~own) | (item & own);
}

#endif
