/* From a double to a float item of any width. Unlike bits.h, this is for the host alone. */
#ifndef PC_INPUT_REAL_H
#define PC_INPUT_REAL_H

#include "input/bits.h"

#include <math.h>

static inline int32_t pc_exponent_bias(pc_encoding encoding) {
    return (int32_t)pc_ones(encoding.exponent_width - 1);
}

/* The nearest item, or an infinity past the type's range. */
static inline pc_bits pc_from_double(pc_encoding encoding, double number) {
    if (isnan(number)) {
        return pc_top_bit(encoding) - 1;
    }
    const pc_bits sign = signbit(number) ? pc_top_bit(encoding) : 0;
    if (number == 0 || isinf(number)) {
        return sign | (number == 0 ? 0 : pc_infinity(encoding));
    }
    const uint32_t fraction_width = pc_fraction_width(encoding);
    const int32_t lowest_power = 1 - pc_exponent_bias(encoding);
    const int32_t power = ilogb(number) > lowest_power ? ilogb(number) : lowest_power;
    const uint64_t significand = (uint64_t)rint(ldexp(fabs(number), (int32_t)fraction_width - power));
    /* A normal significand's leading bit adds one to the exponent. */
    const pc_bits magnitude = ((pc_bits)(power - lowest_power) << fraction_width) + significand;
    return sign | (magnitude < pc_infinity(encoding) ? magnitude : pc_infinity(encoding));
}

#endif
