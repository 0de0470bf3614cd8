/* Runs a natively compiled kernel in the order that the scheduler picks, with one fiber for each thread that
 * has started and not returned. */
#ifndef PRIMCHECK_SIM_NATIVE_THREADS_H
#define PRIMCHECK_SIM_NATIVE_THREADS_H

#include "sim/common/machine.h"
#include "sim/execute/schedule.h"

/* Runs the grid and all that it launches, until they finish or a fault stops them. */
void pc_sim_run_grid(const pc_sim_kernel *kernel, bool cooperative);

/* Runs other threads until the current one is made ready. */
void pc_sim_wait(void);

/* Lets other threads run, while the current one stays ready. */
void pc_sim_yield(pc_sim_yield_kind yield);

/* Runs the other threads, and never the current one again. See pc_sim_check_access. */
void pc_sim_halt_thread(void);

/* Lets the wave's other lanes run until each has made this call too, or waits for something. */
void pc_sim_let_lanes_catch_up(void);

#endif
