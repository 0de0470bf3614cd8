/* Source lines on which sim's detectors stay silent. docs/sim.md has the format. */
#ifndef PC_RESULT_SUPPRESSIONS_H
#define PC_RESULT_SUPPRESSIONS_H

#include "base/error.h"

#include <jansson.h>

/* Appends the file's entries to a JSON array, each as {check, file, line, text, function, versions}. An entry
 * without a line has 0 there, and lacks any other member that it does not give. One with `lockstep` or
 * `in-place` has that word as its check. */
bool pc_suppressions_load(json_t *suppressions, const char *path, pc_error *error);

/* Whether such an entry holds for a subject whose library has this version. */
bool pc_suppression_holds(const json_t *entry, const char *version);

#endif
