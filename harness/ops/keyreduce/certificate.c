/* The host's part of the certificate of keyreduce. Its steps are in steps.h. */
#include "ops/scan/certificate.h"
#include "ops/keyreduce/steps.h"

static void certify(pc_checker *checker, pc_differences *found) {
    pc_set_scan_accumulator(&checker->task);
    if (pc_build_tree(checker, pc_run_totals_tree_step, pc_fold_run_totals, found)) {
        pc_certify_compaction(checker, pc_runs_reduced_step, found);
    }
}

const pc_certificate pc_keyreduce_certificate = {.certify = certify, .bytes = pc_tree_bytes};
