/* The device's part of the certificate of sort and segsort: the output is in order, and is a rearrangement of
 * the input. */
#ifndef PC_OPS_SORT_STEPS_H
#define PC_OPS_SORT_STEPS_H

#include "verify/tree.h"

/* Each key is the input's at its value, and (rank, origin) strictly rises. Where ties may have any order, the
 * tally's sum shows that no value comes twice. */
PC_ANYWHERE void pc_sorted_pair(const pc_task *task, pc_span span, uint64_t i, pc_tally *tally) {
    const uint64_t origin = pc_origin(task, span, i);
    if (!pc_demand(tally, origin >= span.begin && origin < span.end, "items lost or invented",
                   PC_SLOT(values_out), i)) {
        return;
    }
    const pc_bits key = pc_input(task, PC_SLOT(keys_in), origin);
    const bool with_keys = !task->contract.indices_only;
    pc_demand(tally, !with_keys || pc_stored(task, PC_SLOT(keys_out), i) == key,
              "values not paired with their keys", PC_SLOT(keys_out), i);
    tally->sum += task->contract.unstable ? pc_mix(origin + 1) - pc_mix(i + 1) : 0;
    const uint64_t previous = i > span.begin ? pc_origin(task, span, i - 1) : span.end;
    if (previous < span.begin || previous >= span.end) {
        return;
    }
    const pc_bits rank = pc_rank_of(&task->order, key);
    const pc_bits before = pc_rank_of(&task->order, with_keys ? pc_stored(task, PC_SLOT(keys_out), i - 1)
                                                              : pc_input(task, PC_SLOT(keys_in), previous));
    pc_demand(tally, before <= rank, "not in order", with_keys ? PC_SLOT(keys_out) : PC_SLOT(values_out), i);
    pc_demand(tally, before != rank || task->contract.unstable || previous < origin, "not stable",
              PC_SLOT(values_out), i);
}

/* Keys alone are in order, and the tally's sum is zero if each segment has the keys that it had. */
PC_ANYWHERE void pc_sorted(const pc_task *task, uint64_t i, pc_tally *tally) {
    const pc_span span = pc_span_at(task, i);
    if (i < span.begin) {
        return;
    }
    if (task->call.value != PC_NONE) {
        pc_sorted_pair(task, span, i, tally);
        return;
    }
    const pc_bits key = pc_stored(task, PC_SLOT(keys_out), i);
    tally->sum +=
        pc_item_digest(key, span.begin) - pc_item_digest(pc_input(task, PC_SLOT(keys_in), i), span.begin);
    if (i > span.begin) {
        const pc_bits before = pc_stored(task, PC_SLOT(keys_out), i - 1);
        pc_demand(tally, pc_rank_of(&task->order, before) <= pc_rank_of(&task->order, key), "not in order",
                  PC_SLOT(keys_out), i);
    }
}

PC_STEP(pc_sorted_step, pc_sorted, PC_STEP_NARROWED);

/* Counts the zeros, and the keys that sort before them. */
PC_ANYWHERE pc_node pc_zeros_leaf(const pc_task *task, uint64_t i) {
    const pc_bits rank = pc_rank_of(&task->order, pc_input(task, PC_SLOT(keys_in), i));
    return pc_make_node(rank == pc_rank_of(&task->order, 0), rank < pc_rank_of(&task->order, 0));
}

PC_ANYWHERE pc_node pc_fold_zeros(const pc_task *task, uint64_t begin, uint64_t end) {
    return pc_fold(task, pc_zeros_leaf, pc_add_nodes, begin, end);
}

PC_ANYWHERE void pc_build_zeros(const pc_task *task, uint64_t index, pc_tally *tally) {
    pc_fold_node(task, pc_zeros_leaf, pc_add_nodes, index, tally);
}

PC_STEP(pc_zeros_tree_step, pc_build_zeros, PC_STEP_WRITES_TREE | PC_STEP_LONG);

/* The zeros are the only whole keys that tie and can be told apart. */
PC_ANYWHERE void pc_zeros_in_order(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    if (pc_node_at(task, 0, chunk).first == 0) {
        return;
    }
    uint64_t place = task->counts.second + pc_fold_zeros(task, 0, chunk * PC_CHUNK).first;
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        const pc_bits key = pc_input(task, PC_SLOT(keys_in), i);
        if (pc_is_float_zero(task->order.encoding, key)) {
            pc_demand(tally, pc_stored(task, PC_SLOT(keys_out), place) == key, "not stable",
                      PC_SLOT(keys_out), place);
            place++;
        }
    }
}

PC_STEP(pc_zeros_step, pc_zeros_in_order, PC_STEP_LONG | PC_STEP_BY_CHUNKS);

#endif
