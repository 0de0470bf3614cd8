/* A whole plug-in, in standard C. On sim, host code that has no instrumentation may do the work. */
#include <primcheck/module.h>

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    return call->key == PC_U32 ? NULL : "only u32 keys";
}

static const char *run(const pc_call *call) {
    const uint32_t *keys = call->keys_in;
    for (uint64_t index = 0; index < call->n; index++) {
        call->flags_out[index] = index == 0 || keys[index] != keys[index - 1];
    }
    return NULL;
}

PC_SUBJECT(.name = "plain/heads", .ops = PC_HEADS, .accept = accept, .run = run);
PC_MODULE("sim", 0, "cc", "", NULL)
