/* Lets one host thread at a time into the simulator. A subject may call the runtime, or use the heap, from
 * threads of its own, even after its call has returned. */
#ifndef PRIMCHECK_SIM_COMMON_LOCK_H
#define PRIMCHECK_SIM_COMMON_LOCK_H

#include <stdbool.h>

/* Returns false if the thread holds the lock already. The other function then does nothing. */
bool pc_sim_lock(void);
void pc_sim_unlock(const bool *taken);

/* Holds the lock to the end of the scope. Each way into the simulator from host code starts with this. */
#define PC_SIM_LOCKED __attribute__((cleanup(pc_sim_unlock), unused)) const bool lock_taken = pc_sim_lock()

#endif
