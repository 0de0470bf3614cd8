/* A job is one case for some subjects. This decides which of them run it, and sends each one's verdict. */
#ifndef PC_RUN_WORKER_JOB_H
#define PC_RUN_WORKER_JOB_H

#include "run/device/thread.h"

/* Runs the job's case on each of its subjects, and sends a reply for each. */
void pc_do_job(pc_thread *thread, const pc_job *job);

#endif
