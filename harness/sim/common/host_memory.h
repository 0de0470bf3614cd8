/* Host memory for the simulator's own tables. A compiler hook cannot return an error, so a shortage ends the
 * process. If the harness has loaded the simulator, it is told first. */
#ifndef PRIMCHECK_SIM_COMMON_HOST_MEMORY_H
#define PRIMCHECK_SIM_COMMON_HOST_MEMORY_H

#include <stddef.h>

/* Ends the process if this `errno` means a lack of memory or of file descriptors. */
void pc_sim_check_shortage(int error_number);

/* Returns the result of an allocation, or ends the process if that is NULL. */
__attribute__((returns_nonnull)) void *pc_sim_need(void *memory);

/* Maps zeroed pages, which cost nothing until they are touched. */
char *pc_sim_reserve(size_t bytes);

/* Returns the array, with room for one more item after `count`. */
void *pc_sim_grow(void *items, size_t item_bytes, size_t count, size_t *capacity);

#endif
