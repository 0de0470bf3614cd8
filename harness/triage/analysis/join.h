/* Finds the faults that several subjects have, as the wrappers of one kernel do. */
#ifndef PC_TRIAGE_ANALYSIS_JOIN_H
#define PC_TRIAGE_ANALYSIS_JOIN_H

#include "triage/analysis/group.h"

/* Moves these groups, each of one fault and one subject, to `groups`. One that shows the same fault as a
 * group of a subject with an earlier name goes among that group's `joined`. */
void pc_join_subjects(pc_groups *groups, const pc_table *table, pc_group *found, size_t count);

#endif
