/* Scans that sum floats: which of them have one right answer, and the judging of the others. */
#ifndef PC_OPS_SCAN_FLOAT_SUMS_H
#define PC_OPS_SCAN_FLOAT_SUMS_H

#include "ops/common/op.h"

/* With the patterns of whole numbers, a whole init up to this keeps every sum exact. */
enum {
    PC_LARGEST_EXACT_INIT = 64
};

/* The op's `needs_validation` and `validate`. */
bool pc_scan_may_round(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract);
void pc_validate_scan(const pc_call *call, const pc_contract *contract, pc_validation *validation);

/* The scan's items_in. */
static inline const pc_array *pc_scanned_items(const pc_shape *shape) {
    return &shape->arrays[shape->call.key != PC_NONE];
}

#endif
