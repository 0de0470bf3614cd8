/* The names that a function declares: registers, variables and labels. Each pair of braces is a scope. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_SCOPE_H
#define PRIMCHECK_SIM_PTX_DECODE_SCOPE_H

#include "sim/ptx/decode/decoder.h"

void pc_ptx_open_scope(pc_ptx_decoder *decoder);
void pc_ptx_close_scope(pc_ptx_decoder *decoder);

/* Gives the variable its slots, or its place in the frame or among the kernel's arguments. */
pc_ptx_local pc_ptx_declare(pc_ptx_decoder *decoder, pc_ptx_declaration declaration, bool is_argument);

/* For one of a range of registers, the `number` that it gives is that register's own slot. */
bool pc_ptx_find_local(const pc_ptx_decoder *decoder, pc_ptx_token name, pc_ptx_local *found);

/* Adds a label, or a branch, at the next instruction. */
void pc_ptx_add_label(const pc_ptx_decoder *decoder, pc_ptx_labels *labels, pc_ptx_token name,
                      const char *targets);

/* Gives each branch its target. One to an unknown label becomes an error. */
void pc_ptx_link_branches(pc_ptx_decoder *decoder);

#endif
