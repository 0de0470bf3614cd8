/* The steps that every op needs: those that write inputs and fill values, and those that check afterwards
 * that memory is as it was. Fill values are the pseudo-random bytes in guard regions and unwritten outputs.
 */
#ifndef PC_VERIFY_MEMORY_STEPS_H
#define PC_VERIFY_MEMORY_STEPS_H

#include "verify/task.h"

PC_ANYWHERE uint64_t *pc_word_at(uint64_t word) {
    return (uint64_t *)(word * 8); /* NOLINT(performance-no-int-to-ptr) */
}

/* A fill value depends on its address alone, so it can be checked without knowing its array. */
PC_ANYWHERE uint64_t pc_fill_at(const pc_task *task, uint64_t word) {
    return pc_fill_value(task->fill_seed, word) ^ task->fill_mask;
}

PC_ANYWHERE void pc_fill_word(const pc_task *task, uint64_t word, pc_tally *tally) {
    (void)tally;
    *pc_word_at(word) = pc_fill_at(task, word);
}

/* The flaw's index is the address of the first byte that changed. */
PC_ANYWHERE void pc_still_filled(const pc_task *task, uint64_t word, pc_tally *tally) {
    const uint64_t changed = (uint64_t)pc_peek(task, pc_word_at(word), 8, 0) ^ pc_fill_at(task, word);
    for (uint64_t byte = 0; changed != 0 && byte < 8; byte++) {
        const uint64_t address = 8 * word + byte;
        const bool watched = address >= task->range.begin && address < task->range.end;
        pc_demand(tally, !watched || (changed >> (8 * byte) & 0xff) == 0, "", PC_SLOTS, address);
    }
}

PC_ANYWHERE void pc_generate(const pc_task *task, uint64_t i, pc_tally *tally) {
    const pc_bits item = pc_make_item(task, &task->source, i);
    if (task->view.struct_bytes != 0) {
        pc_store_struct(task->view.memory, task->view.struct_bytes, i, (uint64_t)item);
    } else {
        pc_store(task->view.memory, task->view.encoding.width / 8, i, item);
    }
    tally->sum += pc_item_digest(item, i);
}

/* Whether item i of the task's array lies inside a span, or else between two. Neither, if it has no spans. */
PC_ANYWHERE bool pc_lies(const pc_task *task, uint64_t i, bool inside) {
    if (task->extent == PC_IN_FIRST_K) {
        if (task->call.row_length >= task->call.k) {
            return inside;
        }
        const uint64_t s = i / task->call.k;
        return inside == (i < pc_first_k(task->call.k, s, pc_segment(task->segments, s)).end);
    }
    return task->extent == PC_IN_SEGMENTS && inside == (i >= pc_span_at(task, i).begin);
}

PC_ANYWHERE void pc_digest(const pc_task *task, uint64_t i, pc_tally *tally) {
    if (!pc_lies(task, i, false)) {
        const pc_bits item = pc_viewed(task, task->view, i);
        tally->sum += pc_item_digest(task->by_class ? pc_class_of(task->view.encoding, item) : item, i);
    }
}

PC_ANYWHERE pc_bits pc_filled_struct(const pc_task *task, pc_view view, uint64_t i) {
    pc_struct_reader reader = {0, 0, 0};
    for (uint32_t p = 0; p < view.struct_bytes / 4; p++) {
        const uint64_t address = (uint64_t)view.memory + i * view.struct_bytes + UINT64_C(4) * p;
        pc_read_piece(&reader, p, (uint32_t)(pc_fill_at(task, address / 8) >> (8 * (address % 8))));
    }
    return pc_item_read(&reader);
}

PC_ANYWHERE pc_bits pc_filled_item(const pc_task *task, pc_view view, uint64_t i) {
    if (view.struct_bytes != 0) {
        return pc_filled_struct(task, view, i);
    }
    const uint64_t address = (uint64_t)view.memory + i * (view.encoding.width / 8);
    const pc_bits words = pc_fill_at(task, address / 8) | (pc_bits)pc_fill_at(task, address / 8 + 1) << 64;
    return (words >> (8 * (address % 8))) & pc_ones(view.encoding.width);
}

PC_ANYWHERE void pc_untouched(const pc_task *task, uint64_t i, pc_tally *tally) {
    if (!pc_lies(task, i, true)) {
        pc_expect_moved(task, tally, task->slot, i,
                        task->original < PC_INPUT_SLOTS
                            ? pc_make_item(task, &task->sources[task->original], i)
                            : pc_filled_item(task, task->view, i));
    }
}

/* For each 8-byte word of memory. */
PC_STEP(pc_fill_step, pc_fill_word, PC_STEP_WRITES_FILL | PC_STEP_NOT_SAMPLED);
PC_STEP(pc_still_filled_step, pc_still_filled, PC_STEP_NOT_SAMPLED);

/* For each item of the array in the task's `slot`. */
PC_STEP(pc_generate_step, pc_generate, PC_STEP_WRITES_INPUT | PC_STEP_ON_ONE_ARRAY | PC_STEP_NARROWED);
PC_STEP(pc_digest_step, pc_digest, PC_STEP_NOT_SAMPLED | PC_STEP_ON_ONE_ARRAY | PC_STEP_NARROWED);
PC_STEP(pc_untouched_step, pc_untouched, 0);

#endif
