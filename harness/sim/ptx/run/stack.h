/* Follows undefined bits through the stacks of a wave's lanes: local arrays, arguments and results. */
#ifndef PRIMCHECK_SIM_PTX_RUN_STACK_H
#define PRIMCHECK_SIM_PTX_RUN_STACK_H

#include "sim/execute/atomic.h"
#include "sim/ptx/run/state.h"

/* The undefined bits of up to 16 bytes. */
typedef struct pc_ptx_doubt {
    pc_sim_bits bits;
    pc_sim_cause cause;
} pc_ptx_doubt;

/* Outside the stacks, it finds none. */
pc_ptx_doubt pc_ptx_find_undefined_locals(const pc_ptx_wave *wave, uintptr_t address, uint32_t bytes);

/* Follows a write. Outside the stacks, it does nothing. */
void pc_ptx_mark_locals(pc_ptx_wave *wave, uintptr_t address, uint32_t bytes, pc_ptx_doubt doubt);

/* Copies within a stack, undefined bits and all. */
void pc_ptx_copy_locals(const pc_ptx_wave *wave, char *to, const char *from, uint32_t bytes);

#endif
