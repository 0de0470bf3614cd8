/* Writes bug-report.md, which is ready to paste into a tracker. */
#ifndef PC_TRIAGE_REPRO_BUG_REPORT_H
#define PC_TRIAGE_REPRO_BUG_REPORT_H

#include "triage/repro/program.h"

#define PC_BUG_REPORT "bug-report.md"

/* `program` is NULL for a kit, and `source` is its whole text. `run` is the shell line that runs either. */
bool pc_write_bug_report(const pc_repro *repro, const pc_program *program, const char *source,
                         const char *run, const char *folder, pc_error *error);

#endif
