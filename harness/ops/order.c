#include "ops/order.h"

#include "base/memory.h"
#include "ops/arithmetic.h"

#include <stdlib.h>

static int compare_ranked(const void *left, const void *right) {
    const pc_ranked *a = left;
    const pc_ranked *b = right;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return a->position < b->position ? -1 : 1;
}

pc_ranked *pc_sort_span(const pc_call *call, const pc_contract *contract, pc_span span) {
    const pc_order order = pc_order_of(call, contract);
    pc_ranked *ranked = pc_allocate(span.end - span.begin, sizeof *ranked);
    for (uint64_t i = span.begin; i < span.end; i++) {
        ranked[i - span.begin] = (pc_ranked){pc_rank_of(&order, pc_get(call->keys_in, call->key, i)), i};
    }
    qsort(ranked, span.end - span.begin, sizeof *ranked, compare_ranked);
    return ranked;
}

const char *pc_keys_outside_contract(const pc_call *call, const pc_contract *contract) {
    const pc_order order = pc_order_of(call, contract);
    const char *reason = NULL;
    for (uint64_t i = 0; pc_type_is_float(call->key) && reason == NULL && i < call->n; i++) {
        reason = pc_key_outside_contract(&order, contract, pc_get(call->keys_in, call->key, i));
    }
    return reason;
}
