/* The table of the regions of global memory that kernels may touch. Each block keeps its own shared ones. */
#ifndef PRIMCHECK_SIM_DETECT_REGION_H
#define PRIMCHECK_SIM_DETECT_REGION_H

#include "sim/common/machine.h"
#include "sim/detect/symbols.h"

/* An address that is further from an array than an index of 32 bits can reach has nothing to do with it. */
#define PC_SIM_FARTHEST_STRAY (INT64_C(1) << 37)

/* Adds a copy of the region, with a shadow, and returns it. */
pc_sim_region *pc_sim_add_region(pc_sim_region region);
void pc_sim_remove_region(pc_sim_region *region);

/* Adds the region of a __device__ variable. */
pc_sim_region *pc_sim_add_variable(const pc_sim_symbol *symbol);

/* Removes the harness's arrays. The other regions outlast a watch, but their accesses are forgotten. */
void pc_sim_reset_regions(void);

/* Whether host code may touch it. Any variable may be __managed__. */
static inline bool pc_sim_is_open_to_host(const pc_sim_region *region) {
    return region->space != PC_SIM_ARRAY && region->space != PC_SIM_ALLOCATED;
}

/* A launch that is abandoned at a fault may leave a counter half counted, and a later call would get the
 * blame. So the small variables and allocations of subjects are saved before a launch, and restored after
 * such a one. */
void pc_sim_save_regions(void);
void pc_sim_restore_regions(void);

/* The others follow by `next`. */
pc_sim_region *pc_sim_first_region(void);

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

/* Returns the global or shared region that holds the address, or else the one that a stray access most likely
 * left. NULL if there is none. */
const pc_sim_region *pc_sim_nearest_region(uintptr_t address);

/* The same among the regions that the site was seen to touch in this launch. With none of those, it gives the
 * nearest unless that is far away. To record a NULL region does nothing. */
const pc_sim_region *pc_sim_meant_region(uintptr_t address, uintptr_t site);
void pc_sim_record_touch(uintptr_t site, const pc_sim_region *region);

/* Whether the address lies far from the region, but would lie close to it with an index of 32 bits. */
bool pc_sim_has_wrapped(const pc_sim_region *region, uintptr_t address);

/* Whether it lies far from the region even so, as one made from garbage does. The region may be NULL. */
bool pc_sim_is_wild(const pc_sim_region *region, uintptr_t address);

#endif
