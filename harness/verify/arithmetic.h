/* The arithmetic of the certificates. It works on bits alone, and shares no code with that of the references,
 * which goes through doubles, so that each checks the other. */
#ifndef PC_VERIFY_ARITHMETIC_H
#define PC_VERIFY_ARITHMETIC_H

#include "verify/task.h"

PC_ANYWHERE uint64_t pc_exponent_bias(pc_encoding encoding) {
    return (uint64_t)pc_ones(encoding.exponent_width - 1);
}

/* A float must be a whole number below 2^53; anything else gives some number. */
PC_ANYWHERE uint64_t pc_whole_number(pc_encoding encoding, pc_bits item) {
    const uint64_t sign = (uint64_t)pc_top_bit(encoding);
    if (encoding.exponent_width == 0) {
        return encoding.is_signed ? ((uint64_t)item ^ sign) - sign : (uint64_t)item;
    }
    const uint32_t fraction_width = pc_fraction_width(encoding);
    const uint64_t power =
        (uint64_t)(pc_magnitude(encoding, item) >> fraction_width) - pc_exponent_bias(encoding);
    const pc_bits significand = (item & pc_ones(fraction_width)) | (pc_bits)1 << fraction_width;
    const uint64_t size = power > 53 ? 0 : (uint64_t)(significand << power >> fraction_width);
    return (item & sign) != 0 ? 0 - size : size;
}

/* To a float type that holds every value of the first. */
PC_OUT_OF_LINE pc_bits pc_widen(pc_encoding from, pc_encoding to, pc_bits item) {
    const pc_bits sign = (item & pc_top_bit(from)) != 0 ? pc_top_bit(to) : 0;
    const uint64_t magnitude = (uint64_t)pc_magnitude(from, item);
    if (magnitude == 0 || magnitude >= pc_infinity(from)) {
        return sign | (magnitude == 0 ? 0 : pc_infinity(to));
    }
    /* A subnormal becomes normal where the exponent has room. */
    const uint32_t width = pc_fraction_width(from);
    const bool normalised = magnitude >> width == 0 && to.exponent_width > from.exponent_width;
    const uint32_t steps = normalised ? width - pc_log2(magnitude) : 0;
    const pc_bits rebias = (pc_bits)(pc_exponent_bias(to) - pc_exponent_bias(from) - steps)
                           << pc_fraction_width(to);
    return sign | (((pc_bits)magnitude << (steps + pc_fraction_width(to) - width)) + rebias);
}

PC_ANYWHERE pc_bits pc_cast(pc_encoding from, pc_encoding to, pc_bits item) {
    if (from.width == to.width) {
        return item;
    }
    return from.exponent_width != 0 ? pc_widen(from, to, item)
                                    : pc_whole_number(from, item) & pc_ones(to.width);
}

/* For items that are not NaN. */
PC_ANYWHERE bool pc_is_below(pc_encoding encoding, pc_bits a, pc_bits b) {
    return pc_code_of(encoding, pc_class_of(encoding, a)) < pc_code_of(encoding, pc_class_of(encoding, b));
}

PC_ANYWHERE pc_bits pc_apply(pc_operator with, pc_encoding encoding, pc_bits left, pc_bits right) {
    const uint32_t half = encoding.width / 2;
    const uint64_t low_half = (uint64_t)pc_ones(half);
    switch (with) {
    case PC_CHECKED:
        return pc_checked_item(encoding.width, left + right);
    case PC_SUM:
        return pc_from_integer(encoding,
                               (int64_t)(pc_whole_number(encoding, left) + pc_whole_number(encoding, right)));
    case PC_AFFINE: {
        const uint64_t multiplier = (uint64_t)right >> half;
        const uint64_t addend = ((uint64_t)left * multiplier + (uint64_t)right) & low_half;
        return ((((uint64_t)left >> half) * multiplier) & low_half) << half | addend;
    }
    case PC_MIN:
    case PC_ARGMIN:
        return pc_is_below(encoding, right, left) ? right : left;
    case PC_MAX:
    case PC_ARGMAX:
        return pc_is_below(encoding, left, right) ? right : left;
    }
    /* There is no default label, so the compiler reports an operator that has no case above. */
    return 0;
}

/* Whether key i is the first of a run of equal keys. */
PC_ANYWHERE bool pc_is_head(const pc_task *task, uint64_t i) {
    if (i == 0) {
        return true;
    }
    const pc_encoding encoding = task->order.encoding;
    const pc_bits key = pc_input(task, PC_SLOT(keys_in), i);
    return pc_is_nan(encoding, key) ||
           pc_class_of(encoding, key) != pc_class_of(encoding, pc_input(task, PC_SLOT(keys_in), i - 1));
}

#endif
