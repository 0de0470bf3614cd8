/* Source lines on which sim's detectors stay silent. docs/sim.md has the format. */
#ifndef PC_RESULT_SUPPRESSIONS_H
#define PC_RESULT_SUPPRESSIONS_H

#include "base/error.h"

#include <jansson.h>

/* Appends the file's entries to a JSON array, each as {check, file, line}. */
bool pc_suppressions_load(json_t *suppressions, const char *path, pc_error *error);

#endif
