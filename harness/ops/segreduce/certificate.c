/* The host's part of the certificate of segreduce. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/segreduce/steps.h"

static void certify(pc_checker *checker, pc_differences *found) {
    if (pc_build_tree(checker, pc_reduction_tree_step, pc_fold_reduction, found)) {
        pc_step_holds(checker, pc_reduced_step, checker->task.call.segment_count, found);
    }
}

const pc_certificate pc_segreduce_certificate = {.certify = certify, .bytes = pc_tree_bytes};
