/* Loading modules, which only a worker does. */
#ifndef PC_RUN_LOADER_MODULES_H
#define PC_RUN_LOADER_MODULES_H

#include "base/error.h"
#include "primcheck/module.h"
#include "verify/task.h"
#include "verify/timer.h"

#include <jansson.h>

/* The module stays loaded for good. NULL on error. */
const pc_module *pc_load_module(const char *path, const char *backend, pc_error *error);

/* Loads the setup's `backend_module`, so that the modules loaded after it can use its symbols. */
const pc_module *pc_load_backend(const json_t *setup, pc_error *error);

/* That of the loaded backend; all zeros if it has none that fits this program. */
pc_verifier pc_find_verifier(const json_t *setup);
pc_timer pc_find_timer(const json_t *setup);

/* Loads the setup's modules and asks the backend for its devices. inventory.h describes the answer. */
json_t *pc_describe_modules(const json_t *setup);

#endif
