/* The host's part of the certificate of segscan. Its steps are in steps.h. */
#include "ops/scan/certificate.h"
#include "ops/segscan/steps.h"

static void certify(pc_checker *checker, pc_differences *found) {
    pc_set_scan_accumulator(&checker->task);
    pc_step_holds(checker, pc_segment_scanned_step, checker->task.call.n, found);
}

const pc_certificate pc_segscan_certificate = {.certify = certify, .lacks = pc_scan_lacks_certificate};
