/* The ops that compute, worked out on the numbers themselves. */
#include "tests/property/reference.h"

#include <float.h>
#include <math.h>

/* As C converts an integer to an integer type. */
static long double wrap(pc_type type, __int128 number) {
    return number_of(type, (pc_bits)number & pc_ones(8 * pc_type_bytes(type)));
}

static long double convert(pc_type type, long double number) {
    return pc_type_is_float(type) ? number : wrap(type, (__int128)number);
}

static long double add(pc_type type, long double a, long double b) {
    return pc_type_is_float(type) ? a + b : wrap(type, (__int128)a + (__int128)b);
}

static long double limit_of(pc_type type, bool highest, bool finite) {
    const int width = 8 * (int)pc_type_bytes(type);
    if (pc_type_is_float(type)) {
        const long double largest = type == PC_F16    ? 65504
                                    : type == PC_BF16 ? 0x1.fep127
                                    : type == PC_F32  ? FLT_MAX
                                                      : DBL_MAX;
        return (highest ? 1 : -1) * (finite ? largest : INFINITY);
    }
    const long double lowest = pc_type_is_signed(type) ? -ldexpl(1, width - 1) : 0;
    return highest ? lowest + ldexpl(1, width) - 1 : lowest;
}

static bool starts_again(const pc_call *call, uint64_t i) {
    return i == 0 || (call->op == PC_KEYSCAN && !are_equal_keys(call, i - 1, i));
}

static uint64_t apply(const pc_call *call, pc_bits map, uint64_t x) {
    const uint32_t half = 4 * pc_type_bytes(call->item);
    return (uint64_t)(((map >> half) * x + map) & pc_ones(half));
}

/* An output must take a number where the maps before it, one after another, take it. */
static void check_maps(const sample *self, uint64_t start) {
    const pc_call *call = &self->answer;
    uint64_t x = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint64_t first = call->has_init ? apply(call, (pc_bits)self->named.init.number, start) : start;
        const uint64_t before = starts_again(call, i) ? first : x;
        x = apply(call, pc_get(call->items_in, call->item, i), before);
        HOLDS(self,
              apply(call, pc_get(call->items_out, call->item, i), start) == (call->exclusive ? before : x));
    }
}

void check_scan(const sample *self) {
    const pc_call *call = &self->answer;
    if (call->with == PC_AFFINE) {
        /* A map is fixed by where it takes two numbers. */
        check_maps(self, 0);
        check_maps(self, 1);
        return;
    }
    const pc_type out = call->item_out;
    const pc_type accumulator =
        self->contract.accumulator == PC_NONE || pc_type_is_float(out) ? out : self->contract.accumulator;
    const long double identity = call->with == PC_SUM ? 0 : limit_of(out, false, false);
    const long double init = call->has_init ? (long double)self->named.init.number : identity;
    long double total = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        long double before = convert(out, total);
        if (starts_again(call, i)) {
            before = init;
            total = call->has_init || call->with == PC_SUM ? convert(accumulator, init)
                                                           : limit_of(accumulator, false, false);
        }
        const long double item = convert(accumulator, number_at(call->items_in, call->item, i));
        total = call->with == PC_SUM ? add(accumulator, total, item) : fmaxl(total, item);
        HOLDS(self, number_at(call->items_out, out, i) == (call->exclusive ? before : convert(out, total)));
    }
}

/* From the last item to the first, where the reference goes the other way. */
static void check_segment(const sample *self, uint64_t s) {
    const pc_call *call = &self->answer;
    const bool seeks_least = call->with == PC_MIN || call->with == PC_ARGMIN;
    const int64_t length = call->ends_in[s] - call->begins_in[s];
    const bool from_infinity =
        self->contract.starts_from_infinity || (call->indices_out != NULL && length > 0);
    long double result = call->with == PC_SUM ? 0 : limit_of(call->item, seeks_least, !from_infinity);
    int64_t position = self->contract.empty_index;
    for (int64_t j = length; j-- > 0;) {
        const long double item = number_at(call->items_in, call->item, (uint64_t)(call->begins_in[s] + j));
        if (call->with == PC_SUM) {
            result = add(call->item, result, item);
        } else if (seeks_least ? item <= result : item >= result) {
            result = item;
            position = j;
        }
    }
    HOLDS(self, number_at(call->items_out, call->item, s) == result);
    HOLDS(self, call->indices_out == NULL || call->indices_out[s] == position);
}

void check_segreduce(const sample *self) {
    for (uint64_t s = 0; s < self->answer.segment_count; s++) {
        check_segment(self, s);
    }
}
