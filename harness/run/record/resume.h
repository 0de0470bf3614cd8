/* Resumes a run: checks that the folder holds the same run, and counts the results that it has already. */
#ifndef PC_RUN_RECORD_RESUME_H
#define PC_RUN_RECORD_RESUME_H

#include "run/record/recorder.h"

/* Takes up the run in the recorder's folder, which it has claimed. A refusal leaves the folder as it was. */
bool pc_resume(pc_recorder *recorder, pc_error *error);

#endif
