#include "ops/common/sorted_inputs.h"

#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"

#include <inttypes.h>

static const pc_choice orders[] = {{.name = "asc"}, {.name = "desc", .code = 1}, {0}};
static const pc_choice interleavings[] = {
    {.name = "random", .code = PC_INTERLEAVE_RANDOM},
    {.name = "alternating", .code = PC_INTERLEAVE_ALTERNATING},
    {.name = "stretches", .code = PC_INTERLEAVE_STRETCHES},
    {.name = "before", .code = PC_INTERLEAVE_BEFORE},
    {.name = "after", .code = PC_INTERLEAVE_AFTER},
    {0},
};
static const char *const simplest_interleavings[] = {"random", "before", "after", "alternating", NULL};

const pc_parameter pc_sorted_order_parameter =
    PC_OWN_PARAMETER(PC_OWN_ORDER, "order", .choices = orders, .adaptable = true);
const pc_parameter pc_interleave_parameter = PC_OWN_PARAMETER(
    PC_OWN_INTERLEAVE, "interleave", .choices = interleavings, .simplest = simplest_interleavings);

pc_sorting pc_describe_order(const pc_case *from, pc_call *call, uint64_t second_n) {
    call->descending = from->own[PC_OWN_ORDER].code != 0;
    call->end_bit = 8 * pc_type_bytes(call->key);
    return (pc_sorting){.second_n = second_n,
                        .interleave = from->own[PC_OWN_INTERLEAVE].code,
                        .descending = call->descending};
}

/* How many of the first keys are in order. */
static uint64_t sorted_length(const pc_call *call, pc_float_order floats, pc_sorted_input input) {
    const pc_order order = pc_order_of(call, &(pc_contract){.float_order = floats});
    for (uint64_t i = 1; i < input.length; i++) {
        if (pc_rank_of(&order, pc_get(input.keys, call->key, i)) <
            pc_rank_of(&order, pc_get(input.keys, call->key, i - 1))) {
            return i;
        }
    }
    return input.length;
}

static bool has_special_floats(const pc_pattern *pattern) {
    return pattern->encoding.exponent_width != 0 && pc_has_nans(pattern->kind);
}

/* This follows pc_special_code. */
static bool is_made_for(const pc_pattern *pattern, bool descending, pc_float_order floats) {
    const uint64_t way = pattern->random.seed % 4;
    const bool nans_highest = floats == PC_NANS_HIGHEST || (floats == PC_NANS_LAST && !descending);
    const bool nans_last = floats == PC_NANS_LAST || (floats == PC_NANS_HIGHEST && !descending);
    if (pattern->kind == PC_NANS) {
        return floats == PC_RADIX_ORDER || floats == PC_TOTAL_ORDER || (way % 2 == 0 && nans_highest);
    }
    const bool by_way[] = {floats == PC_RADIX_ORDER, floats != PC_TOTAL_ORDER, nans_highest, nans_last};
    return by_way[way];
}

const char *pc_withholds_pattern(const pc_shape *shape, const pc_contract *contract) {
    const pc_pattern *pattern = &shape->arrays[0].source.pattern;
    return has_special_floats(pattern) && !is_made_for(pattern, shape->call.descending, contract->float_order)
               ? "the keys are sorted for another order of floats than its contract's"
               : NULL;
}

const char *pc_withholds_input(const pc_call *call, const pc_contract *contract, pc_sorted_input input) {
    const char *reason = pc_listed_keys_outside_contract(call, contract, input.keys, input.length);
    if (reason == NULL && sorted_length(call, contract->float_order, input) < input.length) {
        return "an input is not sorted under its contract's order of floats";
    }
    return reason;
}

bool pc_check_order(const pc_call *call, pc_sorted_input first, pc_sorted_input second, pc_error *error) {
    /* What is sorted under one of the other orders is sorted under the first of these. */
    static const pc_float_order float_orders[] = {PC_RADIX_ORDER, PC_NANS_HIGHEST, PC_NANS_LAST};
    uint64_t most = 0; /* of both inputs end to end, under the order that gets furthest */
    for (size_t i = 0; i < PC_COUNT(float_orders); i++) {
        uint64_t sorted = sorted_length(call, float_orders[i], first);
        sorted += sorted == first.length ? sorted_length(call, float_orders[i], second) : 0;
        most = sorted > most ? sorted : most;
    }
    if (most == first.length + second.length) {
        return true;
    }
    const pc_sorted_input input = most < first.length ? first : second;
    const uint64_t i = most < first.length ? most : most - first.length;
    return PC_FAIL(error, "%s is not sorted as order=%s needs: item %" PRIu64 ", %s, follows %s", input.label,
                   orders[call->descending].name, i,
                   pc_print_item(call->key, pc_get(input.keys, call->key, i)).text,
                   pc_print_item(call->key, pc_get(input.keys, call->key, i - 1)).text);
}

const char *pc_lacks_order(const pc_shape *shape, const pc_contract *contract) {
    (void)contract;
    return has_special_floats(&shape->arrays[0].source.pattern) ? "its keys may be outside the contract"
                                                                : NULL;
}
