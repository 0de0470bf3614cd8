/* Subjects that are right, but take only some cases. The variable PICKY says which of them picky/both takes.
 */
#include "primcheck/module.h"

#include <stdlib.h>
#include <string.h>

static bool is(const char *word) {
    const char *setting = getenv("PICKY");
    return setting != NULL && strcmp(setting, word) == 0;
}

static const char *accept_plain(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    const bool fancy = call->op == PC_SORT && (call->value != PC_NONE || call->descending ||
                                               call->begin_bit > 0 || call->end_bit < 32);
    return call->key == PC_U32 && !fancy ? NULL : "only whole u32 keys";
}

static const char *accept_some(const pc_call *call, pc_contract *contract) {
    if (is("nothing") || (is("empty") && call->n > 0) || (is("single") && call->n > 1) ||
        (is("no-heads") && call->op == PC_HEADS) || (is("rare") && call->n != 64 && call->n != 513)) {
        return "not this one";
    }
    if (is("narrowed") && call->n == 3) {
        return "left out of this build by PRIMCHECK_TYPES";
    }
    return accept_plain(call, contract);
}

/* The mock of a GPU has this much, but never free. */
static const char *size_scratch(const pc_call *call, size_t *bytes) {
    *bytes = is("hungry") && call->n == 7 ? (size_t)40 << 20 : 0;
    return NULL;
}

static int compare_keys(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

static const char *run(const pc_call *call) {
    const uint32_t *keys = call->keys_in;
    if (call->op == PC_HEADS) {
        for (uint64_t i = 0; i < call->n; i++) {
            call->flags_out[i] = i == 0 || keys[i] != keys[i - 1];
        }
    } else if (call->n > 0) {
        memcpy(call->keys_out, keys, call->n * sizeof *keys);
        qsort(call->keys_out, is("wrong-at-7") && call->n == 7 ? 0 : call->n, sizeof *keys, compare_keys);
    }
    return NULL;
}

PC_SUBJECT("picky/both", PC_SORT | PC_HEADS, "", "", accept_some, size_scratch, run);
PC_SUBJECT("picky/plain", PC_SORT, "", "", accept_plain, NULL, run);

PC_MODULE(BACKEND, 0, "cc", "", NULL)
