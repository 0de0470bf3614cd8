/* On sim the first fault ends an execution. To find what that one hides, a copy of the worker runs the
 * execution again and goes on past each fault. Whatever that does to the copy, the worker is safe. */
#ifndef PC_RUN_WORKER_FURTHER_H
#define PC_RUN_WORKER_FURTHER_H

#include "run/check/execution.h"

/* Runs an execution, and gives its verdict and its finding. */
typedef void pc_runner(pc_execution *execution, uint32_t repeat);

/* Takes an execution as it was before a finding stopped it, and adds the further findings to its verdict.
 * What may only follow from them, such as a wrong output or a crash, is added if a known issue could
 * otherwise excuse the case. */
void pc_add_further_findings(const pc_execution *stopped, pc_runner *run, uint32_t repeat);

#endif
