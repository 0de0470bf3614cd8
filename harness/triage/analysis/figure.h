/* Formats large numbers for people to read. */
#ifndef PC_TRIAGE_ANALYSIS_FIGURE_H
#define PC_TRIAGE_ANALYSIS_FIGURE_H

#include <stdint.h>

/* A number for people to read, with commas between the thousands. */
typedef struct pc_figure {
    char text[28];
} pc_figure;

pc_figure pc_figure_of(uint64_t number);

#endif
