/* Finds out what the machine's files and environment tell about its GPUs, without asking a driver. */
#ifndef PC_RUN_LOADER_HARDWARE_H
#define PC_RUN_LOADER_HARDWARE_H

#include "base/error.h"

#include <jansson.h>

/* Whether the machine has one. If so, `evidence` says where it shows. A GPU does not count if the user has
 * hidden it with CUDA_VISIBLE_DEVICES or its like, if this is a container that was not given it, or if it is
 * part of the processor and no runtime for it is installed. `runtime_loads` says that the backend's module
 * has found one. PRIMCHECK_SYSROOT names another root for the files that it looks at. */
bool pc_has_gpu_for(const char *backend, bool runtime_loads, pc_error *evidence);

/* A new array of the devices that this process sees, by their numbers on the whole machine, as
 * CUDA_VISIBLE_DEVICES or its like lists them. It is empty if no such variable is set. */
json_t *pc_visible_numbers(const char *backend);

#endif
