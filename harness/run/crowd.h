/* launch=crowded: the subject is called from several threads at once, on streams of mixed priority. */
#ifndef PC_RUN_CROWD_H
#define PC_RUN_CROWD_H

#include "run/trial.h"

/* Gives the trial's verdict. Its station must have been entered alone. */
void pc_run_crowd(const pc_trial *trial);

#endif
