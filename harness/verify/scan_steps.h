/* The certificates of the ops that compute each output from nearby items. */
#ifndef PC_VERIFY_SCAN_STEPS_H
#define PC_VERIFY_SCAN_STEPS_H

#include "verify/tree.h"

/* Each output follows from the one before it, so the first that does not is the first that is wrong. */
PC_ANYWHERE void pc_scanned(const pc_task *task, uint64_t i, pc_tally *tally) {
    const pc_call *call = &task->call;
    const bool starts = call->op == PC_KEYSCAN ? pc_is_head(task, i) : i == 0;
    if (starts && call->exclusive) {
        pc_expect_computed(task, tally, PC_SLOT(items_out), i, call->init);
        return;
    }
    const pc_encoding out = task->views[PC_SLOT(items_out)].encoding;
    const pc_encoding accumulator = task->accumulator;
    const pc_bits item = pc_cast(task->views[PC_SLOT(items_in)].encoding, accumulator,
                                 pc_input(task, PC_SLOT(items_in), call->exclusive ? i - 1 : i));
    const pc_bits before =
        pc_cast(out, accumulator, starts ? call->init : pc_stored(task, PC_SLOT(items_out), i - 1));
    const pc_bits total = starts && !call->has_init ? item : pc_apply(call->with, accumulator, before, item);
    pc_expect_computed(task, tally, PC_SLOT(items_out), i, pc_cast(accumulator, out, total));
}

PC_ANYWHERE void pc_reduced(const pc_task *task, uint64_t segment, pc_tally *tally) {
    const pc_operator with = task->call.with;
    const pc_span span = pc_segment(task->segments, segment);
    const pc_node found = pc_fold(task, span.begin, span.end);
    const bool empty = span.begin == span.end;
    /* The largest finite float lies one below infinity. */
    const bool finite =
        with != PC_SUM && task->accumulator.exponent_width != 0 && !task->contract.starts_from_infinity;
    const pc_bits start = task->call.init - finite;
    if (with == PC_ARGMIN || with == PC_ARGMAX) {
        pc_expect_computed(task, tally, PC_SLOT(items_out), segment, empty ? start : found.first);
        pc_expect_computed(task, tally, PC_SLOT(indices_out), segment,
                           empty ? (uint64_t)task->contract.empty_index : found.second - span.begin);
    } else {
        pc_expect_computed(task, tally, PC_SLOT(items_out), segment,
                           empty ? start : pc_apply(with, task->accumulator, start, found.first));
    }
}

PC_ANYWHERE void pc_heads_flagged(const pc_task *task, uint64_t i, pc_tally *tally) {
    pc_expect_computed(task, tally, PC_SLOT(flags_out), i, pc_is_head(task, i));
}

PC_ANYWHERE void pc_gathered(const pc_task *task, uint64_t i, pc_tally *tally) {
    const uint64_t index = (uint64_t)pc_input(task, PC_SLOT(indices_in), i);
    pc_expect_moved(task, tally, PC_SLOT(items_out), i, pc_input(task, PC_SLOT(items_in), index));
}

#endif
