/* Has the CUDA driver compile a worker's subjects from PTX.
 *
 * CUDA_FORCE_PTX_JIT does that for a whole process, but the driver then never reads its cache: each new
 * worker would compile the device's checks and all its subjects again, for minutes. So the built-in modules,
 * whose kernels all lie in their own files, are loaded as copies that lack the machine code. */
#ifndef PC_RUN_LOADER_JIT_H
#define PC_RUN_LOADER_JIT_H

#include "run/process/setup.h"

/* To be called before the driver starts. If the setup has `jit` and all its modules are built in, this
 * returns a new array with a descriptor of each one's copy. Otherwise it returns NULL, and they are loaded as
 * they are. */
int *pc_begin_jit(const pc_setup *setup);

#endif
