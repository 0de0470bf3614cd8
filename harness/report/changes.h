#ifndef PC_REPORT_CHANGES_H
#define PC_REPORT_CHANGES_H

#include "triage/compare/compare.h"

/* What changed in the environment and in the results, and a last line that sums it up. */
void pc_print_changes(FILE *stream, pc_comparison *comparison, const char *program);

/* The last line. */
void pc_print_change_totals(FILE *stream, const pc_comparison *self, pc_exit verdict, bool slower);

#endif
