/* A peek is a plain read that only gives an atomic its first guess, or tells whether it is needed:
 *
 *     old = *address; do { ... atomicCAS(address, ...) } while (...);
 *     if (value > *address) atomicMax(address, value);
 *
 * It races with other threads' atomics, but any value that it can see will do. A peek is known by its place
 * in the source, shortly before such an atomic whose threads have all read its word. */
#ifndef PRIMCHECK_SIM_DETECT_PEEK_H
#define PRIMCHECK_SIM_DETECT_PEEK_H

#include "sim/common/machine.h"

/* For the start of a launch. */
void pc_sim_forget_peeks(void);

/* Tells of an atomic that the current thread is about to run. */
void pc_sim_note_atomic(pc_sim_atomic_op op, const pc_sim_region *region, uintptr_t address, uint32_t bytes,
                        uintptr_t site);

bool pc_sim_is_peek(uintptr_t read_site, uintptr_t atomic_site);

#endif
