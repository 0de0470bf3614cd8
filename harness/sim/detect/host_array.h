/* The `bounds` check for the side of a copy that lies in ordinary host memory. An array's end is known from
 * the compiler, from the heap's blocks or from the symbol table. Failing those, an array on the stack ends
 * with its function's frame. */
#ifndef PRIMCHECK_SIM_DETECT_HOST_ARRAY_H
#define PRIMCHECK_SIM_DETECT_HOST_ARRAY_H

#include <stddef.h>
#include <stdint.h>

/* Reports an overrun, and returns how many of the bytes can safely be copied. `known` is how many the
 * compiler knows to lie at the address, or SIZE_MAX. */
size_t pc_sim_check_host_array(uintptr_t address, size_t bytes, size_t known, uint32_t kind, uintptr_t site);

/* These follow the blocks that a module's host code allocates during a watch. Any thread may call them. */
void pc_sim_add_heap_block(uintptr_t start, size_t bytes);
void pc_sim_drop_heap_block(uintptr_t start);
void pc_sim_forget_heap(void);

#endif
