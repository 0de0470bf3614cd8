/* Writes the patterns of a drafted entry, so that they match the texts of a run and little else. */
#ifndef PC_TRIAGE_KNOWN_PATTERNS_H
#define PC_TRIAGE_KNOWN_PATTERNS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* For a name or a version, which may be empty. */
json_t *pc_pattern_for_name(const char *name);

/* For any other text on one line. */
json_t *pc_pattern_for_text(const char *text);

/* For the text of a fault: its first line, and those that name a line of source. Each number whose bit is set
 * in `varying` becomes a `*`. If the text is `redacted`, so does what may stand for private text. The caller
 * frees the pattern. */
char *pc_pattern_for_fault(const char *text, uint64_t varying, bool redacted);

/* The numbers in which two texts differ, if they have the same pattern where all numbers vary. */
uint64_t pc_differing_numbers(const char *a, const char *b);

#endif
