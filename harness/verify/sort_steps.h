/* The certificates of the ops that sort. */
#ifndef PC_VERIFY_SORT_STEPS_H
#define PC_VERIFY_SORT_STEPS_H

#include "verify/tree.h"

/* Where the value at i says that its key came from. */
PC_ANYWHERE uint64_t pc_origin(const pc_task *task, pc_span span, uint64_t i) {
    return (uint64_t)pc_stored(task, PC_SLOT(values_out), i) + (task->call.argsort ? span.begin : 0);
}

/* Each key is the input's at its value, and (rank, value) strictly rises. Where ties may have any order, the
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

/* The zeros are the only whole keys that tie and can be told apart. */
PC_ANYWHERE void pc_zeros_in_order(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    if (pc_node_at(task, 0, chunk).first == 0) {
        return;
    }
    uint64_t place = task->counts.second + pc_fold(task, 0, chunk * PC_CHUNK).first;
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        const pc_bits key = pc_input(task, PC_SLOT(keys_in), i);
        if (pc_is_float_zero(task->order.encoding, key)) {
            pc_demand(tally, pc_stored(task, PC_SLOT(keys_out), place) == key, "not stable",
                      PC_SLOT(keys_out), place);
            place++;
        }
    }
}

/* For integer keys: each label leads to its key. It also marks the label as used, with a zero among the dirt.
 */
PC_ANYWHERE void pc_labelled(const pc_task *task, uint64_t i, pc_tally *tally) {
    const uint64_t label = (uint64_t)pc_stored(task, PC_SLOT(labels_out), i);
    const bool right = label < task->counts.first &&
                       pc_stored(task, PC_SLOT(keys_out), label) == pc_input(task, PC_SLOT(keys_in), i);
    if (pc_demand(tally, right, "a label does not lead to its key", PC_SLOT(labels_out), i) &&
        task->fetch == NULL) {
        task->marks[label] = 0;
    }
}

PC_ANYWHERE void pc_label_used(const pc_task *task, uint64_t label, pc_tally *tally) {
    const bool rising =
        label == 0 || pc_is_below(task->order.encoding, pc_stored(task, PC_SLOT(keys_out), label - 1),
                                  pc_stored(task, PC_SLOT(keys_out), label));
    pc_demand(tally, rising, "not in order", PC_SLOT(keys_out), label);
    pc_demand(tally, pc_peek(task, task->marks, 1, label) == 0, "items lost or invented", PC_SLOT(keys_out),
              label);
}

#endif
