/* Writes junit.xml, the form of a run that CI systems display. */
#ifndef PC_REPORT_JUNIT_H
#define PC_REPORT_JUNIT_H

#include "report/common/rerun.h"
#include "triage/analysis/findings.h"

/* The text of junit.xml, which stays under 5 MB. */
void pc_put_junit(FILE *file, pc_findings *findings, const pc_rerun *rerun);

#endif
