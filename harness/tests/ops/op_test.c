#include "tests/ops/op_test.h"
#include "base/text.h"

#include <float.h>
#include <math.h>

uint32_t defined_ops;

const float keys_in_runs[] = {-0.0F, 0.0F, NAN, NAN, 2, 2, 2};

const char *answer(const char *name, pc_contract contract, const void *first, const void *second) {
    static char text[512];
    const solved_case *solved = solve(name, contract);
    const pc_shape *shape = &solved->shape;
    memcpy(pc_array_in(&solved->answer, &shape->arrays[0]), first, pc_array_bytes(&shape->arrays[0]));
    if (second != NULL) {
        memcpy(pc_array_in(&solved->answer, &shape->arrays[1]), second, pc_array_bytes(&shape->arrays[1]));
    }
    shape->op->reference(&solved->answer, &contract);
    text[0] = '\0';
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        pc_append(text, sizeof text, "%s", text[0] != '\0' ? " |" : "|");
        for (uint64_t i = 0; i < pc_defined_length(array, solved->answer.count_out); i++) {
            pc_append(
                text, sizeof text, " %s",
                pc_print_item(array->type, pc_get(pc_array_in(&solved->answer, array), array->type, i)).text);
        }
    }
    return text;
}

bool are_equal_keys(const pc_call *call, uint64_t i, uint64_t j) {
    return pc_type_is_float(call->key)
               ? number_at(call->keys_in, call->key, i) == number_at(call->keys_in, call->key, j)
               : pc_get(call->keys_in, call->key, i) == pc_get(call->keys_in, call->key, j);
}

uint64_t end_of_run(const pc_call *call, uint64_t start) {
    uint64_t end = start + 1;
    while (end < call->n && are_equal_keys(call, start, end)) {
        end++;
    }
    return end;
}

static pc_bits windowed_code(const sample *self, pc_bits key) {
    const pc_call *call = &self->answer;
    const pc_bits sign = pc_top_bit(pc_encoding_of(call->key));
    const bool is_float = pc_type_is_float(call->key);
    const pc_float_order order = self->contract.float_order;
    if (is_float && isnan(number_of(call->key, key)) && (order == PC_NANS_HIGHEST || order == PC_NANS_LAST)) {
        return order == PC_NANS_LAST && call->descending ? 0 : pc_ones(call->end_bit - call->begin_bit);
    }
    const bool negative = (key & sign) != 0 && (key != sign || self->contract.float_order == PC_TOTAL_ORDER);
    const pc_bits code = is_float                       ? (negative ? ~key : key | sign)
                         : pc_type_is_signed(call->key) ? key ^ sign
                                                        : key;
    return call->begin_bit == call->end_bit ? 0 : (code & pc_ones(call->end_bit)) >> call->begin_bit;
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
uint64_t place_of(const sample *self, pc_span span, uint64_t i) {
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

bool is_same_number(long double a, long double b) {
    return a == b || (isnan(a) && isnan(b));
}

/* As C converts an integer to an integer type. */
static long double wrap(pc_type type, __int128 number) {
    return number_of(type, (pc_bits)number & pc_ones(pc_encoding_of(type).width));
}

long double convert(pc_type type, long double number) {
    return pc_type_is_float(type) ? number : wrap(type, (__int128)number);
}

long double add(pc_type type, long double a, long double b) {
    return pc_type_is_float(type) ? a + b : wrap(type, (__int128)a + (__int128)b);
}

long double limit_of(pc_type type, bool highest, bool finite) {
    const int width = (int)pc_encoding_of(type).width;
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
