/* What the terminal shows of a run that has ended. */
#ifndef PC_REPORT_SUMMARY_H
#define PC_REPORT_SUMMARY_H

#include "report/common/rerun.h"
#include "triage/analysis/findings.h"

/* One result of each group, as a run shows them while it goes. */
void pc_print_examples(FILE *stream, pc_findings *findings, const pc_rerun *rerun);

/* Each subject's totals and what it was checked on, the groups, the devices that disagree, the problems and
 * the verdict. */
void pc_print_summary(FILE *stream, pc_findings *findings, const pc_rerun *rerun);

/* Prints each of an array of sentences on its own line, after the label. */
void pc_print_lines(FILE *stream, const char *label, const json_t *lines);

/* Such as "120 pass, 3 skip", from a count for each status. */
void pc_print_totals(FILE *stream, const uint64_t *totals);

/* A group's first line. */
void pc_print_heading(FILE *stream, const pc_table *table, const pc_group *group);

/* A line with the label and the commit of a run or a qualification, if it has either. */
void pc_print_run_label(FILE *stream, const json_t *run);

#endif
