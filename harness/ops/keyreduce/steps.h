/* The device's part of the certificate of keyreduce: each run stands in the output at its rank. One tree
 * gives both the rank and what the run's items in earlier chunks come to. */
#ifndef PC_OPS_KEYREDUCE_STEPS_H
#define PC_OPS_KEYREDUCE_STEPS_H

#include "verify/tree.h"

/* A node counts the runs that begin in its range, and holds the total of the items from the last of those
 * places on. That total is XORed with the operator's identity, so that a node of zeros changes no other. */
PC_ANYWHERE uint64_t pc_run_identity(const pc_task *task) {
    const pc_encoding encoding = task->accumulator;
    const pc_operator with = task->call.with;
    if (encoding.exponent_width != 0 || (with != PC_MIN && with != PC_MAX)) {
        return task->call.init;
    }
    /* The call's is that of the output, which may be wider. */
    return (uint64_t)pc_item_of(encoding, with == PC_MIN ? pc_ones(encoding.width) : 0);
}

PC_ANYWHERE pc_node pc_run_total_leaf(const pc_task *task, uint64_t i) {
    const pc_bits item = pc_cast(task->views[PC_SLOT(items_in)].encoding, task->accumulator,
                                 pc_input(task, PC_SLOT(items_in), i));
    return pc_make_node(pc_is_head(task, i), (uint64_t)item ^ pc_run_identity(task));
}

PC_ANYWHERE pc_node pc_join_run_totals(const pc_task *task, pc_node left, pc_node right) {
    if (right.first != 0) {
        return pc_make_node(left.first + right.first, right.second);
    }
    const uint64_t identity = pc_run_identity(task);
    const pc_bits total =
        pc_apply(task->call.with, task->accumulator, left.second ^ identity, right.second ^ identity);
    return pc_make_node(left.first, (uint64_t)total ^ identity);
}

PC_ANYWHERE pc_node pc_fold_run_totals(const pc_task *task, uint64_t begin, uint64_t end) {
    return pc_fold(task, pc_run_total_leaf, pc_join_run_totals, begin, end);
}

PC_ANYWHERE void pc_build_run_totals(const pc_task *task, uint64_t index, pc_tally *tally) {
    pc_fold_node(task, pc_run_total_leaf, pc_join_run_totals, index, tally);
}

PC_STEP(pc_run_totals_tree_step, pc_build_run_totals, PC_STEP_WRITES_TREE | PC_STEP_LONG | PC_STEP_NARROWED);

PC_ANYWHERE void pc_runs_reduced(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    const pc_encoding out = task->views[PC_SLOT(items_out)].encoding;
    pc_node so_far = pc_fold_run_totals(task, 0, chunk * PC_CHUNK);
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        const pc_node leaf = pc_run_total_leaf(task, i);
        const bool ends = i + 1 == task->call.n || pc_is_head(task, i + 1);
        so_far = pc_join_run_totals(task, so_far, leaf);
        const uint64_t rank = so_far.first - 1;
        if (task->contract.keeps_last_ties ? ends : leaf.first != 0) {
            pc_expect_moved(task, tally, PC_SLOT(keys_out), rank, pc_input(task, PC_SLOT(keys_in), i));
        }
        if (ends) {
            pc_expect_computed(task, tally, PC_SLOT(items_out), rank,
                               pc_cast(task->accumulator, out, so_far.second ^ pc_run_identity(task)));
        }
    }
}

PC_STEP(pc_runs_reduced_step, pc_runs_reduced,
        PC_STEP_LONG | PC_STEP_BY_CHUNKS | PC_STEP_FINDS_SINGLE_ITEMS | PC_STEP_NARROWED);

#endif
