/* Whether the machine has a GPU, found out without its driver. */
#ifndef PC_RUN_HARDWARE_H
#define PC_RUN_HARDWARE_H

#include "base/error.h"

/* If so, `evidence` says where it shows. A GPU that the user has hidden with an empty CUDA_VISIBLE_DEVICES or
 * HIP_VISIBLE_DEVICES does not count. PRIMCHECK_SYSROOT names another place for /sys and /dev. */
bool pc_has_gpu_for(const char *backend, pc_error *evidence);

#endif
