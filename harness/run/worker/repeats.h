/* Runs one subject on one case as often as it takes to reach a verdict: for --repeat, to retry a failure with
 * the device to itself, with other fill values, and past the findings of sim. */
#ifndef PC_RUN_WORKER_REPEATS_H
#define PC_RUN_WORKER_REPEATS_H

#include "run/check/execution.h"

/* `plan` has been through pc_execution_plan, and each run starts from a copy of it. */
void pc_run_repeats(const pc_execution *plan, pc_verdict *verdict);

#endif
