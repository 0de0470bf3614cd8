/* The start and the end of a run's record. Opening claims the result folder, and starts it afresh or resumes
 * it. Closing decides the exit code, and writes run.json for the last time. */
#ifndef PC_RUN_RECORD_RECORDING_H
#define PC_RUN_RECORD_RECORDING_H

#include "run/record/recorder.h"

/* Close the recorder only if this worked. */
bool pc_recorder_open(pc_recorder *recorder, const pc_plan *plan, pc_error *error);

/* Returns the contents of run.json. */
json_t *pc_recorder_close(pc_recorder *recorder, pc_exit *exit_code);

#endif
