/* Ranges of numbers as suites and known issues write them, such as 1..4. */
#ifndef PC_CASE_RANGE_H
#define PC_CASE_RANGE_H

#include "case/number.h"

/* Both ends are included. */
typedef struct pc_range {
    pc_number first;
    pc_number last;
    pc_number step;
} pc_range;

/* Whether a value in a file is written as a range. A path's dots do not make it one. */
bool pc_is_range(const char *text);

/* Reads FIRST, FIRST..LAST or FIRST..LAST/STEP, which must rise. */
bool pc_parse_range(const char *text, pc_range *range);

/* Reads FIRST, FIRST..LAST, FIRST.. or ..LAST, with no step. An end that is left out is that of `bounds`. */
bool pc_parse_open_range(const char *text, pc_range bounds, pc_range *range);

#endif
