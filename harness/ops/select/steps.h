/* The device's part of the certificate of select and partition: each item that is kept stands in the output
 * at its rank, which a tree of counts gives. */
#ifndef PC_OPS_SELECT_STEPS_H
#define PC_OPS_SELECT_STEPS_H

#include "verify/tree.h"

/* Counts the items that are kept, and those of a three-way partition's second part. */
PC_ANYWHERE pc_node pc_selection_leaf(const pc_task *task, uint64_t i) {
    const pc_call *call = &task->call;
    const pc_bits item = call->by_predicate || call->ways == 3 ? pc_input(task, PC_SLOT(items_in), i) : 0;
    const bool kept = call->by_predicate ? (item & 1) != 0 : pc_input(task, PC_SLOT(flags_in), i) != 0;
    return pc_make_node(kept, call->ways == 3 && !kept && (item & 2) != 0);
}

PC_ANYWHERE pc_node pc_fold_selection(const pc_task *task, uint64_t begin, uint64_t end) {
    return pc_fold(task, pc_selection_leaf, pc_add_nodes, begin, end);
}

PC_ANYWHERE void pc_build_selection(const pc_task *task, uint64_t index, pc_tally *tally) {
    pc_fold_node(task, pc_selection_leaf, pc_add_nodes, index, tally);
}

PC_STEP(pc_selection_tree_step, pc_build_selection, PC_STEP_WRITES_TREE | PC_STEP_LONG | PC_STEP_NARROWED);

/* In any order, the tally's sum is zero if each side has the items that it should. */
PC_ANYWHERE void pc_selected(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    const pc_call *call = &task->call;
    const bool any_order = pc_selects_in_any_order(call, &task->contract);
    const bool reversed = task->contract.partition_order == PC_REJECTED_REVERSED;
    pc_node before = pc_fold_selection(task, 0, chunk * PC_CHUNK);
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        const pc_node leaf = pc_selection_leaf(task, i);
        const pc_bits item = leaf.first != 0 || call->ways != 0 ? pc_input(task, PC_SLOT(items_in), i) : 0;
        const uint64_t rest = i - before.first - before.second;
        if (any_order) {
            const bool among_kept = i < task->counts.first;
            tally->sum += leaf.first != 0 || call->ways != 0 ? pc_item_digest(item, leaf.first) : 0;
            tally->sum -= among_kept || call->ways != 0
                              ? pc_item_digest(pc_stored(task, PC_SLOT(items_out), i), among_kept)
                              : 0;
        } else if (leaf.first != 0) {
            pc_expect_moved(task, tally, PC_SLOT(items_out), before.first, item);
        } else if (leaf.second != 0) {
            pc_expect_moved(task, tally, PC_SLOT(second_out), before.second, item);
        } else if (call->ways == 3) {
            pc_expect_moved(task, tally, PC_SLOT(rest_out), rest, item);
        } else if (call->ways == 2) {
            pc_expect_moved(task, tally, PC_SLOT(items_out),
                            reversed ? call->n - 1 - rest : task->counts.first + rest, item);
        }
        before = pc_add_nodes(task, before, leaf);
    }
}

PC_STEP(pc_selected_step, pc_selected,
        PC_STEP_LONG | PC_STEP_BY_CHUNKS | PC_STEP_FINDS_SINGLE_ITEMS | PC_STEP_NARROWED);

#endif
