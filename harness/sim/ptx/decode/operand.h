/* Reads operands into slots. An operand that is no register or constant gets instructions that compute it. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_OPERAND_H
#define PRIMCHECK_SIM_PTX_DECODE_OPERAND_H

#include "sim/ptx/decode/decoder.h"

/* Reads a register of at most 64 bits, or `_`. */
pc_ptx_slot pc_ptx_read_result(pc_ptx_decoder *decoder);

/* Reads a register, a constant, a special register or the address of a variable, of so many bits. */
pc_ptx_slot pc_ptx_read_source(pc_ptx_decoder *decoder, uint32_t bits);

/* The same, after a comma. */
pc_ptx_slot pc_ptx_next_source(pc_ptx_decoder *decoder, uint32_t bits);

/* Reads one value or a list in braces, and returns how many slots it has filled, which is at most
 * PC_PTX_MOST_RESULTS. A register of 128 bits fills two. */
uint32_t pc_ptx_read_items(pc_ptx_decoder *decoder, pc_ptx_slot *slots, uint32_t bits, bool are_results);

/* Reads an address in brackets as the first source of the instruction at hand, in its access's space. */
void pc_ptx_read_address(pc_ptx_decoder *decoder);

/* Reads an address in brackets, and returns it as a generic one. */
pc_ptx_slot pc_ptx_read_generic_address(pc_ptx_decoder *decoder, pc_ptx_space space);

/* Turns an address in the shared space into a generic one. */
pc_ptx_slot pc_ptx_from_shared(pc_ptx_decoder *decoder, pc_ptx_slot address);

#endif
