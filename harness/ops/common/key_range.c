#include "ops/common/key_range.h"

#include "ops/common/arithmetic.h"

#include <math.h>

/* Half-open, and wide enough for the ends of any type. */
typedef struct interval {
    pc_number lowest;
    pc_number below;
} interval;

/* A range of floats lies between whole numbers that a double holds. */
static interval widest_for(pc_type key) {
    if (pc_type_is_float(key)) {
        const pc_number end = (pc_number)fmin(0x1p53, pc_to_double(key, pc_identity(PC_MIN, key, true)));
        return (interval){-end, end};
    }
    const pc_type type = key == PC_U128 ? PC_U64 : key;
    return (interval){pc_to_integer(type, pc_identity(PC_MAX, type, true)),
                      pc_to_integer(type, pc_identity(PC_MIN, type, true)) + 1};
}

bool pc_check_range(const pc_case *self, pc_error *error) {
    const pc_number lowest = self->lowest.number;
    const pc_type key = self->key.code;
    if (self->below.number == 0) {
        return lowest == 0 || PC_FAIL(error, "lowest needs below too, as in lowest=-10,below=10");
    }
    if (lowest >= self->below.number) {
        return PC_FAIL(error, "lowest must be less than below");
    }
    const interval widest = widest_for(key);
    if (lowest < widest.lowest || self->below.number > widest.below) {
        return PC_FAIL(error, "for key=%s, lowest and below must be from %s to %s", pc_type_name(key),
                       pc_print_number(widest.lowest).text, pc_print_number(widest.below).text);
    }
    /* Keys round toward zero. */
    if (pc_type_is_float(key) &&
        pc_to_double(key, pc_from_integer(pc_encoding_of(key), (int64_t)lowest)) < (double)lowest) {
        return PC_FAIL(error, "a lowest above 0 must be a number that %s holds exactly", pc_type_name(key));
    }
    return true;
}

bool pc_range_is_allowed(const pc_case *self, const pc_contract *contract) {
    const pc_type key = self->key.code;
    if (contract->key_limit == 0 || key == PC_NONE || pc_has_file(self)) {
        return true;
    }
    interval made = {self->lowest.number, self->below.number};
    if (pc_op_of(self->grammar)->across_ranks) {
        made.below = (pc_number)1 << self->keybits.number;
    } else if (made.below == 0 && pc_type_is_float(key)) {
        return false;
    } else if (made.below == 0) {
        made = widest_for(key);
    }
    return made.lowest >= contract->lowest_key && made.below <= contract->key_limit;
}

static bool are_in_range(const pc_array *array, const void *keys, const pc_contract *contract) {
    const pc_type type = array->type;
    for (uint64_t i = 0; i < array->length; i++) {
        const pc_bits key = pc_get(keys, type, i);
        const long double number = pc_type_is_float(type) ? pc_to_double(type, key)
                                   : type == PC_U128      ? (long double)key
                                                          : (long double)pc_to_integer(type, key);
        if (!(number >= contract->lowest_key && number < contract->key_limit)) {
            return false;
        }
    }
    return true;
}

bool pc_keys_are_allowed(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    for (const pc_array *array = shape->arrays; contract->key_limit != 0 && pc_is_input(shape, array);
         array++) {
        if (pc_holds_keys(array->slot) && !are_in_range(array, pc_array_in(inputs, array), contract)) {
            return false;
        }
    }
    return true;
}

void pc_take_allowed_range(pc_case *self, const pc_contract *contract) {
    const pc_parameter *below = NULL;
    if (!pc_find_parameter(self->grammar, "below", &below, NULL)) {
        return;
    }
    const interval widest = widest_for(self->key.code);
    self->lowest.number = contract->lowest_key > widest.lowest ? contract->lowest_key : widest.lowest;
    pc_case_set(self, below,
                pc_print_number(contract->key_limit < widest.below ? contract->key_limit : widest.below).text,
                NULL);
}
