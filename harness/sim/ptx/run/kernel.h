/* Turns a launch of a program into a kernel for the scheduler, from the host or from another kernel. */
#ifndef PRIMCHECK_SIM_PTX_RUN_KERNEL_H
#define PRIMCHECK_SIM_PTX_RUN_KERNEL_H

#include "sim/ptx/run/state.h"

/* The caller frees the kernel's arguments. They are zeros if the launch gives none. */
pc_sim_kernel pc_ptx_make_kernel(pc_ptx_program *program, const pc_ptx_launch *launch);

/* Says whether the kernel's launch is within its attributes and the device's limits. */
pc_sim_status pc_ptx_check_kernel(const pc_sim_kernel *kernel);

#endif
