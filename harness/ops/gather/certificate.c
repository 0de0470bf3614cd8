/* The host's part of the certificate of gather. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/gather/steps.h"

static void certify(pc_checker *checker, pc_differences *found) {
    pc_step_holds(checker, pc_gathered_step, checker->task.call.n, found);
}

const pc_certificate pc_gather_certificate = {.certify = certify};
