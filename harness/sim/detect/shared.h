/* Each resident block's copies of the __shared__ variables. They lie far apart, so that a stray index from
 * one hits no other. */
#ifndef PRIMCHECK_SIM_DETECT_SHARED_H
#define PRIMCHECK_SIM_DETECT_SHARED_H

#include "sim/common/machine.h"

/* Where a block's variable lies in its `shared_memory`. The last term keeps variables out of each other's
 * cache sets. */
static inline size_t pc_sim_shared_offset(size_t slot) {
    return slot * PC_SIM_VARIABLE_SPAN + PC_SIM_VARIABLE_SPAN / 4 + slot % 8 * 5 * 1024;
}

/* Gives the block a variable that nothing has written, and returns its address. The caller chooses a `key` by
 * which to find it again in the block's variable_keys. */
void *pc_sim_add_shared(pc_sim_block *block, uint64_t key, const char *name, size_t bytes, uintptr_t site);
void pc_sim_release_shared(pc_sim_block *block);

/* Returns the current block's variable that holds all the bytes, or NULL. */
static inline pc_sim_region *pc_sim_shared_region(uintptr_t address, size_t bytes) {
    pc_sim_block *block = pc_sim.block;
    const uintptr_t slot = (address - (uintptr_t)block->shared_memory) / PC_SIM_VARIABLE_SPAN;
    const bool held = slot < PC_SIM_MOST_VARIABLES && pc_sim_holds(&block->variables[slot], address, bytes);
    return held ? &block->variables[slot] : NULL;
}

#endif
