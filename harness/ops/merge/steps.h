/* The device's part of the certificate of merge. */
#ifndef PC_OPS_MERGE_STEPS_H
#define PC_OPS_MERGE_STEPS_H

#include "verify/tree.h"

/* Key i of the two inputs end to end, and its value. */
PC_ANYWHERE pc_bits pc_joined_key(const pc_task *task, uint64_t i) {
    return i < task->call.first_n ? pc_input(task, PC_SLOT(keys_in), i)
                                  : pc_input(task, PC_SLOT(second_keys_in), i - task->call.first_n);
}

PC_ANYWHERE pc_bits pc_joined_value(const pc_task *task, uint64_t i) {
    return i < task->call.first_n ? pc_input(task, PC_SLOT(values_in), i)
                                  : pc_input(task, PC_SLOT(second_values_in), i - task->call.first_n);
}

/* Whether a key of the first input goes before one of the second. */
PC_ANYWHERE bool pc_goes_first(const pc_task *task, pc_bits first, pc_bits second) {
    return pc_rank_of(&task->order, first) <= pc_rank_of(&task->order, second);
}

/* How many of the outputs before this place come from the first input. */
PC_ANYWHERE uint64_t pc_firsts_before(const pc_task *task, uint64_t place) {
    const uint64_t first_n = task->call.first_n;
    const uint64_t second_n = task->call.n - first_n;
    uint64_t fewest = place > second_n ? place - second_n : 0;
    for (uint64_t most = place < first_n ? place : first_n; fewest < most;) {
        const uint64_t middle = fewest + (most - fewest) / 2;
        if (pc_goes_first(task, pc_input(task, PC_SLOT(keys_in), middle),
                          pc_input(task, PC_SLOT(second_keys_in), place - 1 - middle))) {
            fewest = middle + 1;
        } else {
            most = middle;
        }
    }
    return fewest;
}

/* A stable merge has one right output. Each chunk of it starts where a search of the inputs says. */
PC_ANYWHERE void pc_merged(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    const uint64_t first_n = task->call.first_n;
    uint64_t first = pc_firsts_before(task, chunk * PC_CHUNK);
    for (uint64_t i = chunk * PC_CHUNK; i < pc_chunk_end(task, chunk); i++) {
        const uint64_t second = first_n + i - first;
        const bool from_first =
            second == task->call.n ||
            (first < first_n && pc_goes_first(task, pc_input(task, PC_SLOT(keys_in), first),
                                              pc_input(task, PC_SLOT(second_keys_in), second - first_n)));
        const uint64_t origin = from_first ? first++ : second;
        if (!task->contract.indices_only) {
            pc_expect_moved(task, tally, PC_SLOT(keys_out), i, pc_joined_key(task, origin));
        }
        if (task->call.value != PC_NONE) {
            pc_expect_moved(task, tally, PC_SLOT(values_out), i, pc_joined_value(task, origin));
        }
    }
}

PC_STEP(pc_merged_step, pc_merged, PC_STEP_LONG | PC_STEP_BY_CHUNKS);

/* Where ties may have any order: the keys are in order, and the tally's sum is zero if the output has the
 * pairs that the inputs have. */
PC_ANYWHERE void pc_merged_unstably(const pc_task *task, uint64_t i, pc_tally *tally) {
    const bool with_values = task->call.value != PC_NONE;
    const pc_bits key = pc_stored(task, PC_SLOT(keys_out), i);
    const uint64_t value = with_values ? (uint64_t)pc_stored(task, PC_SLOT(values_out), i) : 0;
    tally->sum +=
        pc_item_digest(key, value) -
        pc_item_digest(pc_joined_key(task, i), with_values ? (uint64_t)pc_joined_value(task, i) : 0);
    pc_demand(tally, i == 0 || pc_goes_first(task, pc_stored(task, PC_SLOT(keys_out), i - 1), key),
              "not in order", PC_SLOT(keys_out), i);
}

PC_STEP(pc_merged_unstably_step, pc_merged_unstably, 0);

#endif
