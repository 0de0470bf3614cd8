/* What each kind of instruction does. `lanes` are those of the group whose guard holds, and are never none.
 * An action may take lanes out of the group. */
#ifndef PRIMCHECK_SIM_PTX_RUN_ACTIONS_H
#define PRIMCHECK_SIM_PTX_RUN_ACTIONS_H

#include "sim/ptx/run/state.h"

typedef void pc_ptx_execute(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes);

/* special.c */
pc_ptx_execute pc_ptx_read_special;

/* The memory by which a cooperative grid counts its blocks at a barrier. */
extern uint64_t pc_ptx_workspace;

/* access.c */
pc_ptx_execute pc_ptx_load;
pc_ptx_execute pc_ptx_store;
pc_ptx_execute pc_ptx_test_space;

/* atomic.c */
pc_ptx_execute pc_ptx_atomic;
pc_ptx_execute pc_ptx_fence;

/* copy.c */
pc_ptx_execute pc_ptx_copy_asynchronously;
pc_ptx_execute pc_ptx_use_mbarrier;

/* Makes the copies that lanes leave as they exit. */
void pc_ptx_finish_copies(pc_ptx_run *run, uint32_t lanes);

/* wave.c */
pc_ptx_execute pc_ptx_wave_operation;
pc_ptx_execute pc_ptx_active_mask;

/* Gives results to the lanes that the scheduler has released from a wave operation. */
void pc_ptx_finish_meetings(pc_ptx_run *run);

/* barrier.c */
pc_ptx_execute pc_ptx_arrive;

/* The same for a barrier's votes. */
void pc_ptx_finish_votes(pc_ptx_run *run);

/* Releases the barriers for a count of threads that have their count. An exit can complete it. */
void pc_ptx_release_barriers(const pc_ptx_run *run);

/* call.c */
pc_ptx_execute pc_ptx_call;
pc_ptx_execute pc_ptx_return_to_caller;

#endif
