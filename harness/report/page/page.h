/* Writes report.html, for a run or for a qualification. Its style and its one script are in
 * reports/templates/report.html. */
#ifndef PC_REPORT_PAGE_H
#define PC_REPORT_PAGE_H

#include "report/common/rerun.h"
#include "triage/analysis/findings.h"

/* The whole page, which stays under 5 MB. */
void pc_put_page(FILE *file, pc_findings *findings, const pc_rerun *rerun);

/* From a qualification.json that has been judged. */
void pc_put_qualification_page(FILE *file, const json_t *qualification);

#endif
