/* Runs an execution under the rules that sim is to apply to its subject. On any other backend it only runs
 * it. */
#ifndef PC_RUN_WORKER_RULES_H
#define PC_RUN_WORKER_RULES_H

#include "run/worker/further.h"

/* If natively compiled code reads unwritten memory, the execution runs again with other fill values there. It
 * fails `uninit` if they change its outcome. Any other failure is told what may explain it. */
void pc_run_under_rules(pc_execution *execution, pc_runner *run, uint32_t repeat);

#endif
