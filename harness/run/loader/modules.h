/* Loads and checks modules, the shared libraries that hold a backend or subjects. Only a worker does this. */
#ifndef PC_RUN_LOADER_MODULES_H
#define PC_RUN_LOADER_MODULES_H

#include "base/error.h"
#include "primcheck/module.h"
#include "run/process/setup.h"
#include "verify/task.h"
#include "verify/timer.h"

#include <jansson.h>

/* The module stays loaded for good. NULL on error. */
const pc_module *pc_load_module(const char *path, const char *backend, pc_error *error);

/* Loads the setup's `backend_module`, so that the modules loaded after it can use its symbols. */
const pc_module *pc_load_backend(const pc_setup *setup, pc_error *error);

/* The loaded backend's checks and timer on the device. Each is all zeros if it has none that fits this
 * program. */
pc_verifier pc_find_verifier(const pc_setup *setup);
pc_timer pc_find_timer(const pc_setup *setup);

/* Has the loaded backend's driver compile this text for the setup's device. Returns the driver's error, or
 * NULL if it compiles or the backend cannot ask. */
const char *pc_try_ptx(const pc_setup *setup, const char *text);

/* Returns the calling thread's last error in a GPU runtime, and clears it. */
typedef int (*pc_error_taker)(void);

/* That of the runtime which the loaded module at `path` calls, or NULL if there is none. */
pc_error_taker pc_find_error_taker(const char *path, const char *backend);

/* Loads the setup's modules and asks the backend for its devices. Returns the message from which the
 * supervisor makes its inventory. */
json_t *pc_describe_modules(const pc_setup *setup);

#endif
