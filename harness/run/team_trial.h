#ifndef PC_RUN_TEAM_TRIAL_H
#define PC_RUN_TEAM_TRIAL_H

#include "run/trial.h"

/* Runs an op across ranks once, and gives every rank the same verdict, with the time of each phase on the
 * rank where it took longest. Only rank 0's trial has been planned. The station must have been entered. */
void pc_run_team(const pc_trial *trial);

#endif
