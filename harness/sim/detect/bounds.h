/* The `bounds` check: whether an access lies in memory that its thread may touch. A report is dropped if one
 * of its lines is suppressed. */
#ifndef PRIMCHECK_SIM_DETECT_BOUNDS_H
#define PRIMCHECK_SIM_DETECT_BOUNDS_H

#include "sim/common/machine.h"

/* Returns the region of the current thread's access, and reports a stray one. It returns NULL for memory that
 * needs no further check, such as the thread's stack. */
pc_sim_region *pc_sim_locate(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site);

/* `meant` is the array that the pointer came from, or NULL if the caller cannot tell. */
void pc_sim_report_stray(const pc_sim_region *meant, uintptr_t address, size_t bytes, uint32_t kind,
                         uintptr_t site);
void pc_sim_report_misaligned(uintptr_t address, uint32_t alignment, uintptr_t site);
void pc_sim_report_index(const char *array_type, int64_t index, uintptr_t site);

/* Fails the case if this access by host code is to device memory. */
void pc_sim_check_host_access(uintptr_t address, uintptr_t site);

#endif
