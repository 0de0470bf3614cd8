/* The patterns for sums of floats, which are added as they are. docs/cases.md defines each. */
#ifndef PC_INPUT_FLOATS_H
#define PC_INPUT_FLOATS_H

#include "input/random.h"

/* The seed scales some patterns by a power of two, as far down or up as the type leaves room for. */
PC_ANYWHERE int32_t pc_scale_of(pc_encoding encoding, pc_random random) {
    const int32_t room = ((int32_t)pc_ones(encoding.exponent_width - 1) - 15) / 2;
    return random.seed % 4 == 1 ? -room : random.seed % 4 == 2 ? room : 0;
}

/* Before it is scaled: multiples of the last place of 1. One is a little above 1 and one a little below -1,
 * and both need the whole mantissa. The rest come to at most a half together, so that any choice of items
 * sums exactly. */
PC_ANYWHERE pc_bits pc_exact_fraction(pc_encoding encoding, pc_random random, uint64_t n, uint64_t i) {
    const uint32_t fraction_width = pc_fraction_width(encoding);
    const uint64_t half = UINT64_C(1) << (fraction_width - 1);
    const bool positive = i == pc_random_below(random, 0, 5, n < 32 ? n : 32);
    const bool negative = i == n / 2 + pc_random_below(random, 1, 5, n - n / 2);
    const uint64_t largest = n <= half ? half / n : (uint64_t)(i % (n / half + 1) == n / half);
    const int64_t wide = (int64_t)((2 * half + pc_random_below(random, i, 1, half)) | 1);
    const int64_t small = (int64_t)pc_random_below(random, i, 1, 2 * largest + 1) - (int64_t)largest;
    return pc_from_fixed(encoding,
                         positive   ? wide
                         : negative ? -wide
                                    : small,
                         pc_scale_of(encoding, random) - (int32_t)fraction_width);
}

/* A random sign and mantissa, with this exponent. */
PC_ANYWHERE pc_bits pc_random_float(pc_encoding encoding, pc_bits random, int32_t power) {
    const pc_bits kept = pc_top_bit(encoding) | pc_ones(pc_fraction_width(encoding));
    return (random & kept) | pc_from_fixed(encoding, 1, power);
}

/* The seed picks one of four ways to place outliers. A single early one shows whether it is passed on from
 * tile to tile, and many show whether one leaks into the next segment. */
PC_ANYWHERE bool pc_is_outlier(pc_random random, uint64_t n, uint64_t i) {
    const uint64_t way = random.seed % 4;
    const uint64_t first = way == 2 ? n - 1 : pc_random_below(random, 0, 5, way == 0 ? n : n / 16 + 1);
    const bool several = way == 0 || way == 3;
    return i == first || (several && i > first && pc_random_below(random, i, 2, way == 0 ? 64 : 8) == 0);
}

/* What lies between outliers: a whole number from -2 to 3, so that sums of many are still exact. */
PC_ANYWHERE pc_bits pc_small_float(pc_encoding encoding, pc_random random, uint64_t i) {
    return pc_from_integer(encoding, (int64_t)pc_random_below(random, i, 1, 6) - 2);
}

/* So large that the small floats vanish beside it, even in a double, if the type's range allows. */
PC_ANYWHERE pc_bits pc_huge_float(pc_encoding encoding, pc_bits random) {
    const int32_t most = (int32_t)pc_ones(encoding.exponent_width - 1) - 1;
    return pc_random_float(encoding, random, most < 80 ? most : 80);
}

/* A quiet NaN. One in four has all its bits set, which some kernels use as a marker. */
PC_ANYWHERE pc_bits pc_random_nan(pc_encoding encoding, pc_bits random) {
    const pc_bits quiet = pc_infinity(encoding) | (pc_bits)1 << (pc_fraction_width(encoding) - 1);
    return random >> 126 == 0 ? ~(pc_bits)0 : random | quiet;
}

#endif
