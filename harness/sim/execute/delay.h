/* An atomic or volatile store to global memory may take a while to reach other blocks. Until then their
 * relaxed and volatile loads get the value before it. It has arrived for all once any thread has seen it, so
 * no thread sees values out of order, and each load is as likely as not to end the delay. */
#ifndef PRIMCHECK_SIM_EXECUTE_DELAY_H
#define PRIMCHECK_SIM_EXECUTE_DELAY_H

#include "sim/common/machine.h"
#include "sim/detect/shadow.h"

__extension__ typedef unsigned __int128 pc_sim_bits;

typedef struct pc_sim_delayed {
    uintptr_t address; /* 0 once it has arrived */
    uint32_t bytes;
    bool was_unwritten;
    pc_sim_access store;
    pc_sim_history old_history; /* what was published with the old value */
    pc_sim_bits old_value;
} pc_sim_delayed;

/* For the start of a launch. */
void pc_sim_forget_delays(void);

void pc_sim_delay_store(const pc_sim_region *region, const pc_sim_delayed *delayed);

/* Returns a store of just these bytes that the current thread need not see yet, or NULL. For `names_order`,
 * see pc_sim_must_see. */
const pc_sim_delayed *pc_sim_find_delayed(const pc_sim_region *region, uintptr_t address, uint32_t bytes,
                                          bool names_order);

/* For an access by the current thread that sees memory as it is. */
void pc_sim_end_delays(const pc_sim_region *region, uintptr_t address, uint32_t bytes);

#endif
