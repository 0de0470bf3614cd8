/* The certificates of the compactions: each input that is kept stands in the output at its rank. */
#ifndef PC_VERIFY_COMPACTION_STEPS_H
#define PC_VERIFY_COMPACTION_STEPS_H

#include "verify/tree.h"

/* In any order, the tally's sum is zero if each side has the items that it should. */
PC_ANYWHERE void pc_selected(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    const pc_call *call = &task->call;
    const pc_partition_order order = call->ways == 2 ? task->contract.partition_order : PC_BOTH_IN_ORDER;
    pc_node before = pc_fold(task, 0, chunk * PC_CHUNK);
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        const pc_node leaf = pc_leaf(task, i);
        const pc_bits item = leaf.first != 0 || call->ways != 0 ? pc_input(task, PC_SLOT(items_in), i) : 0;
        const uint64_t rest = i - before.first - before.second;
        if (order == PC_ANY_ORDER) {
            tally->sum += pc_item_digest(item, leaf.first) -
                          pc_item_digest(pc_stored(task, PC_SLOT(items_out), i), i < task->counts.first);
        } else if (leaf.first != 0) {
            pc_expect_moved(task, tally, PC_SLOT(items_out), before.first, item);
        } else if (leaf.second != 0) {
            pc_expect_moved(task, tally, PC_SLOT(second_out), before.second, item);
        } else if (call->ways == 3) {
            pc_expect_moved(task, tally, PC_SLOT(rest_out), rest, item);
        } else if (call->ways == 2) {
            pc_expect_moved(task, tally, PC_SLOT(items_out),
                            order == PC_REJECTED_REVERSED ? call->n - 1 - rest : task->counts.first + rest,
                            item);
        }
        before = pc_join(task, before, leaf);
    }
}

/* A run may reach far past its chunk, so take its length from the output, and see that the run ends there. */
PC_ANYWHERE void pc_run_ends(const pc_task *task, uint64_t start, uint64_t rank, pc_tally *tally) {
    const uint64_t length = (uint64_t)pc_stored(task, PC_SLOT(lengths_out), rank);
    const uint64_t end = start + length;
    const bool right = length > 0 && length <= task->call.n - start &&
                       (end == task->call.n || pc_is_head(task, end)) &&
                       pc_fold(task, start + 1, end).second == 0;
    if (!right) {
        const pc_flaw flaw = {"wrong result", PC_SLOT(lengths_out), rank, false, 0, length};
        pc_add_wrong(task, tally, flaw);
    }
}

/* unique and rle. */
PC_ANYWHERE void pc_runs_written(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    const pc_call *call = &task->call;
    uint64_t rank = pc_fold(task, 0, chunk * PC_CHUNK).first;
    uint64_t open = PC_NOWHERE; /* the start of the last run written, until its length is checked */
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        const pc_node leaf = pc_leaf(task, i);
        if (leaf.second != 0 && open != PC_NOWHERE) {
            pc_expect_computed(task, tally, PC_SLOT(lengths_out), rank - 1, i - open);
            open = PC_NOWHERE;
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
        open = call->op == PC_RLE ? i : PC_NOWHERE;
        rank++;
    }
    if (open != PC_NOWHERE) {
        pc_run_ends(task, open, rank - 1, tally);
    }
}

#endif
