/* The host's part of the certificate of scan and keyscan. Its steps are in steps.h. */
#include "ops/scan/certificate.h"

#include "ops/scan/accumulator.h"
#include "ops/scan/steps.h"

const char *pc_scan_lacks_certificate(const pc_shape *shape, const pc_contract *contract) {
    return pc_has_unclear_init(&shape->call, contract) ? "its init is outside the contract" : NULL;
}

void pc_set_scan_accumulator(pc_task *task) {
    const pc_type inner = pc_accumulator_of(&task->call, &task->contract);
    const pc_type out = task->call.item_out;
    task->accumulator = pc_encoding_of(pc_type_bytes(inner) < pc_type_bytes(out) ? inner : out);
}

static void certify(pc_checker *checker, pc_differences *found) {
    pc_set_scan_accumulator(&checker->task);
    pc_step_holds(checker, pc_scanned_step, checker->task.call.n, found);
}

const pc_certificate pc_scan_certificate = {.certify = certify, .lacks = pc_scan_lacks_certificate};
