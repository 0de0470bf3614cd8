/* Runs a kernel from its PTX, in the order that the scheduler picks. */
#ifndef PRIMCHECK_SIM_PTX_RUN_INTERPRETER_H
#define PRIMCHECK_SIM_PTX_RUN_INTERPRETER_H

#include "sim/common/machine.h"

/* Runs the grid and all that it launches, until they finish or a fault stops them. */
void pc_ptx_run_grid(const pc_sim_kernel *kernel, bool cooperative);

#endif
