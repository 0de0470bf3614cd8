/* The `barrier` check: whether the threads of a block, or the lanes of a wave, wait for each other as they
 * must. */
#ifndef PRIMCHECK_SIM_DETECT_BARRIER_H
#define PRIMCHECK_SIM_DETECT_BARRIER_H

#include "sim/common/machine.h"

/* Reports it unless both threads wait at the same barrier of the source. */
void pc_sim_check_same_barrier(const pc_sim_thread *first, const pc_sim_thread *thread);
void pc_sim_report_different_barriers(const pc_sim_thread *first, const pc_sim_thread *thread);

/* Notes that some threads of the block returned before the barrier at which the others wait. */
void pc_sim_note_early_return(const pc_sim_block *block);

/* For a block whose threads all wait, though not all at its barrier. */
void pc_sim_report_deadlock(const pc_sim_block *block);

/* For the current thread, which is not among the lanes of the mask that it passed. */
void pc_sim_report_bad_mask(uint64_t mask, uintptr_t site);

#endif
