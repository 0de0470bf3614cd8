/* Makes all the reports of a result folder. Commands that end with a verdict on a run call this. */
#ifndef PC_REPORT_REPORT_H
#define PC_REPORT_REPORT_H

#include "base/error.h"
#include "result/result.h"

#include <stdio.h>

typedef struct pc_report_options {
    FILE *stream;        /* NULL to print nothing */
    const char *program; /* the first word of the commands that the reports give */
    bool saw_results;    /* it watched the run, and needs no example of each group */
    FILE *notices;       /* is told of an edited report that is moved aside; may be NULL */
} pc_report_options;

/* Writes junit.xml and report.html in a result folder, and prints the groups and the verdict. Returns that
 * verdict, which is PC_EXIT_BROKEN if a file cannot be written; or PC_EXIT_USAGE with an error if the folder
 * cannot be read. */
pc_exit pc_report_folder(const char *folder, pc_report_options audience, pc_error *error);

#endif
