/* launch=crowded: the subject is called from several threads at once, on streams of mixed priority. */
#ifndef PC_RUN_WORKER_CONCURRENT_H
#define PC_RUN_WORKER_CONCURRENT_H

#include "run/check/execution.h"

/* Gives the execution's verdict. Its thread must have the device to itself. */
void pc_run_crowded(const pc_execution *execution);

/* For a backend with detectors, after the same execution has run alone and set up whatever the subject keeps.
 * A case with launch=crowded then runs on all its streams. Any other runs on two, if the subject wrote to
 * memory that its calls may share. The verdict and the finding so far may be replaced. */
void pc_run_in_company(const pc_execution *execution, pc_finding *finding);

#endif
