/* The statuses that calls of the simulated CUDA runtime return. Most functions of this folder are called by
 * subjects, and are declared in kernels/portable/sim/sim/executor.h. */
#ifndef PRIMCHECK_SIM_RUNTIME_STATUS_H
#define PRIMCHECK_SIM_RUNTIME_STATUS_H

#include "sim/common/machine.h"

/* Returns what a subject is told of a fault: PC_SIM_STOPPED, unless there is none or faults are hidden. */
pc_sim_status pc_sim_device_status(void);

/* Fails the case if device code made the call. A kernel might ignore a status, and its output would then be
 * blamed for what the simulator did not do. */
void pc_sim_require_host(void);

#endif
