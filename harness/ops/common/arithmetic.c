#include "ops/common/arithmetic.h"

#include "input/real.h"
#include "input/source.h"

#include <stdlib.h>

double pc_to_double(pc_type type, pc_bits item) {
    const pc_encoding encoding = pc_encoding_of(type);
    if (encoding.exponent_width == 0) {
        return (double)pc_to_integer(type, item);
    }
    const uint32_t fraction_width = pc_fraction_width(encoding);
    const pc_bits magnitude = pc_magnitude(encoding, item);
    const int32_t exponent = (int32_t)(magnitude >> fraction_width);
    const uint64_t fraction = (uint64_t)(magnitude & pc_ones(fraction_width));
    const uint64_t significand = exponent == 0 ? fraction : fraction | UINT64_C(1) << fraction_width;
    const int32_t scale =
        (exponent == 0 ? 1 : exponent) - pc_exponent_bias(encoding) - (int32_t)fraction_width;
    const double size = magnitude > pc_infinity(encoding)    ? NAN
                        : magnitude == pc_infinity(encoding) ? INFINITY
                                                             : ldexp((double)significand, scale);
    return item == magnitude ? size : -size;
}

__int128 pc_to_integer(pc_type type, pc_bits item) {
    const pc_encoding encoding = pc_encoding_of(type);
    const pc_bits sign = encoding.is_signed ? pc_top_bit(encoding) : 0;
    return (__int128)(item ^ sign) - (__int128)sign;
}

pc_bits pc_convert(pc_type from, pc_type to, pc_bits item) {
    if (from == to) {
        return item;
    }
    return pc_type_is_float(from) ? pc_from_double(pc_encoding_of(to), pc_to_double(from, item))
                                  : (pc_bits)pc_to_integer(from, item) & pc_ones(pc_encoding_of(to).width);
}

bool pc_equal(pc_type type, pc_bits a, pc_bits b) {
    return pc_type_is_float(type) ? pc_to_double(type, a) == pc_to_double(type, b) : a == b;
}

bool pc_less(pc_type type, pc_bits a, pc_bits b) {
    return pc_type_is_float(type) ? pc_to_double(type, a) < pc_to_double(type, b)
                                  : pc_to_integer(type, a) < pc_to_integer(type, b);
}

bool pc_beats(pc_operator with, pc_type type, pc_bits item, pc_bits best) {
    if (pc_is_nan(pc_encoding_of(type), item)) {
        return !pc_is_nan(pc_encoding_of(type), best);
    }
    return with == PC_MIN || with == PC_ARGMIN ? pc_less(type, item, best) : pc_less(type, best, item);
}

static pc_bits compose(uint32_t half, pc_bits first, pc_bits second) {
    const pc_bits multiplier = (first >> half) * (second >> half);
    const pc_bits addend = (first & pc_ones(half)) * (second >> half) + (second & pc_ones(half));
    return (multiplier & pc_ones(half)) << half | (addend & pc_ones(half));
}

pc_bits pc_combine(pc_operator with, pc_type type, pc_bits left, pc_bits right) {
    const uint32_t width = pc_encoding_of(type).width;
    switch (with) {
    case PC_MIN:
    case PC_ARGMIN:
    case PC_MAX:
    case PC_ARGMAX:
        return pc_beats(with, type, right, left) ? right : left;
    case PC_AFFINE:
        return compose(width / 2, left, right);
    case PC_CHECKED:
        return pc_checked_item(width, left + right);
    case PC_SUM:
        return pc_type_is_float(type) ? pc_from_double(pc_encoding_of(type),
                                                       pc_to_double(type, left) + pc_to_double(type, right))
                                      : (left + right) & pc_ones(width);
    }
    /* There is no default label, so the compiler reports an operator that has no case above. */
    abort();
}

pc_bits pc_identity(pc_operator with, pc_type type, bool finite) {
    const pc_encoding encoding = pc_encoding_of(type);
    const bool highest = with == PC_MIN || with == PC_ARGMIN;
    if (with == PC_CHECKED) {
        return pc_checked_item(encoding.width, 0);
    }
    if (with == PC_SUM || with == PC_AFFINE) {
        return with == PC_SUM ? 0 : (pc_bits)1 << (encoding.width / 2);
    }
    if (pc_type_is_float(type)) {
        return (highest ? 0 : pc_top_bit(encoding)) | (pc_infinity(encoding) - finite);
    }
    return pc_item_of(encoding, highest ? pc_ones(encoding.width) : 0);
}

bool pc_starts_run(const pc_call *call, uint64_t i) {
    return i == 0 ||
           !pc_equal(call->key, pc_get(call->keys_in, call->key, i - 1), pc_get(call->keys_in, call->key, i));
}

const char *pc_nans_outside_contract(const pc_call *call, const pc_contract *contract) {
    const bool at_risk = pc_type_is_float(call->item) && call->with != PC_SUM && !contract->propagates_nans;
    for (uint64_t i = 0; at_risk && i < call->n; i++) {
        if (pc_is_nan(pc_encoding_of(call->item), pc_get(call->items_in, call->item, i))) {
            return "an item is NaN, and it does not declare propagates_nans";
        }
    }
    return NULL;
}
