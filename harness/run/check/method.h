/* Chooses where a case is made and checked: on the host against the reference, or on the device by a
 * certificate. */
#ifndef PC_RUN_CHECK_METHOD_H
#define PC_RUN_CHECK_METHOD_H

#include "run/check/execution.h"

/* Whether the execution may have passed only because an item that was never written held the right answer. */
bool pc_execution_needs_other_fill(const pc_execution *execution);

/* Chooses the method for an execution that has its thread, subject and contract. False if the case must be
 * skipped. */
bool pc_execution_plan(pc_execution *execution, pc_case_data *data, pc_verdict *verdict);

#endif
