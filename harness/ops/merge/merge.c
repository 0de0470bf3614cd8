/* merge puts the keys of two sorted inputs in one order, with their values if there are any. */
#include "ops/common/arithmetic.h"
#include "ops/common/given.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"
#include "ops/common/sorted_inputs.h"

/* The op's own parameters. */
enum {
    FIRST = PC_OWN_OF_SORTED_INPUTS
};

typedef enum share {
    HALF,
    COUNTED,
    ALL_BUT,
    SEEDED
} share;

static const pc_choice shares[] = {
    {.name = "half", .code = HALF},
    {.name = "none", .code = COUNTED},
    {.name = "one", .code = COUNTED, .preset = 1},
    {.name = "all", .code = ALL_BUT},
    {.name = "all-but-one", .code = ALL_BUT, .preset = 1},
    {.name = "random", .code = SEEDED},
    {.name = "all-but-N", .code = ALL_BUT, .form = PC_SUFFIXED, .highest = (pc_number)1 << 40},
    {.name = "N", .code = COUNTED, .form = PC_NUMBER, .highest = (pc_number)1 << 40},
    {0},
};
static const char *const simplest_shares[] = {"half", "none", "all", "one", "all-but-one", NULL};

static const pc_parameter first_parameter =
    PC_OWN_PARAMETER(FIRST, "first", .choices = shares, .simplest = simplest_shares);

static uint64_t first_length(const pc_case *from) {
    const uint64_t n = (uint64_t)from->n.number;
    const uint64_t count = from->own[FIRST].number < n ? (uint64_t)from->own[FIRST].number : n;
    switch ((share)from->own[FIRST].code) {
    case COUNTED:
        return count;
    case ALL_BUT:
        return n - count;
    case SEEDED:
        return pc_random_below((pc_random){(uint64_t)from->seed.number, PC_RANDOM_SECOND_KEYS}, 0, 1, n + 1);
    default:
        return n / 2;
    }
}

/* Each input is a stretch of the two end to end, so positions run on through the second. */
static void take_stretch(const pc_call *call, pc_sorting sorting, bool second, pc_array *array) {
    array->source.sorting = sorting;
    array->source.start = second ? call->first_n : 0;
    array->length = second ? call->n - call->first_n : call->first_n;
    array->counted_in[0] = second ? offsetof(pc_call, n) : offsetof(pc_call, first_n);
    array->counted_in[1] = second ? 0 : offsetof(pc_call, n);
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    const uint64_t first_n = pc_given_length(from, offsetof(pc_call, keys_in), first_length(from));
    call->first_n = first_n < call->n ? first_n : call->n;
    call->value = from->val.code;
    const pc_sorting sorting = pc_describe_order(from, call, call->n - call->first_n);
    take_stretch(call, sorting, false, PC_ADD_INPUT(shape, from, keys_in, call->key, PC_FROM_SORTED));
    take_stretch(call, sorting, true, PC_ADD_INPUT(shape, from, second_keys_in, call->key, PC_FROM_SORTED));
    if (call->value != PC_NONE) {
        const pc_source_kind kind = from->values.code;
        take_stretch(call, sorting, false, PC_ADD_INPUT(shape, from, values_in, call->value, kind));
        take_stretch(call, sorting, true, PC_ADD_INPUT(shape, from, second_values_in, call->value, kind));
    }
    pc_add_pair_outputs(shape, PC_WHOLE);
}

static void reference(const pc_call *call, const pc_contract *contract) {
    const pc_order order = pc_order_of(call, contract);
    const void *keys[] = {call->keys_in, call->second_keys_in};
    const void *values[] = {call->values_in, call->second_values_in};
    uint64_t next[] = {0, 0};
    for (uint64_t i = 0; i < call->n; i++) {
        const bool second =
            next[0] == call->first_n || (next[1] < call->n - call->first_n &&
                                         pc_rank_of(&order, pc_get(keys[1], call->key, next[1])) <
                                             pc_rank_of(&order, pc_get(keys[0], call->key, next[0])));
        pc_put(call->keys_out, call->key, i, pc_get(keys[second], call->key, next[second]));
        if (call->value != PC_NONE) {
            pc_put(call->values_out, call->value, i, pc_get(values[second], call->value, next[second]));
        }
        next[second]++;
    }
}

static pc_sorted_input first_input(const pc_call *call) {
    return (pc_sorted_input){"in_keys", call->keys_in, call->first_n};
}

static pc_sorted_input second_input(const pc_call *call) {
    return (pc_sorted_input){"in_second_keys", call->second_keys_in, call->n - call->first_n};
}

static const char *withholds(const pc_shape *shape, const pc_call *call, const pc_contract *contract) {
    if (call == NULL) {
        return pc_withholds_pattern(shape, contract);
    }
    const char *reason = pc_withholds_input(call, contract, first_input(call));
    return reason != NULL ? reason : pc_withholds_input(call, contract, second_input(call));
}

static bool check_data(const pc_call *inputs, pc_error *error) {
    return pc_check_order(inputs, first_input(inputs), second_input(inputs), error);
}

static const pc_parameter *const parameters[] = {
    &pc_key_parameter, &pc_val_parameter,        &pc_values_parameter,       PC_KEYED_DATA_PARAMETERS,
    &first_parameter,  &pc_interleave_parameter, &pc_sorted_order_parameter, PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_merge_certificate;

const pc_op pc_merge = {
    .grammar = {"merge", parameters, pc_settle_out_of_place},
    .code = PC_MERGE,
    .outputs = {"keys_out", "values_out"},
    .describe = describe,
    .reference = reference,
    .may_swap = pc_may_swap_ties,
    .withholds = withholds,
    .check_data = check_data,
    .certificate = &pc_merge_certificate,
    .sorts_pairs = true,
    .takes_structs = true,
};
