/* Lets one host thread at a time into the simulator. A subject may call the runtime, or run instrumented
 * code, in threads of its own, even after its call has returned. */
#ifndef PRIMCHECK_SIM_COMMON_LOCK_H
#define PRIMCHECK_SIM_COMMON_LOCK_H

#include "sim/common/machine.h"

extern __attribute__((visibility("hidden"), tls_model("initial-exec"))) _Thread_local bool pc_sim_holds_lock;

void pc_sim_lock(void);
void pc_sim_unlock(void);

/* Returns whether it took the lock, which the thread may hold already. */
static inline bool pc_sim_enter(void) {
    if (pc_sim_holds_lock) {
        return false;
    }
    pc_sim_lock();
    return true;
}

static inline void pc_sim_leave(const bool *taken) {
    if (*taken) {
        pc_sim_unlock();
    }
}

/* Holds the lock to the end of the scope. Each way into the simulator from host code starts with this. */
#define PC_SIM_LOCKED __attribute__((cleanup(pc_sim_leave), unused)) const bool lock_taken = pc_sim_enter()

/* For a hook that has not taken the lock: whether a kernel called it. */
static inline bool pc_sim_is_device_code(void) {
    return pc_sim_holds_lock && pc_sim.thread != NULL;
}

#endif
