/* The host's part of the certificate of sort and segsort. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/sort/steps.h"

/* Whether a sort must keep -0 and +0 in their order, with no values to show that it has. */
static bool orders_zeros(const pc_call *call, const pc_contract *contract) {
    return call->value == PC_NONE && pc_type_is_float(call->key) && !contract->unstable &&
           contract->float_order != PC_TOTAL_ORDER;
}

static const char *lacks(const pc_shape *shape, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    const char *lack = pc_lacks_origins(shape, contract);
    if (lack != NULL || call->value != PC_NONE) {
        return lack;
    }
    const bool window = pc_call_has_window(call);
    const bool tied_nans = pc_keys_have_nans(shape) && pc_has_equal_nans(contract->float_order);
    const bool hidden_ties = ((window || tied_nans) && !contract->unstable) ||
                             (call->op == PC_SEGSORT && orders_zeros(call, contract));
    return hidden_ties ? "it has no values to show the order of keys that tie" : NULL;
}

static uint64_t bytes(const pc_call *call, const pc_contract *contract) {
    return orders_zeros(call, contract) ? pc_tree_bytes(call, contract) : 0;
}

static void certify(pc_checker *checker, pc_differences *found) {
    const pc_call *call = &checker->task.call;
    const bool with_zeros = orders_zeros(call, &checker->task.contract);
    if (with_zeros && !pc_build_tree(checker, pc_zeros_tree_step, pc_fold_zeros, found)) {
        return;
    }
    if (pc_step_holds(checker, pc_sorted_step, call->n, found) && with_zeros) {
        pc_step_holds(checker, pc_zeros_step, pc_nodes_in(call->n, 0), found);
    }
}

/* Takes the sort's step again with less demanded: any order of ties, and then no order at all. */
static pc_damage grade_damage(pc_checker *checker) {
    pc_task *task = &checker->task;
    const pc_contract contract = task->contract;
    const pc_order order = task->order;
    pc_damage damage = PC_TIES_REORDERED;
    task->contract.unstable = true;
    for (; damage < PC_CHANGED; damage++) {
        const pc_tally tally = pc_checker_run(checker, pc_sorted_step, 0, task->call.n);
        if (tally.flaws == 0 && tally.sum == 0) {
            break;
        }
        task->order.end_bit = task->order.begin_bit;
    }
    task->contract = contract;
    task->order = order;
    return damage;
}

const pc_certificate pc_sort_certificate = {
    .certify = certify, .lacks = lacks, .bytes = bytes, .damage = grade_damage};
