/* The device's part of the certificate of scan and keyscan. */
#ifndef PC_OPS_SCAN_STEPS_H
#define PC_OPS_SCAN_STEPS_H

#include "verify/arithmetic.h"

/* Each output follows from the one before it in its line, so the first that does not is the first that is
 * wrong. `previous` is that one's index, unless item i starts the line. */
PC_ANYWHERE void pc_expect_scanned(const pc_task *task, uint64_t i, bool starts, uint64_t previous,
                                   pc_tally *tally) {
    const pc_call *call = &task->call;
    if (starts && call->exclusive) {
        pc_expect_computed(task, tally, PC_SLOT(items_out), i, call->init);
        return;
    }
    const pc_encoding out = task->views[PC_SLOT(items_out)].encoding;
    const pc_encoding accumulator = task->accumulator;
    const pc_bits item = pc_cast(task->views[PC_SLOT(items_in)].encoding, accumulator,
                                 pc_input(task, PC_SLOT(items_in), call->exclusive ? previous : i));
    const pc_bits before =
        pc_cast(out, accumulator, starts ? call->init : pc_stored(task, PC_SLOT(items_out), previous));
    const pc_bits total = starts && !call->has_init ? item : pc_apply(call->with, accumulator, before, item);
    pc_expect_computed(task, tally, PC_SLOT(items_out), i, pc_cast(accumulator, out, total));
}

PC_ANYWHERE void pc_scanned(const pc_task *task, uint64_t i, pc_tally *tally) {
    pc_expect_scanned(task, i, task->call.op == PC_KEYSCAN ? pc_is_head(task, i) : i == 0, i - 1, tally);
}

PC_STEP(pc_scanned_step, pc_scanned, PC_STEP_NARROWED);

#endif
