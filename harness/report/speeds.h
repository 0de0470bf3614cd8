/* Prints a benchmark's times, and how they changed between two runs, on the terminal. */
#ifndef PC_REPORT_SPEEDS_H
#define PC_REPORT_SPEEDS_H

#include "triage/analysis/speeds.h"

#include <stdio.h>

void pc_print_speeds(FILE *stream, const pc_speeds *speeds);

/* Lists what is not the same, and returns whether anything is slower or has lost its time. */
bool pc_print_speed_changes(FILE *stream, const pc_speeds *old, const pc_speeds *new, double threshold);

#endif
