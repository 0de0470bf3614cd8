/* A module for AMD's GPUs is tied to the HIP runtime of one major release of ROCm, such as libamdhip64.so.6.
 */
#ifndef PC_RUN_LOADER_RUNTIME_H
#define PC_RUN_LOADER_RUNTIME_H

#include "base/error.h"

/* Fails if the process has loaded two such runtimes. All calls would go to the first, whichever a module was
 * built for. */
bool pc_check_one_runtime(pc_error *error);

/* Adds the remedy to the dynamic loader's error, if that is about the runtime. */
void pc_explain_missing_runtime(pc_error *error);

#endif
