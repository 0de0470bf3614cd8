/* Sorts of two reversed keys that say when they are called, and spoil their input as they declare. */
#include "primcheck/module.h"

#include <stdio.h>

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->clobbers_input = true;
    return call->n == 2 ? NULL : "only two keys";
}

static const char *swap_keys(const pc_call *call, const char *name) {
    uint32_t *keys = (uint32_t *)call->keys_in;
    uint32_t *sorted = call->keys_out;
    fputs(name, stderr);
    if (keys[0] <= keys[1]) {
        return "its input is not fresh";
    }
    sorted[0] = keys[1];
    sorted[1] = keys[0];
    keys[0] = 0;
    return NULL;
}

static const char *run_a(const pc_call *call) {
    return swap_keys(call, "a");
}

static const char *run_b(const pc_call *call) {
    return swap_keys(call, "b");
}

static const char *tire(const pc_call *call) {
    static uint32_t calls;
    return ++calls > 5 ? "tired" : swap_keys(call, "");
}

PC_SUBJECT("timed/a", PC_SORT, NULL, NULL, accept, NULL, run_a);
PC_SUBJECT("timed/b", PC_SORT, NULL, NULL, accept, NULL, run_b);
PC_SUBJECT("timed/tires", PC_SORT, NULL, NULL, accept, NULL, tire);
PC_MODULE(BACKEND, 0, "cc", "", NULL)
