/* The host's part of the certificate of scan and keyscan. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/scan/accumulator.h"
#include "ops/scan/steps.h"

/* An integer scan wraps in the narrower of its accumulator and its output. */
static pc_type wrapping_type(const pc_call *call, const pc_contract *contract) {
    const pc_type inner = pc_accumulator_of(call, contract);
    return pc_type_bytes(inner) < pc_type_bytes(call->item_out) ? inner : call->item_out;
}

static const char *lacks(const pc_shape *shape, const pc_contract *contract) {
    return pc_has_unclear_init(&shape->call, contract) ? "its init is outside the contract" : NULL;
}

static void certify(pc_checker *checker, pc_differences *found) {
    pc_task *task = &checker->task;
    task->accumulator = pc_encoding_of(wrapping_type(&task->call, &task->contract));
    pc_step_holds(checker, pc_scanned_step, task->call.n, found);
}

const pc_certificate pc_scan_certificate = {.certify = certify, .lacks = lacks};
