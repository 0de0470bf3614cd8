/* An mbarrier: a word of shared memory that counts the arrivals and the bytes that a phase still waits for.
 */
#ifndef PRIMCHECK_SIM_PTX_RUN_MBARRIER_H
#define PRIMCHECK_SIM_PTX_RUN_MBARRIER_H

#include "sim/ptx/run/state.h"

typedef struct pc_ptx_mbarrier_call {
    pc_ptx_mbarrier_op op;
    uintptr_t address;
    uint64_t operand;
    int order;
} pc_ptx_mbarrier_call;

/* Performs the operation for the current thread. An arrival returns the state before it, and a test whether
 * the phase has ended. */
uint64_t pc_ptx_run_mbarrier(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                             pc_ptx_mbarrier_call call);

#endif
