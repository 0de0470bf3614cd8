/* What a subject was checked on: the types of its keys and items, the input patterns, and the largest n. */
#ifndef PC_TRIAGE_ANALYSIS_EXTENT_H
#define PC_TRIAGE_ANALYSIS_EXTENT_H

#include "triage/analysis/table.h"

/* Widens `extent`, an object with the members `types`, `patterns` and `largest_n`, by those of the rows that
 * were checked. It stays empty until there is one. */
void pc_widen_extent(json_t *extent, const pc_table *table, pc_rows rows);

#endif
