/* The ops that sort. */
#include "tests/property/reference.h"

#include <math.h>

static pc_bits windowed_code(const sample *self, pc_bits key) {
    const pc_call *call = &self->answer;
    const pc_bits sign = pc_top_bit(pc_encoding_of(call->key));
    const bool is_float = pc_type_is_float(call->key);
    const bool negative = (key & sign) != 0 && (key != sign || self->contract.float_order == PC_TOTAL_ORDER);
    const pc_bits code = is_float                       ? (negative ? ~key : key | sign)
                         : pc_type_is_signed(call->key) ? key ^ sign
                                                        : key;
    return call->begin_bit == call->end_bit
               ? 0
               : code << (128 - call->end_bit) >> (128 - call->end_bit + call->begin_bit);
}

/* By the numbers themselves, wherever they decide it. */
static bool is_less(const sample *self, pc_bits a, pc_bits b) {
    const pc_call *call = &self->answer;
    if (call->key != PC_U128 && call->end_bit - call->begin_bit == 8 * pc_type_bytes(call->key)) {
        const long double left = number_of(call->key, a);
        const long double right = number_of(call->key, b);
        if (islessgreater(left, right)) {
            return left < right;
        }
    }
    return windowed_code(self, a) < windowed_code(self, b);
}

/* Where a stable sort puts key i: after all that precede it, and the equal ones that came before it. */
static uint64_t place_of(const sample *self, pc_span span, uint64_t i) {
    const pc_call *call = &self->answer;
    const pc_bits key = pc_get(call->keys_in, call->key, i);
    uint64_t place = span.begin;
    for (uint64_t j = span.begin; j < span.end; j++) {
        const pc_bits other = pc_get(call->keys_in, call->key, j);
        const pc_bits first = call->descending ? key : other;
        const pc_bits second = call->descending ? other : key;
        place += j < i ? !is_less(self, second, first) : is_less(self, first, second);
    }
    return place;
}

static void check_span(const sample *self, pc_span span) {
    const pc_call *call = &self->answer;
    for (uint64_t i = span.begin; i < span.end; i++) {
        const uint64_t place = place_of(self, span, i);
        HOLDS(self, pc_get(call->keys_out, call->key, place) == pc_get(call->keys_in, call->key, i));
        HOLDS(self, call->value == PC_NONE || pc_get(call->values_out, call->value, place) ==
                                                  pc_get(call->values_in, call->value, i));
    }
}

void check_sort(const sample *self) {
    const pc_call *call = &self->answer;
    if (call->op != PC_SEGSORT) {
        check_span(self, (pc_span){0, call->n});
    }
    for (uint64_t s = 0; s < call->segment_count; s++) {
        check_span(self, (pc_span){(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]});
    }
}

/* In sorted order the labels count the runs, and each leads back to the first key of its run. */
void check_relabel(const sample *self) {
    const pc_call *call = &self->answer;
    uint64_t sorted[MOST_REFERENCE_N] = {0};
    for (uint64_t i = 0; i < call->n; i++) {
        sorted[place_of(self, (pc_span){0, call->n}, i)] = i;
    }
    int64_t runs = 0;
    for (uint64_t place = 0; place < call->n; place++) {
        const uint64_t i = sorted[place];
        if (place == 0 || !are_equal_keys(call, i, sorted[place - 1])) {
            HOLDS(self,
                  pc_get(call->keys_out, call->key, (uint64_t)runs) == pc_get(call->keys_in, call->key, i));
            runs++;
        }
        HOLDS(self, call->labels_out[i] == runs - 1);
    }
    HOLDS(self, call->count_out[0] == runs);
}
