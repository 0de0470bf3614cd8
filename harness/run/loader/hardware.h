/* Finds out what the machine's files and environment tell about its GPUs, without asking a driver. */
#ifndef PC_RUN_LOADER_HARDWARE_H
#define PC_RUN_LOADER_HARDWARE_H

#include "base/error.h"

#include <jansson.h>

/* Whether the machine has one. If so, `evidence` says where it shows. A GPU that the user has hidden with an
 * empty CUDA_VISIBLE_DEVICES or HIP_VISIBLE_DEVICES does not count. PRIMCHECK_SYSROOT names another root for
 * the files that it looks at. */
bool pc_has_gpu_for(const char *backend, pc_error *evidence);

/* A new array of the devices that this process sees, by their numbers on the whole machine, as
 * CUDA_VISIBLE_DEVICES or its like lists them. It is empty if no such variable is set. */
json_t *pc_visible_numbers(const char *backend);

#endif
