/* The supervisor carries out a plan. It starts a worker process on each device, hands out the jobs, and
 * records the results. It never loads a subject itself, so no crash or hang of a subject can end the run. */
#ifndef PC_RUN_SUPERVISOR_SUPERVISOR_H
#define PC_RUN_SUPERVISOR_SUPERVISOR_H

#include "run/record/plan.h"

/* Sets `summary` to the contents of run.json, or to NULL with an error if the run could not begin. */
pc_exit pc_run(const pc_plan *plan, json_t **summary, pc_error *error);

#endif
