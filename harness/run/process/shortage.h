/* Tells the supervisor when a worker runs out of memory, threads or the like. Otherwise the end of that
 * worker would look like a crash of a subject. */
#ifndef PC_RUN_PROCESS_SHORTAGE_H
#define PC_RUN_PROCESS_SHORTAGE_H

#include "run/process/protocol.h"

/* From here on, pc_run_short leaves its message in the shared status, and passes it to `also_tell`. */
void pc_report_shortages(pc_worker_status *status, void (*also_tell)(const char *message));

#endif
