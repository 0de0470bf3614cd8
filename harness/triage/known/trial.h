/* Judges the results of a stored run again, with other known issues. It changes no file. */
#ifndef PC_TRIAGE_KNOWN_TRIAL_H
#define PC_TRIAGE_KNOWN_TRIAL_H

#include "result/known.h"
#include "triage/analysis/table.h"

/* `judged` is what a new run would give. Where only a run can tell, it is NULL, and `doubt` says why. */
typedef void (*pc_trial_visitor)(const pc_result *stored, const pc_result *judged, const char *doubt,
                                 void *context);

/* Visits each result, in the order of the run. */
bool pc_try_known(const pc_table *table, const pc_known *known, pc_trial_visitor visit, void *context,
                  pc_error *error);

#endif
