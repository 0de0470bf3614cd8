#ifndef PC_RUN_JOB_H
#define PC_RUN_JOB_H

#include "run/station.h"

/* Runs the job's case on each of its subjects, and sends a reply for each. */
void pc_do_job(pc_station *station, const pc_job *job);

#endif
