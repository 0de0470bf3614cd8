/* A filter for all that primcheck prints. Text from files, names and modules passes through it, so that it
 * can neither send control codes to the terminal nor pose as a verdict. */
#ifndef PC_BASE_OUTPUT_H
#define PC_BASE_OUTPUT_H

#include <stdio.h>

/* A stream that passes each line on to `destination` made printable. A line that starts as a verdict does,
 * such as "PASSED", gets a '?' in front. A line is held back until it ends or the stream is closed, which
 * leaves `destination` open. */
FILE *pc_open_filter(FILE *destination);

/* Writes primcheck's own text at once and unchanged: a verdict's first word, or the progress line. The
 * stream need not be a filter. */
void pc_put_unfiltered(FILE *stream, const char *text);

#endif
