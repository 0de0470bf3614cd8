/* Numbers, and the constant expressions that inline assembly may make of them. */
#ifndef PRIMCHECK_SIM_PTX_PARSE_CONSTANT_H
#define PRIMCHECK_SIM_PTX_PARSE_CONSTANT_H

#include "sim/ptx/parse/token.h"

/* Reads an expression, for an operand of so many bits. A float gets that width, of 32 or 64 bits. */
uint64_t pc_ptx_read_constant(pc_ptx_reader *reader, uint32_t bits);

/* Reads one whole number, with no sign, and fails if it is above `most`. */
uint64_t pc_ptx_read_count(pc_ptx_reader *reader, uint64_t most);

#endif
