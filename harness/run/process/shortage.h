/* Keeps a worker that runs out of memory or the like from passing for one that a subject crashed. */
#ifndef PC_RUN_PROCESS_SHORTAGE_H
#define PC_RUN_PROCESS_SHORTAGE_H

#include "run/process/protocol.h"

/* From here on, pc_run_short leaves its message on the board. */
void pc_report_shortages(pc_board *board);

#endif
