/* nvcc's PTX uses a new register for almost every value. Giving those whose lives do not overlap the same
 * slot keeps a block's registers in the CPU's cache. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_REGISTERS_H
#define PRIMCHECK_SIM_PTX_DECODE_REGISTERS_H

#include "sim/ptx/decode/program.h"

/* Renumbers the slots of the program's last function, and lowers the function's count of them. */
void pc_ptx_allocate_registers(pc_ptx_program *program, pc_ptx_function *function);

#endif
