/* The host's part of the certificate of topk. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/topk/steps.h"
#include "verify/flaws.h"

static const char *lacks(const pc_shape *shape, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    if (call->value == PC_NONE && contract->unstable && pc_has_equal_nans(contract->float_order) &&
        pc_keys_have_nans(shape)) {
        return "it has no values to show which NaNs it kept";
    }
    return pc_lacks_origins(shape, contract);
}

static uint64_t places_of(const pc_call *call) {
    return call->segment_count * call->k;
}

static uint64_t tree_bytes(const pc_call *call) {
    return pc_tree_bytes_for(call->n + places_of(call));
}

/* The marks are filled in whole words. */
static uint64_t bytes(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    return tree_bytes(call) + sizeof(uint64_t) * call->segment_count +
           (call->value != PC_NONE ? call->n + sizeof(uint64_t) : 0);
}

/* Whether the step finds no flaw. Its sum is added to `sum`, since only those of all steps cancel. */
static bool finds_no_flaw(pc_checker *checker, pc_step step, uint64_t steps, uint64_t *sum,
                          pc_differences *found) {
    const pc_tally tally = pc_checker_run(checker, step, 0, steps);
    *sum += tally.sum;
    if (tally.flaws == 0) {
        return true;
    }
    pc_describe_flaws(checker, step, steps, tally, found);
    /* Only that step's indices are places of the output. */
    if (step.take != pc_kept_key_step.take) {
        found->map = (pc_map){0};
    }
    return false;
}

static bool find_thresholds(pc_checker *checker, pc_differences *found) {
    pc_task *task = &checker->task;
    task->leaves = places_of(&task->call);
    if (!pc_build_tree(checker, pc_worst_tree_step, pc_fold_worst, found)) {
        return false;
    }
    pc_checker_run(checker, pc_threshold_step, 0, task->call.segment_count);
    return !checker->disagreed;
}

static bool count_ties(pc_checker *checker, uint64_t *sum, pc_differences *found) {
    pc_task *task = &checker->task;
    task->pass = PC_TIES_AT_THRESHOLD;
    task->leaves = task->call.n + places_of(&task->call);
    return pc_build_tree(checker, pc_ties_tree_step, pc_fold_ties, found) &&
           finds_no_flaw(checker, pc_ties_suffice_step, task->call.segment_count, sum, found);
}

/* In an output that is in order, zeros and NaNs that beat the threshold have their places too. */
static bool follow_ties(pc_checker *checker, uint64_t *sum, pc_differences *found) {
    pc_task *task = &checker->task;
    const uint32_t last = task->contract.unordered                ? PC_TIES_AT_THRESHOLD
                          : pc_has_equal_nans(task->order.floats) ? PC_TIES_AT_NAN
                                                                  : PC_TIES_AT_ZERO;
    task->leaves = task->call.n;
    for (task->pass = PC_TIES_AT_THRESHOLD; task->pass <= last; task->pass++) {
        if (!pc_build_tree(checker, pc_ties_tree_step, pc_fold_ties, found) ||
            !finds_no_flaw(checker, pc_ties_in_place_step, pc_nodes_in(task->call.n, 0), sum, found)) {
            return false;
        }
    }
    return true;
}

static void certify(pc_checker *checker, pc_differences *found) {
    pc_task *task = &checker->task;
    const pc_call *call = &task->call;
    task->marks = (uint8_t *)checker->memory + tree_bytes(call);
    if (call->n == 0 || places_of(call) == 0 || !find_thresholds(checker, found)) {
        return;
    }
    if (call->value != PC_NONE) {
        pc_clear_marks(checker, pc_marks_of_keys(task), call->n);
    }
    uint64_t sum = 0;
    if (!finds_no_flaw(checker, pc_kept_key_step, places_of(call), &sum, found) ||
        !finds_no_flaw(checker, pc_not_passed_by_step, call->n, &sum, found)) {
        return;
    }
    if (call->value == PC_NONE && !(pc_follows_ties(task) ? follow_ties : count_ties)(checker, &sum, found)) {
        return;
    }
    if (sum != 0) {
        pc_doubt_all_outputs(checker, PC_CHANGED,
                             call->value != PC_NONE
                                 ? "items lost or invented: a key was taken twice"
                                 : "items lost or invented: the output is not the best keys of the input",
                             found);
    }
}

const pc_certificate pc_topk_certificate = {
    .certify = certify, .lacks = lacks, .bytes = bytes, .takes_several_answers = true};
