/* Coverage that a run has lost as a whole, which matching its results one by one would not show. */
#ifndef PC_TRIAGE_COMPARE_LOSS_H
#define PC_TRIAGE_COMPARE_LOSS_H

#include "triage/analysis/table.h"

/* A new array with a sentence for each device that only the old run checked on, and for each way in which it
 * checked more closely. */
json_t *pc_find_losses(const pc_table *old, const pc_table *new);

#endif
