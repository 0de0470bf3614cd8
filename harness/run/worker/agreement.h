/* Makes one verdict of those that the ranks have each reached for an op across ranks. */
#ifndef PC_RUN_WORKER_AGREEMENT_H
#define PC_RUN_WORKER_AGREEMENT_H

#include "run/device/thread.h"

/* Gives all ranks the gravest of their verdicts, with its rank in the detail. Whether that is a pass. A
 * verdict that merely `follows` from another rank's counts for least among failures. */
bool pc_collective_agree(pc_verdict *verdict, bool follows);

/* The same outside an execution. The time limit holds meanwhile, in case a rank never answers. */
bool pc_agree_in_time(const pc_thread *thread, pc_verdict *verdict);

#endif
