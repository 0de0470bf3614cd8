/* The device's part of the certificate of heads: each flag follows from its key and the one before it. */
#ifndef PC_OPS_HEADS_STEPS_H
#define PC_OPS_HEADS_STEPS_H

#include "verify/arithmetic.h"

PC_ANYWHERE void pc_heads_flagged(const pc_task *task, uint64_t i, pc_tally *tally) {
    pc_expect_computed(task, tally, PC_SLOT(flags_out), i, pc_is_head(task, i));
}

PC_STEP(pc_heads_step, pc_heads_flagged, PC_STEP_NARROWED | PC_STEP_FINDS_SINGLE_ITEMS);

#endif
