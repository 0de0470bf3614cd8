/* The memory that a subject allocates or registers for itself, as with cudaMalloc and cudaHostRegister. */
#ifndef PRIMCHECK_SIM_RUNTIME_MEMORY_H
#define PRIMCHECK_SIM_RUNTIME_MEMORY_H

#include "sim/common/machine.h"

/* These are pc_sim_malloc and pc_sim_free without their wait for the device. */
pc_sim_status pc_sim_make_allocation(void **memory, size_t bytes, bool host_too);
pc_sim_status pc_sim_drop_allocation(void *memory);

#endif
