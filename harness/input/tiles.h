/* What the patterns that know about waves, tiles and digits are made of. docs/cases.md defines each. */
#ifndef PC_INPUT_TILES_H
#define PC_INPUT_TILES_H

#include "input/random.h"

/* A tile is special if it holds the middle item, which is a likely pivot. So is one in four of the others. */
PC_ANYWHERE bool pc_is_special_tile(pc_random random, uint64_t n, uint64_t tile_items, uint64_t tile) {
    return tile == n / 2 / tile_items || pc_random_below(random, tile, 5, 4) == 0;
}

/* All zeros, all ones, or one random value. */
PC_ANYWHERE pc_bits pc_constant_for(pc_random random, uint64_t index, uint64_t which) {
    return which == 0 ? 0 : which == 1 ? ~(pc_bits)0 : pc_random_bits(random, index, 6);
}

/* Zeros, but for one item in each tile, which is therefore the tile's sum: -1, 1, or a limit of a signed
 * type. The first tile has -1. */
PC_ANYWHERE pc_bits pc_marker_item(pc_encoding encoding, pc_random random, uint64_t tile_items, uint64_t i) {
    const uint64_t tile = i / tile_items;
    const uint64_t which = tile == 0 ? 0 : pc_random_below(random, tile, 6, 4);
    const pc_bits marker = which < 2 ? (pc_bits)(2 * (int64_t)which - 1) : pc_top_bit(encoding) - (which - 2);
    return i % tile_items == pc_random_below(random, tile, 5, tile_items) ? marker : 0;
}

PC_ANYWHERE pc_bits pc_top_byte(pc_encoding encoding) {
    return pc_ones(encoding.width) ^ (pc_ones(encoding.width) >> 8);
}

/* The item, with the lowest or the highest byte that all of its tile share. */
PC_ANYWHERE pc_bits pc_with_shared_digit(pc_encoding encoding, pc_random random, uint64_t tile,
                                         pc_bits item) {
    const uint64_t choice = pc_random_below(random, tile, 7, 6);
    const pc_bits digit = choice < 3 ? 0xff : pc_top_byte(encoding);
    return (item & ~digit) | (pc_constant_for(random, tile, choice % 3) & digit);
}

/* The highest byte is one of 16. In three of four such bins, all items are the same. */
PC_ANYWHERE pc_bits pc_binned_item(pc_encoding encoding, pc_random random, uint64_t i) {
    const uint64_t bin = pc_random_below(random, i, 1, 16);
    const pc_bits rest = bin % 4 == 3 ? pc_random_bits(random, i, 0) : pc_constant_for(random, bin, bin % 4);
    return (pc_random_bits(random, bin, 7) & pc_top_byte(encoding)) | (rest & ~pc_top_byte(encoding));
}

#endif
