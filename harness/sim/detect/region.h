/* The table of the regions of global memory that kernels may touch. Each block keeps its own shared ones. */
#ifndef PRIMCHECK_SIM_DETECT_REGION_H
#define PRIMCHECK_SIM_DETECT_REGION_H

#include "sim/common/machine.h"
#include "sim/detect/symbols.h"

/* Adds a copy of the region, with a shadow, and returns it. */
pc_sim_region *pc_sim_add_region(pc_sim_region region);
void pc_sim_remove_region(pc_sim_region *region);

/* Adds the region of a __device__ variable. */
pc_sim_region *pc_sim_add_variable(const pc_sim_symbol *symbol);

/* Removes the harness's arrays. The other regions outlast a watch, but their accesses are forgotten. */
void pc_sim_reset_regions(void);

/* Returns the slot that caches the region that a site touched last. */
static inline pc_sim_region **pc_sim_likely_region(uintptr_t site) {
    return &pc_sim.likely_regions[(uint8_t)(site >> 2)];
}

/* Returns NULL unless one region holds all the bytes. */
pc_sim_region *pc_sim_find_region(uintptr_t address, size_t bytes);

/* Returns the region of that space that starts at the address, even if it is empty, or NULL. */
pc_sim_region *pc_sim_region_starting_at(uintptr_t address, pc_sim_space space);

/* Whether any region holds any of the bytes. */
bool pc_sim_overlaps_region(uintptr_t address, size_t bytes);

/* Returns the one that is nearer to the address. `a` may be NULL. */
const pc_sim_region *pc_sim_nearer_region(const pc_sim_region *a, const pc_sim_region *b, uintptr_t address);

/* Returns the global or shared region that a stray access most likely meant, or NULL if there is none. */
const pc_sim_region *pc_sim_nearest_region(uintptr_t address);

#endif
