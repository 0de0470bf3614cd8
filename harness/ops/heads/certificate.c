/* The host's part of the certificate of heads. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/heads/steps.h"

static void certify(pc_checker *checker, pc_differences *found) {
    pc_step_holds(checker, pc_heads_step, checker->task.call.n, found);
}

const pc_certificate pc_heads_certificate = {.certify = certify};
