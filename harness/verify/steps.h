#ifndef PC_VERIFY_STEPS_H
#define PC_VERIFY_STEPS_H

#include "verify/compaction_steps.h"
#include "verify/memory_steps.h"
#include "verify/scan_steps.h"
#include "verify/sort_steps.h"

typedef void (*pc_step_function)(const pc_task *task, uint64_t index, pc_tally *tally);

/* In the order of pc_step. Kernels pick theirs when they are compiled. */
#ifdef __cplusplus
constexpr
#endif
    static const pc_step_function pc_steps[PC_STEP_COUNT] = {
        pc_soil,    pc_still_dirty,    pc_generate, pc_digest,     pc_untouched,    pc_fold_node,
        pc_sorted,  pc_zeros_in_order, pc_scanned,  pc_selected,   pc_runs_written, pc_heads_flagged,
        pc_reduced, pc_gathered,       pc_labelled, pc_label_used,
};

/* To be called after each step, of indices that rise. */
PC_ANYWHERE void pc_note_first_flaw(pc_tally *tally, uint64_t index) {
    if (tally->flaws != 0 && tally->first_step == 0) {
        tally->first_step = ~index;
    }
}

#endif
