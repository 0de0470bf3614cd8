/* The device's part of the certificate of segscan: scan's, with the neighbour a stride away in the segment.
 */
#ifndef PC_OPS_SEGSCAN_STEPS_H
#define PC_OPS_SEGSCAN_STEPS_H

#include "ops/scan/steps.h"

PC_ANYWHERE void pc_segment_scanned(const pc_task *task, uint64_t i, pc_tally *tally) {
    const pc_call *call = &task->call;
    const pc_span span = pc_span_at(task, i);
    if (i >= span.begin) {
        const uint64_t from_start = call->reverse ? span.end - 1 - i : i - span.begin;
        pc_expect_scanned(task, i, from_start < call->stride,
                          call->reverse ? i + call->stride : i - call->stride, tally);
    }
}

PC_STEP(pc_segment_scanned_step, pc_segment_scanned, PC_STEP_NARROWED);

#endif
