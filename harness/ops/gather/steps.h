/* The device's part of the certificate of gather: each output is the item that its index points to. */
#ifndef PC_OPS_GATHER_STEPS_H
#define PC_OPS_GATHER_STEPS_H

#include "verify/task.h"

PC_ANYWHERE void pc_gathered(const pc_task *task, uint64_t i, pc_tally *tally) {
    const uint64_t index = (uint64_t)pc_input(task, PC_SLOT(indices_in), i);
    pc_expect_moved(task, tally, PC_SLOT(items_out), i, pc_input(task, PC_SLOT(items_in), index));
}

PC_STEP(pc_gathered_step, pc_gathered, PC_STEP_FINDS_SINGLE_ITEMS);

#endif
