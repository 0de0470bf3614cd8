/* What an atomic operation computes, and what it tells the detectors. */
#ifndef PRIMCHECK_SIM_EXECUTE_ATOMIC_H
#define PRIMCHECK_SIM_EXECUTE_ATOMIC_H

#include "sim/common/machine.h"
#include "sim/execute/delay.h"

typedef struct pc_sim_atomic_call {
    pc_sim_atomic_op op;
    void *address;
    uint32_t bytes; /* up to 16 */
    pc_sim_bits value;
    pc_sim_bits expected;
    int order; /* __ATOMIC_RELAXED and so on */
    uintptr_t site;
    uint32_t scope;   /* PC_SIM_BLOCK_SCOPE or PC_SIM_DEVICE_SCOPE */
    bool is_volatile; /* its order is then relaxed, and its scope is ignored */

    /* If it is not NULL, it gives the new value in place of `op`. */
    pc_sim_bits (*combine)(const struct pc_sim_atomic_call *call, pc_sim_bits old);
    const void *context;
} pc_sim_atomic_call;

/* Whether the operation would now read, and leave memory as it is. */
bool pc_sim_is_poll(const pc_sim_atomic_call *call);

typedef struct pc_sim_seen {
    pc_sim_bits value;
    bool unwritten; /* it is an older value, from before anything had written the bytes */
} pc_sim_seen;

/* Checks the operation for races, records the order that it makes, performs it for the current thread, and
 * returns the value that it saw, which may be an older one. It does not look whether memory is unwritten now,
 * and lets no other thread run. */
pc_sim_seen pc_sim_run_atomic(const pc_sim_atomic_call *call, pc_sim_region *region);

/* The same, but it leaves memory as it is, and gives that value in `seen`. `reads` and the result are those
 * of pc_sim_check_access. */
bool pc_sim_check_atomic(const pc_sim_atomic_call *call, pc_sim_region *region, bool reads,
                         pc_sim_seen *seen);

/* Performs the operation with no check, and returns the old value. */
pc_sim_bits pc_sim_apply_atomic(const pc_sim_atomic_call *call);

#endif
