/* What `primcheck compare` prints of the changes between two runs. */
#ifndef PC_REPORT_CHANGES_H
#define PC_REPORT_CHANGES_H

#include "triage/compare/compare.h"

/* What changed in the environment and in the results. */
void pc_print_changes(FILE *stream, pc_comparison *comparison, const char *program);

/* The last line, which gives the verdict and sums the changes up. */
void pc_print_change_totals(FILE *stream, const pc_comparison *self, pc_exit verdict, bool slower);

#endif
