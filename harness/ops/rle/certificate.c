/* The host's part of the certificate of rle and unique. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/rle/steps.h"

static void certify(pc_checker *checker, pc_differences *found) {
    if (pc_build_tree(checker, pc_runs_tree_step, pc_fold_runs, found)) {
        pc_certify_compaction(checker, pc_runs_step, found);
    }
}

const pc_certificate pc_rle_certificate = {.certify = certify, .bytes = pc_tree_bytes};
