/* Keeps the list of the shared libraries that a run's workers load, so that results from different libraries
 * are never mixed. The list is the member `libraries` of the run's identity.
 *
 * An entry has a file's `name`, its `digest` and its `kind`, which says when a worker loads it:
 *   program  before all else, as the C library, LD_PRELOAD and what the backend links
 *   driver   as the driver starts
 *   module   it is a module, which the identity's `build` covers
 *   linked   with a module
 *   late     later, as when a subject calls dlopen. Only these have a `path`, and a `search`. */
#ifndef PC_RUN_LOADER_LIBRARIES_H
#define PC_RUN_LOADER_LIBRARIES_H

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

void pc_list_library(json_t *libraries, const char *path, uint64_t digest, const char *kind);

/* Enters a library that a worker has loaded. Fails if the run has results from another of its name. In a
 * resumed run that may be at any path, and otherwise only at the same. */
bool pc_enter_library(json_t *libraries, const char *path, uint64_t digest, bool resumed, pc_error *error);

/* Each of the next three gives the name of a library that differs, or NULL. */

/* One process need not load all that another does, unless it is the program's or the driver's. */
const char *pc_differing_library(const json_t *a, const json_t *b, bool with_driver);

/* Adds the late libraries of another process of the run. */
const char *pc_join_libraries(json_t *libraries, const json_t *others);

/* Whether a worker that started now would find the late libraries as they were. */
const char *pc_changed_library(const json_t *libraries);

#endif
