/* calls=N: the subject is called so often on one stream, in batches, with one scratch that is never filled
 * again. Every call is checked. */
#ifndef PC_RUN_WORKER_SEQUENCE_H
#define PC_RUN_WORKER_SEQUENCE_H

#include "run/check/execution.h"

/* Input that is outside the contract runs once, whatever its case says. */
static inline bool pc_is_sequence(const pc_execution *plan) {
    return plan->data->named.calls.number > 1 && plan->outside_contract == NULL;
}

/* Runs the sequence, or the execution's `part` of it, and gives the verdict and the finding. Call it between
 * pc_thread_enter and pc_thread_leave. */
void pc_run_sequence(pc_execution *whole, uint32_t repeat);

#endif
