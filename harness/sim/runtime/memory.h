/* The memory that a subject allocates or registers for itself, as with cudaMalloc and cudaHostRegister. */
#ifndef PRIMCHECK_SIM_RUNTIME_MEMORY_H
#define PRIMCHECK_SIM_RUNTIME_MEMORY_H

#include "sim/common/machine.h"

/* These are pc_sim_malloc and pc_sim_free without their checks and waits. `kind` gives the region's space and
 * flags. */
pc_sim_status pc_sim_make_allocation(void **memory, size_t bytes, pc_sim_region kind);
pc_sim_status pc_sim_drop_allocation(void *memory);

/* Returns the allocation that starts there, or NULL. */
pc_sim_region *pc_sim_find_allocation(const void *memory);

#endif
