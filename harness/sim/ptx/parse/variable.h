/* The memory of __device__ and __constant__ variables. */
#ifndef PRIMCHECK_SIM_PTX_PARSE_VARIABLE_H
#define PRIMCHECK_SIM_PTX_PARSE_VARIABLE_H

#include "sim/ptx/parse/unit.h"

/* Returns the address of a function, or of a variable, which gets its memory and first value at the first
 * call. It returns 0 if the variable is not defined, or if its value cannot be read. */
uint64_t pc_ptx_address_of(pc_ptx_symbol *symbol);

void pc_ptx_free_variable(pc_ptx_symbol *symbol);

#endif
