/* Five subjects with a fault each. $SIXTH is a subject's name, a space and a further fault for it. */
#include "primcheck/module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_sixth(const char *subject, const char *fault) {
    char both[64];
    snprintf(both, sizeof both, "%s %s", subject, fault);
    const char *sixth = getenv("SIXTH");
    return sixth != NULL && strcmp(sixth, both) == 0;
}

static int compare_keys(const void *left, const void *right) {
    return *(const uint8_t *)left - *(const uint8_t *)right;
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    (void)contract;
    return call->key == PC_U8 && call->n > 3 ? NULL : "only four or more bytes";
}

/* A sort or the head flags, with the subject's sixth fault if it has one. */
static uint8_t *solve(const pc_call *call, const char *subject) {
    const uint8_t *keys = call->keys_in;
    uint8_t *out = call->op == PC_SORT ? call->keys_out : call->flags_out;
    for (uint64_t i = 0; i < call->n; i++) {
        out[i] = call->op == PC_SORT ? keys[i] : i == 0 || keys[i] != keys[i - 1];
    }
    if (call->op == PC_SORT) {
        qsort(out, call->n, 1, compare_keys);
    }
    /* These are for cases that the five faults fail too, but for the last. */
    if (has_sixth(subject, "middle") && call->n > 100) {
        out[call->n / 2] ^= 2;
    }
    if (has_sixth(subject, "before") && call->n > 100) {
        out[-1] = 0;
    }
    if (has_sixth(subject, "further") && call->n > 100 && call->op == PC_SORT) {
        out[call->n + 1] = 0;
    }
    if (has_sixth(subject, "small") && call->n < 100) {
        out[call->n - 1] ^= 4;
    }
    return out;
}

static const char *spoil_last(const pc_call *call) {
    solve(call, "last")[call->n - 1] ^= call->n > 100 ? 4 : 0;
    return NULL;
}

static const char *overrun(const pc_call *call) {
    uint8_t *out = solve(call, "overrun");
    if (call->n > 100 && call->op == PC_SORT) {
        out[call->n] = 0;
    }
    return NULL;
}

static const char *change_input(const pc_call *call) {
    solve(call, "input");
    ((uint8_t *)call->keys_in)[1] ^= call->n > 100;
    return NULL;
}

/* Its text has what YAML and patterns give a meaning to. */
static const char *give_up(const pc_call *call) {
    solve(call, "error");
    return call->n <= 100                    ? NULL
           : has_sixth("error", "other")     ? "- 'a': \"b\" #x {c} &e !(f) \\ \xc3\xa9 code 7"
           : has_sixth("error", "otherwise") ? "- 'a': \"b\" #*[x] {c} &e !(f) \\ \xc3\xa9 code 8"
                                             : "- 'a': \"b\" #*[x] {c} &e !(f) \\ \xc3\xa9 code 7";
}

static const char *crash(const pc_call *call) {
    solve(call, "crash");
    if (call->n == 1000 && call->op == PC_HEADS) {
        abort();
    }
    return NULL;
}

PC_SUBJECT("planted/last", PC_SORT | PC_HEADS, "Planted", "1.10", accept, NULL, spoil_last);
PC_SUBJECT("planted/overrun", PC_SORT | PC_HEADS, "Planted", "2, rc..1", accept, NULL, overrun);
PC_SUBJECT("planted/input", PC_SORT | PC_HEADS, NULL, NULL, accept, NULL, change_input);
PC_SUBJECT("planted/error", PC_SORT | PC_HEADS, "Planted", "null", accept, NULL, give_up);
PC_SUBJECT("planted/crash", PC_SORT | PC_HEADS, "Planted", "1.0", accept, NULL, crash);
PC_MODULE(BACKEND, 0, "cc (a: b) *", "", NULL)
