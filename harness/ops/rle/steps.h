/* The device's part of the certificate of rle, which serves unique too: each run stands in the output at its
 * rank, which a tree of counts gives. */
#ifndef PC_OPS_RLE_STEPS_H
#define PC_OPS_RLE_STEPS_H

#include "verify/tree.h"

#define PC_NO_RUN UINT64_MAX

/* Counts the runs that are written, and all runs. */
PC_ANYWHERE pc_node pc_runs_leaf(const pc_task *task, uint64_t i) {
    const pc_call *call = &task->call;
    const bool head = pc_is_head(task, i);
    return pc_make_node(head && (!call->nontrivial || (i + 1 < call->n && !pc_is_head(task, i + 1))), head);
}

PC_ANYWHERE pc_node pc_fold_runs(const pc_task *task, uint64_t begin, uint64_t end) {
    return pc_fold(task, pc_runs_leaf, pc_add_nodes, begin, end);
}

PC_ANYWHERE void pc_build_runs(const pc_task *task, uint64_t index, pc_tally *tally) {
    pc_fold_node(task, pc_runs_leaf, pc_add_nodes, index, tally);
}

PC_STEP(pc_runs_tree_step, pc_build_runs, PC_STEP_WRITES_TREE | PC_STEP_LONG | PC_STEP_NARROWED);

/* A run may reach far past its chunk, so take its length from the output, and see that the run ends there. */
PC_ANYWHERE void pc_run_ends(const pc_task *task, uint64_t start, uint64_t rank, pc_tally *tally) {
    const uint64_t length = (uint64_t)pc_stored(task, PC_SLOT(lengths_out), rank);
    const uint64_t end = start + length;
    const bool right = length > 0 && length <= task->call.n - start &&
                       (end == task->call.n || pc_is_head(task, end)) &&
                       pc_fold_runs(task, start + 1, end).second == 0;
    if (!right) {
        const pc_flaw flaw = {"wrong result", PC_SLOT(lengths_out), rank, false, 0, length};
        pc_add_wrong(task, tally, flaw);
    }
}

/* For a unique in any order: the tally's sum is zero if the output has the pairs that it should. */
PC_ANYWHERE void pc_heads_written(const pc_task *task, uint64_t i, pc_tally *tally) {
    const bool pairs = task->call.value != PC_NONE;
    if (pc_is_head(task, i)) {
        tally->sum += pc_item_digest(pc_input(task, PC_SLOT(keys_in), i),
                                     pairs ? (uint64_t)pc_input(task, PC_SLOT(values_in), i) : 0);
    }
    if (i < task->counts.first) {
        tally->sum -= pc_item_digest(pc_stored(task, PC_SLOT(keys_out), i),
                                     pairs ? (uint64_t)pc_stored(task, PC_SLOT(values_out), i) : 0);
    }
}

PC_ANYWHERE void pc_runs_written(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    const pc_call *call = &task->call;
    uint64_t rank = pc_fold_runs(task, 0, chunk * PC_CHUNK).first;
    uint64_t open = PC_NO_RUN; /* the start of the last run written, until its length is checked */
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        if (call->op == PC_UNIQUE && task->contract.unordered) {
            pc_heads_written(task, i, tally);
            continue;
        }
        const pc_node leaf = pc_runs_leaf(task, i);
        if (leaf.second != 0 && open != PC_NO_RUN) {
            pc_expect_computed(task, tally, PC_SLOT(lengths_out), rank - 1, i - open);
            open = PC_NO_RUN;
        }
        if (leaf.first == 0) {
            continue;
        }
        if (call->nontrivial) {
            pc_expect_computed(task, tally, PC_SLOT(offsets_out), rank, i);
        } else {
            pc_expect_moved(task, tally, PC_SLOT(keys_out), rank, pc_input(task, PC_SLOT(keys_in), i));
        }
        if (call->value != PC_NONE) {
            pc_expect_moved(task, tally, PC_SLOT(values_out), rank, pc_input(task, PC_SLOT(values_in), i));
        }
        open = call->op == PC_RLE ? i : PC_NO_RUN;
        rank++;
    }
    if (open != PC_NO_RUN) {
        pc_run_ends(task, open, rank - 1, tally);
    }
}

PC_STEP(pc_runs_step, pc_runs_written,
        PC_STEP_LONG | PC_STEP_BY_CHUNKS | PC_STEP_FINDS_SINGLE_ITEMS | PC_STEP_NARROWED);

#endif
