/* Matches text against users' shell patterns, with bash's extended forms and without regard to case. Unlike
 * fnmatch, which can take exponential time on those forms, it takes time in proportion to the text. */
#ifndef PC_BASE_PATTERN_H
#define PC_BASE_PATTERN_H

#include "base/error.h"

/* False for a pattern that is past the limits in docs/compatibility.md. */
bool pc_check_pattern(const char *pattern, pc_error *error);

/* Whether the pattern matches the whole text. One that pc_check_pattern refuses matches nothing. */
bool pc_pattern_matches(const char *pattern, const char *text);

#endif
