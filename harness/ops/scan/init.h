/* The one call in which a scan of integers has no single right answer. */
#ifndef PC_OPS_SCAN_INIT_H
#define PC_OPS_SCAN_INIT_H

#include "ops/common/arithmetic.h"

/* Whether an exclusive scan's init changes on its way through the contract's accumulator. Some kernels write
 * it as it came, and others as the accumulator holds it. */
static inline bool pc_has_unclear_init(const pc_call *call, const pc_contract *contract) {
    const pc_type inner = contract->accumulator;
    if (!call->exclusive || !call->has_init || inner == PC_NONE || pc_type_is_float(inner) ||
        pc_type_is_float(call->item) || call->with == PC_AFFINE || call->with == PC_CHECKED) {
        return false;
    }
    return pc_convert(inner, call->item_out, pc_convert(call->item_out, inner, call->init)) != call->init;
}

#endif
