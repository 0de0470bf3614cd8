/* The reports of a qualification. */
#ifndef PC_REPORT_QUALIFICATION_H
#define PC_REPORT_QUALIFICATION_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

/* Judges it, writes its report.html, and prints the verdict on `stream` unless that is NULL. The verdict is
 * then its `exit_code`. */
bool pc_report_qualification(json_t *qualification, const char *folder, FILE *stream, pc_error *error);

#endif
