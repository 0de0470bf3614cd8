/* The host's part of the certificate of merge. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/common/sorted_inputs.h"
#include "ops/merge/steps.h"

static const char *lacks(const pc_shape *shape, const pc_contract *contract) {
    return contract->unstable && contract->indices_only ? "it has no keys to show the order of its values"
                                                        : pc_lacks_order(shape, contract);
}

static void certify(pc_checker *checker, pc_differences *found) {
    const uint64_t n = checker->task.call.n;
    if (checker->task.contract.unstable) {
        pc_step_holds(checker, pc_merged_unstably_step, n, found);
    } else {
        pc_step_holds(checker, pc_merged_step, pc_nodes_in(n, 0), found);
    }
}

static pc_damage grade_damage(pc_checker *checker) {
    if (checker->task.contract.indices_only) {
        return PC_CHANGED;
    }
    const pc_tally tally = pc_checker_run(checker, pc_merged_unstably_step, 0, checker->task.call.n);
    return tally.sum != 0 ? PC_CHANGED : tally.flaws > 0 ? PC_REORDERED : PC_TIES_REORDERED;
}

const pc_certificate pc_merge_certificate = {.certify = certify, .lacks = lacks, .damage = grade_damage};
