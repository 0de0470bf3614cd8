/* Copies and fills between launches. They are checked for bounds, and keep track of which bytes are written.
 */
#ifndef PRIMCHECK_SIM_RUNTIME_TRANSFER_H
#define PRIMCHECK_SIM_RUNTIME_TRANSFER_H

#include <stddef.h>
#include <stdint.h>

/* A `site` of 0 marks the harness's own copy, which is not checked. */
void pc_sim_copy(void *to, const void *from, size_t bytes, uintptr_t site);
void pc_sim_fill(void *memory, uint8_t byte, size_t bytes, uintptr_t site);

#endif
