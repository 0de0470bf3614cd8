/* What a contract's accumulator means for a scan of integers. */
#ifndef PC_OPS_SCAN_ACCUMULATOR_H
#define PC_OPS_SCAN_ACCUMULATOR_H

#include "ops/common/arithmetic.h"

static inline bool pc_works_on_halves(pc_operator with) {
    return with == PC_AFFINE || with == PC_CHECKED;
}

/* The type in which the items are combined. */
static inline pc_type pc_accumulator_of(const pc_call *call, const pc_contract *contract) {
    const bool declared = contract->accumulator != PC_NONE && !pc_type_is_float(call->item) &&
                          !pc_is_struct(call->item) && !pc_works_on_halves(call->with);
    return declared ? contract->accumulator : call->item_out;
}

/* Whether an exclusive scan's init changes on its way through the accumulator. Some kernels write it as it
 * came, and others as the accumulator holds it, so there is no single right answer. */
static inline bool pc_has_unclear_init(const pc_call *call, const pc_contract *contract) {
    const pc_type inner = pc_accumulator_of(call, contract);
    return call->exclusive && call->has_init && !pc_type_is_float(inner) &&
           pc_convert(inner, call->item_out, pc_convert(call->item_out, inner, call->init)) != call->init;
}

#endif
