/* What the two files of the host's method share. */
#ifndef PC_RUN_HOST_METHOD_H
#define PC_RUN_HOST_METHOD_H

#include "run/trial.h"

/* The checks on what came back: reference, golden, bounds and input. */
void pc_judge_on_host(pc_trial *trial);

/* The buffer that holds an array. */
const pc_buffer *pc_trial_buffer(const pc_trial *trial, const pc_array *array);

#endif
