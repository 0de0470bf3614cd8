/* The simulated device's memory. It is host memory, counted against the size that the device reports. */
#ifndef PRIMCHECK_SIM_COMMON_DEVICE_MEMORY_H
#define PRIMCHECK_SIM_COMMON_DEVICE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns NULL if the device has too little memory. */
void *pc_sim_allocate(size_t bytes);

/* Returns how many bytes it released. */
size_t pc_sim_release(void *memory);
uint64_t pc_sim_free_bytes(void);

/* Whether one allocation holds all the bytes. */
bool pc_sim_is_allocated(uintptr_t address, size_t bytes);

#endif
