/* The `progress` check: whether every running thread spins, waiting for a change that none of them makes. It
 * counts the scheduler's turns and not seconds, so a slow machine changes no verdict. A poll is an atomic or
 * volatile access that changes nothing. */
#ifndef PRIMCHECK_SIM_DETECT_PROGRESS_H
#define PRIMCHECK_SIM_DETECT_PROGRESS_H

#include "sim/common/machine.h"

/* Adds a plain access to the current thread's trace. */
PC_SIM_INLINE void pc_sim_trace_access(uintptr_t address) {
    pc_sim.thread->trace = 9 * pc_sim.thread->trace + address;
}

/* Records a poll by the current thread, and says whether the thread is spinning. The address 0 stands for its
 * grid's barrier. */
bool pc_sim_record_poll(uintptr_t address, uintptr_t site);

/* The same for so many rounds of a loop that has no poll, and changes nothing. */
void pc_sim_record_idling(uint32_t rounds, uintptr_t site);

/* Counts a turn in which a lane of the wave spun, and reports it if nothing else can happen. */
void pc_sim_count_spin(pc_sim_wave *wave);

/* Gives all waves of a block the highest count of spins, since threads that meet a spinning one at a barrier
 * are in its loop. */
void pc_sim_share_spins(pc_sim_block *block);

#endif
