/* Follows undefined bytes through the stacks of a wave's lanes: local arrays, arguments and results. */
#ifndef PRIMCHECK_SIM_PTX_RUN_STACK_H
#define PRIMCHECK_SIM_PTX_RUN_STACK_H

#include "sim/ptx/run/state.h"

/* Says which of up to 16 bytes are undefined. Outside the stacks, none is. */
pc_sim_undefined pc_ptx_find_undefined_locals(const pc_ptx_wave *wave, const char *start, uint32_t bytes);

/* Follows a write. Outside the stacks, it does nothing. */
void pc_ptx_mark_locals(pc_ptx_wave *wave, const char *start, uint32_t bytes, pc_sim_undefined undefined);

/* Copies within a stack, undefined bytes and all. */
void pc_ptx_copy_locals(const pc_ptx_wave *wave, char *to, const char *from, uint32_t bytes);

#endif
