/* Tells a run's faults apart, so that each gets one group. docs/results.md gives the rules. */
#ifndef PC_TRIAGE_ANALYSIS_SEPARATE_H
#define PC_TRIAGE_ANALYSIS_SEPARATE_H

#include "triage/analysis/group.h"

/* Adds a group of this kind for each fault and each incident among these failures, which are in the table's
 * order. A result that shows two faults is in both groups. */
void pc_group_by_fault(pc_groups *groups, pc_table *table, pc_rows failures, uint32_t kind);

#endif
