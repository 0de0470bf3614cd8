/* A made-up library. Each release defines these macros: its version, and what its two sorts do. */
#include "primcheck/module.h"

#include <stdlib.h>
#include <string.h>

#ifndef VERSION
#define VERSION "0"
#define DECLINES NULL
#define UNSORTED (second && calls == 0)
#define ERROR NULL
#endif

static int compare_keys(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    return call->key != PC_U32 ? "it takes only u32" : DECLINES;
}

static const char *sort(const pc_call *call, bool second) {
    static uint32_t calls;
    calls++;
    memcpy(call->keys_out, call->keys_in, call->n * sizeof(uint32_t));
    if (!(UNSORTED)) {
        qsort(call->keys_out, call->n, sizeof(uint32_t), compare_keys);
    }
    return ERROR;
}

static const char *run_first(const pc_call *call) {
    return sort(call, false);
}

static const char *run_second(const pc_call *call) {
    return sort(call, true);
}

PC_SUBJECT("rocprim/first", PC_SORT, "Made up", VERSION, accept, NULL, run_first);
PC_SUBJECT("rocprim/second", PC_SORT, "Made up", VERSION, accept, NULL, run_second);

PC_MODULE("sim", 0, "cc", "", NULL)
