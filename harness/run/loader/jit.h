/* Has the CUDA driver compile a worker's subjects from PTX.
 *
 * CUDA_FORCE_PTX_JIT does that for a whole process, but the driver then never reads its cache: each new
 * worker would compile the device's checks and all its subjects again, for minutes. So the built-in modules,
 * whose kernels all lie in their own files, are loaded as copies that lack the machine code. */
#ifndef PC_RUN_LOADER_JIT_H
#define PC_RUN_LOADER_JIT_H

#include "base/error.h"
#include "primcheck/backend.h"
#include "run/process/setup.h"

/* To be called before the driver starts. If the setup has `jit` and all its modules are built in, this
 * returns a new array with a descriptor of each one's copy. Otherwise it returns NULL, and they are loaded as
 * they are. */
int *pc_begin_jit(const pc_setup *setup);

/* To be called once the backend is loaded, and before pc_announce_jit. Fails if the driver has to compile a
 * module and cannot, because the module has no PTX or the driver rejects PTX of its version. Each kernel
 * would otherwise fail to launch, and its subject would be blamed. */
bool pc_check_jit(const pc_setup *setup, const pc_device *device, pc_error *error);

#endif
