/* The functions that PTX calls and no unit defines: printf, assertions, and the runtime for kernels that
 * launch kernels. */
#ifndef PRIMCHECK_SIM_PTX_RUN_LIBRARY_H
#define PRIMCHECK_SIM_PTX_RUN_LIBRARY_H

#include "sim/ptx/run/state.h"

/* A call by the current thread. */
typedef struct pc_ptx_library_call {
    const pc_ptx_run *run;
    pc_ptx_instruction instruction;
    const char *frame;
} pc_ptx_library_call;

/* Copies the argument with this index, from 0. Bytes that it lacks are zeros. */
static inline void pc_ptx_copy_argument(const pc_ptx_library_call *call, uint32_t index, void *to,
                                        size_t bytes) {
    const pc_ptx_signature arguments = call->instruction.arguments;
    memset(to, 0, bytes);
    if (index + 1 < arguments.count) {
        const pc_ptx_extent extent = call->run->program->extents[arguments.first + index + 1];
        memcpy(to, call->frame + extent.offset, extent.bytes < bytes ? extent.bytes : bytes);
    }
}

static inline uint64_t pc_ptx_argument(const pc_ptx_library_call *call, uint32_t index) {
    uint64_t value = 0;
    pc_ptx_copy_argument(call, index, &value, sizeof value);
    return value;
}

typedef uint64_t pc_ptx_library_function(const pc_ptx_library_call *call);

/* print.c */
pc_ptx_library_function pc_ptx_print;
pc_ptx_library_function pc_ptx_fail_assertion;

/* device_runtime.c. It returns NULL if it lacks the function. */
pc_ptx_library_function *pc_ptx_find_runtime_function(pc_ptx_token name);

/* Frees what the launch's threads got from that runtime and did not use. */
void pc_ptx_reset_device_runtime(void);

#endif
