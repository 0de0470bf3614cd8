/* Has the CUDA driver compile a worker's subjects from PTX.
 *
 * CUDA_FORCE_PTX_JIT does that for a whole process, but the driver then never reads its cache: each new
 * worker would compile the device's checks and all its subjects again, for minutes. So the built-in modules,
 * whose kernels all lie in their own files, are loaded as copies that lack the machine code. */
#ifndef PC_RUN_LOADER_JIT_H
#define PC_RUN_LOADER_JIT_H

#include <jansson.h>

/* Before the driver starts. Returns a new array of the files to load for the setup's `modules`. */
json_t *pc_begin_jit(const json_t *setup);

/* Sets the variable, if the setup has `jit`. A worker starts with it; and has it again once the driver has
 * read its settings, since subjects look at it too. */
void pc_announce_jit(const json_t *setup);

#endif
