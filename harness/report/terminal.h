/* A run as it is shown: a progress line on a terminal, or plain lines in a log. */
#ifndef PC_REPORT_TERMINAL_H
#define PC_REPORT_TERMINAL_H

#include "run/run.h"

#include <stdio.h>

typedef struct pc_terminal {
    FILE *stream;
    bool interactive;
    bool strict;
    bool every_skip;     /* the user named the cases, and will want to know why one did not run */
    const char *program; /* the first word of a command that repeats a failure */
    const char *options; /* what else that needs, each word quoted and after a space */
    size_t device_count; /* of the backend; with several, the command names its device */

    bool line_open;
    double last_line;
    json_t *seen; /* how often each kind of result has come up; NULL at first */
    uint64_t hidden;
} pc_terminal;

void pc_terminal_begin(pc_terminal *terminal, const pc_plan *plan, const char *suite_name,
                       bool backend_chosen);
pc_observer pc_terminal_observer(pc_terminal *terminal);

/* `summary` may be NULL. */
void pc_terminal_end(pc_terminal *terminal, const json_t *summary, const char *out, pc_exit exit_code);

#endif
