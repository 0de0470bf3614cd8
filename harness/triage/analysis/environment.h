/* Compares the environments of two runs: their options, devices, drivers, libraries and compilers. */
#ifndef PC_TRIAGE_ANALYSIS_ENVIRONMENT_H
#define PC_TRIAGE_ANALYSIS_ENVIRONMENT_H

#include <jansson.h>

/* What differs between two run.json files. Each member of the new object is named for one change, such as
 * "driver: 570.86 -> 580.65", and lists the subjects that it concerns, or none if it concerns the whole run.
 */
json_t *pc_environment_changes(const json_t *old, const json_t *new);

/* A member of run.json as printable text: a list's items with spaces between, a number in decimal, and
 * nothing if it is absent or false. The caller frees it. */
char *pc_member_text(const json_t *object, const char *key);

#endif
