#include "ops/common/order.h"

#include "base/memory.h"
#include "ops/common/arithmetic.h"

#include <string.h>

/* A merge sort, which is stable since a tie goes to the left half. `spare` has room for that half. */
static void sort_by_rank(pc_ranked *items, uint64_t count, pc_ranked *spare) {
    if (count < 2) {
        return;
    }
    const uint64_t half = count / 2;
    sort_by_rank(items, half, spare);
    sort_by_rank(items + half, count - half, spare);
    memcpy(spare, items, half * sizeof *items);
    for (uint64_t left = 0, right = half; left < half;) {
        const bool from_right = right < count && items[right].rank < spare[left].rank;
        items[left + right - half] = from_right ? items[right] : spare[left];
        left += !from_right;
        right += from_right;
    }
}

pc_ranked *pc_sort_span(const pc_call *call, const pc_contract *contract, pc_span span) {
    const pc_order order = pc_order_of(call, contract);
    const uint64_t count = span.end - span.begin;
    pc_ranked *ranked = pc_allocate(count + count / 2, sizeof *ranked);
    for (uint64_t i = span.begin; i < span.end; i++) {
        ranked[i - span.begin] = (pc_ranked){pc_rank_of(&order, pc_get(call->keys_in, call->key, i)), i};
    }
    sort_by_rank(ranked, count, ranked + count);
    return ranked;
}

bool pc_may_swap_ties(const pc_call *answer, const pc_contract *contract, uint64_t i) {
    const pc_order order = pc_order_of(answer, contract);
    return contract->unstable && pc_rank_of(&order, pc_get(answer->keys_out, answer->key, i - 1)) ==
                                     pc_rank_of(&order, pc_get(answer->keys_out, answer->key, i));
}

const char *pc_keys_outside_contract(const pc_call *call, const pc_contract *contract) {
    return pc_listed_keys_outside_contract(call, contract, call->keys_in, call->n);
}

const char *pc_listed_keys_outside_contract(const pc_call *call, const pc_contract *contract,
                                            const void *keys, uint64_t count) {
    const pc_order order = pc_order_of(call, contract);
    const char *reason = NULL;
    for (uint64_t i = 0; pc_type_is_float(call->key) && reason == NULL && i < count; i++) {
        reason = pc_key_outside_contract(&order, contract, pc_get(keys, call->key, i));
    }
    return reason;
}
