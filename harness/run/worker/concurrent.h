/* launch=crowded: the subject is called from several threads at once, on streams of mixed priority. */
#ifndef PC_RUN_WORKER_CONCURRENT_H
#define PC_RUN_WORKER_CONCURRENT_H

#include "run/check/execution.h"

/* Gives the execution's verdict. Its thread must have the device to itself. */
void pc_run_crowded(const pc_execution *execution);

#endif
