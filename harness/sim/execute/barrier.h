/* A block's barrier, __syncthreads. A thread arrives and then waits, and the scheduler releases them all when
 * the last has come. */
#ifndef PRIMCHECK_SIM_EXECUTE_BARRIER_H
#define PRIMCHECK_SIM_EXECUTE_BARRIER_H

#include "sim/common/machine.h"
#include "sim/detect/barrier.h"
#include "sim/detect/lines.h"

/* The current thread's `frame` must say where it waits. */
static inline void pc_sim_arrive(bool vote) {
    const pc_sim_thread *thread = pc_sim.thread;
    pc_sim_block *block = pc_sim.block;
    const uint64_t path = pc_sim_path_key(thread);
    if (block->arrived == 0) {
        block->first_arrival = thread;
        block->first_path = path;
    } else if (path != block->first_path) {
        pc_sim_check_same_barrier(block->first_arrival, thread);
    }
    block->arrived++;
    block->yes_votes += vote;
}

/* Makes all the block's threads ready, and leaves the count of their votes in its `votes`. */
void pc_sim_release_barrier(pc_sim_block *block);

#endif
