/* Shows a run while it goes on: the first result of each group of failures, and the progress. On a terminal
 * the progress is one line that is rewritten; in a log it is a plain line every few seconds. */
#ifndef PC_REPORT_TERMINAL_H
#define PC_REPORT_TERMINAL_H

#include "base/set.h"
#include "report/common/rerun.h"
#include "run/record/plan.h"

#include <stdio.h>

typedef struct pc_terminal {
    FILE *stream;
    bool interactive;
    bool named_cases; /* so the user will want to know why one did not run, and the times of its phases */
    pc_rerun rerun;
    double budget_seconds; /* or 0 */

    bool line_open;
    double last_line;
    pc_set groups; /* that have been shown */
} pc_terminal;

void pc_terminal_begin(pc_terminal *terminal, const pc_plan *plan, const char *suite_name,
                       bool backend_chosen);
pc_observer pc_terminal_observer(pc_terminal *terminal);
void pc_terminal_end(pc_terminal *terminal);

/* Its detail, and a last line that repeats it. */
void pc_print_result(FILE *stream, const pc_rerun *rerun, const pc_result *result);

#endif
