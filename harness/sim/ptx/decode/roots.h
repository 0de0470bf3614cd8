/* Traces each address back to the arguments and variables that it may come from. A report of a stray access
 * can then name the array that was meant. Nothing else depends on it. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_ROOTS_H
#define PRIMCHECK_SIM_PTX_DECODE_ROOTS_H

#include "sim/ptx/decode/program.h"

/* For the program's last function, before its registers are allocated. */
void pc_ptx_trace_roots(pc_ptx_program *program, const pc_ptx_function *function);

#endif
