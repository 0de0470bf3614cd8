#include "ops/common/op.h"

#include <string.h>

void pc_shape_of(const pc_case *from, pc_shape *shape) {
    /* The table of segments is large, and only as much of it is touched as is used. */
    memset(shape, 0, offsetof(pc_shape, segments.spans));
    shape->op = pc_op_of(from->grammar);
    shape->call = (pc_call){
        .op = shape->op->code,
        .n = (uint64_t)from->n.number,
        .count = from->count.code,
        .key = from->key.code,
        .item = from->type.code,
        .item_out = from->type.code,
        .inplace = from->inplace.code != 0,
        .graph = from->launch.code == PC_LAUNCH_GRAPH,
        .shift = (uint32_t)from->shift.number,
        .through_iterator = from->through.code != 0,
    };
    shape->op->describe(from, shape);
}

bool pc_is_validated(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    const pc_op *op = shape->op;
    return op->validate != NULL &&
           (op->needs_validation == NULL || op->needs_validation(shape, inputs, contract));
}
