#ifndef PC_VERIFY_STEPS_H
#define PC_VERIFY_STEPS_H

#include "verify/compaction_steps.h"
#include "verify/memory_steps.h"
#include "verify/scan_steps.h"
#include "verify/sort_steps.h"

/* `step` is the task's; a kernel passes it as a constant. */
PC_ANYWHERE __attribute__((always_inline)) void pc_take_step(const pc_task *task, pc_step step,
                                                             uint64_t index, pc_tally *tally) {
    const uint64_t flaws = tally->flaws;
    switch (step) {
    case PC_STEP_SOIL:
        pc_soil(task, index);
        break;
    case PC_STEP_STILL_DIRTY:
        pc_still_dirty(task, index, tally);
        break;
    case PC_STEP_GENERATE:
        pc_generate(task, index, tally);
        break;
    case PC_STEP_DIGEST:
        pc_digest(task, index, tally);
        break;
    case PC_STEP_UNTOUCHED:
        pc_untouched(task, index, tally);
        break;
    case PC_STEP_FOLD:
        pc_fold_node(task, index, tally);
        break;
    case PC_STEP_SORTED:
        pc_sorted(task, index, tally);
        break;
    case PC_STEP_ZEROS_IN_ORDER:
        pc_zeros_in_order(task, index, tally);
        break;
    case PC_STEP_SCANNED:
        pc_scanned(task, index, tally);
        break;
    case PC_STEP_SELECTED:
        pc_selected(task, index, tally);
        break;
    case PC_STEP_RUNS:
        pc_runs_written(task, index, tally);
        break;
    case PC_STEP_HEADS:
        pc_heads_flagged(task, index, tally);
        break;
    case PC_STEP_REDUCED:
        pc_reduced(task, index, tally);
        break;
    case PC_STEP_GATHERED:
        pc_gathered(task, index, tally);
        break;
    case PC_STEP_LABELLED:
        pc_labelled(task, index, tally);
        break;
    default:
        pc_label_used(task, index, tally);
    }
    if (tally->flaws != flaws && ~index > tally->first_step) {
        tally->first_step = ~index;
    }
}

#endif
