/* A subject whose work is done by a library. With LINKED it links that library. Otherwise it opens
 * `libheads.so` for each call, and closes it again. With LIBRARY this is that library. */
#include "primcheck/module.h"

#include <dlfcn.h>
#include <stdlib.h>

void find_heads(const pc_call *call);

#ifdef LIBRARY

/* LIBRARY is a number, so that builds can differ and be right. */
const int release = LIBRARY;

void find_heads(const pc_call *call) {
    const uint32_t *keys = call->keys_in;
    for (uint64_t i = 0; i < call->n; i++) {
        call->flags_out[i] = i == 0 || keys[i] != keys[i - 1];
    }
}

#else

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    return call->key == PC_U32 ? NULL : "only u32 keys";
}

/* It runs the shell command MIDWAY before the case of 6 items. */
static const char *run(const pc_call *call) {
    if (call->n == 6 && getenv("MIDWAY") != NULL && system(getenv("MIDWAY")) != 0) {
        return "MIDWAY failed";
    }
#ifdef LINKED
    find_heads(call);
#else
    void *library = dlopen("libheads.so", RTLD_NOW);
    void (*find)(const pc_call *call) = dlsym(library, "find_heads");
    find(call);
    dlclose(library);
#endif
    return NULL;
}

PC_SUBJECT("acme/heads", PC_HEADS, "Acme", "1.0", accept, NULL, run);
PC_MODULE("sim", 0, "cc", "", NULL)

#endif
