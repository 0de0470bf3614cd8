/* Runs and checks an op across ranks, of which each rank holds a slice. */
#ifndef PC_RUN_WORKER_COLLECTIVE_EXECUTION_H
#define PC_RUN_WORKER_COLLECTIVE_EXECUTION_H

#include "run/check/execution.h"

/* Runs an op across ranks once, and gives every rank the same verdict, with the time of each phase on the
 * rank where it took longest. Only rank 0's execution has been planned. Call it between pc_thread_enter and
 * pc_thread_leave. */
void pc_run_collective(const pc_execution *execution);

#endif
