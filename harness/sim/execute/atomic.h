/* What an atomic operation computes, and what it tells the detectors. */
#ifndef PRIMCHECK_SIM_EXECUTE_ATOMIC_H
#define PRIMCHECK_SIM_EXECUTE_ATOMIC_H

#include "sim/common/machine.h"

typedef struct pc_sim_atomic_call {
    pc_sim_atomic_op op;
    void *address;
    uint32_t bytes;
    uint64_t value;
    uint64_t expected;
    int order; /* __ATOMIC_RELAXED and so on */
    uintptr_t site;
} pc_sim_atomic_call;

/* Whether the operation would now read, and leave memory as it is. */
bool pc_sim_is_poll(const pc_sim_atomic_call *call);

/* Checks and records the operation, just before it is applied. Its result is that of pc_sim_check_access. */
__attribute__((warn_unused_result)) bool pc_sim_check_atomic(const pc_sim_atomic_call *call,
                                                             pc_sim_region *region);

/* Performs the operation with no check, and returns the old value. */
uint64_t pc_sim_apply_atomic(const pc_sim_atomic_call *call);

#endif
