/* Gives up on a grid that would take too long. Work is counted in accesses, and not by the clock, so the same
 * launches are given up on every machine. */
#ifndef PRIMCHECK_SIM_DETECT_WORK_H
#define PRIMCHECK_SIM_DETECT_WORK_H

#include "sim/common/machine.h"

/* For a block that has just finished. Only such blocks count, so one that hangs is never taken for slow. */
void pc_sim_count_work(const pc_sim_block *block);

/* Until it is called with false, a grid that is too slow ends with a finding for the check `slow`. The worker
 * finds this function by its name; it is not part of the public interface. */
__attribute__((visibility("default"))) void primcheck_limit_work(bool limited);

#endif
