/* The order of outputs: of keys, for the ops that sort, and of the items that a compaction keeps. */
#ifndef PC_OPS_COMMON_ORDER_H
#define PC_OPS_COMMON_ORDER_H

#include "input/segments.h"
#include "input/type.h"
#include "primcheck/subject.h"

/* All that decides the order. */
typedef struct pc_order {
    pc_encoding encoding;
    uint32_t begin_bit;
    uint32_t end_bit;
    bool descending;
    pc_float_order floats;
} pc_order;

static inline pc_order pc_order_of(const pc_call *call, const pc_contract *contract) {
    const pc_order order = {pc_encoding_of(call->key), call->begin_bit, call->end_bit, call->descending,
                            contract->float_order};
    return order;
}

/* Whether all NaNs tie. */
PC_ANYWHERE bool pc_has_equal_nans(pc_float_order floats) {
    return floats == PC_NANS_HIGHEST || floats == PC_NANS_LAST;
}

/* Keys come out in rising order of this. */
PC_ANYWHERE pc_bits pc_rank_of(const pc_order *order, pc_bits key) {
    const pc_bits window = pc_ones(order->end_bit) & ~pc_ones(order->begin_bit);
    if (pc_is_nan(order->encoding, key) && pc_has_equal_nans(order->floats)) {
        return order->descending && order->floats == PC_NANS_HIGHEST ? 0 : window;
    }
    const bool zero = order->floats != PC_TOTAL_ORDER && pc_is_float_zero(order->encoding, key);
    const pc_bits code = pc_code_of(order->encoding, zero ? 0 : key);
    return (order->descending ? ~code : code) & window;
}

/* Why one key is outside the contract, or NULL. */
PC_ANYWHERE const char *pc_key_outside_contract(const pc_order *order, const pc_contract *contract,
                                                pc_bits key) {
    if (contract->float_order == PC_LESS_ORDER && pc_is_nan(order->encoding, key)) {
        return "a key is NaN";
    }
    const bool window = order->end_bit - order->begin_bit != order->encoding.width;
    if (window && contract->window_excludes_zeros && pc_is_float_zero(order->encoding, key)) {
        return "a float key is zero under a bit window";
    }
    return NULL;
}

/* Whether a select or a partition may write each of its parts in any order. */
PC_ANYWHERE bool pc_selects_in_any_order(const pc_call *call, const pc_contract *contract) {
    return contract->unordered || (call->ways != 0 && contract->partition_order == PC_ANY_ORDER);
}

#ifndef __cplusplus
typedef struct pc_ranked {
    pc_bits rank;
    uint64_t position;
} pc_ranked;

/* The positions of a span of keys_in, in stable sorted order. The caller frees them. */
pc_ranked *pc_sort_span(const pc_call *call, const pc_contract *contract, pc_span span);

/* The `may_swap` of a sort. */
bool pc_may_swap_ties(const pc_call *answer, const pc_contract *contract, uint64_t i);

/* The `outside_contract` of an op that orders keys_in, and the same for any array of keys. */
const char *pc_keys_outside_contract(const pc_call *call, const pc_contract *contract);
const char *pc_listed_keys_outside_contract(const pc_call *call, const pc_contract *contract,
                                            const void *keys, uint64_t count);
#endif

#endif
