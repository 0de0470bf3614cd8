#include "triage/repro/repro.h"

#include "ops/common/data.h"
#include "ops/common/order.h"
#include "run/worker/contract.h"

static const char *outside_contract(const pc_shape *shape, const pc_contract *contract) {
    const char *reason = NULL;
    if (shape->op->outside_contract != NULL && (shape->from_file || shape->call.n <= PC_KEYS_LOOKED_AT)) {
        pc_call inputs;
        pc_make_inputs(shape, &inputs);
        reason = shape->op->outside_contract(&inputs, contract);
        pc_free_inputs(shape, &inputs);
    } else if (shape->op->outside_contract != NULL && pc_type_is_float(shape->call.key)) {
        const pc_order order = pc_order_of(&shape->call, contract);
        for (uint64_t i = 0; reason == NULL && i < shape->arrays[0].length && i < PC_KEYS_LOOKED_AT; i++) {
            reason = pc_key_outside_contract(&order, contract,
                                             pc_source_item(&shape->arrays[0].source, &shape->segments, i));
        }
    }
    return reason;
}

bool pc_ask_contract(const pc_inventory *inventory, const pc_subject_record *subject, const pc_case *named,
                     pc_contract *contract, pc_error *error) {
    if (!pc_fetch_contract(inventory, subject, named, contract, error)) {
        return PC_FAIL_IN(error, "%s", subject->name);
    }
    pc_shape shape;
    pc_shape_of(named, &shape);
    const char *reason = outside_contract(&shape, contract);
    if (reason != NULL) {
        return PC_FAIL(error, "%s: the input is outside its contract, so no answer is wrong: %s",
                       subject->name, reason);
    }
    return true;
}
