/* Subjects for the mock of a GPU that keep something from one call to the next, or that allocate as they go.
 * Each is right unless a variable that its comment names makes it wrong. */
#include "primcheck/module.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 64,
    MOST_TILES = 1 << 10
};

/* No fill value has a byte that is even. */
#define COOKIE UINT64_C(0x0204060802040608)

void mock_enqueue(void (*work)(const pc_call *call), const pc_call *call);

static bool is(const char *variable, const char *word) {
    const char *setting = getenv(variable);
    return setting != NULL && strcmp(setting, word) == 0;
}

static uint64_t number_in(const char *variable, uint64_t otherwise) {
    const char *setting = getenv(variable);
    return setting != NULL ? strtoull(setting, NULL, 10) : otherwise;
}

static void do_items(const pc_call *call, uint64_t begin, uint64_t end) {
    const size_t bytes = pc_type_bytes(call->item);
    const uint32_t *keys = call->keys_in;
    for (uint64_t i = begin; i < end && i < call->n; i++) {
        if (call->op == PC_HEADS) {
            call->flags_out[i] = i == 0 || keys[i] != keys[i - 1];
        } else {
            memcpy((char *)call->items_out + i * bytes,
                   (const char *)call->items_in + (uint64_t)call->indices_in[i] * bytes, bytes);
        }
    }
}

static void do_all(const pc_call *call) {
    do_items(call, 0, call->n);
}

/* TAKES limits its sizes. */
static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->allows_graph = true;
    contract->synchronous = getenv("SYNCHRONOUS") != NULL;
    if ((is("TAKES", "powers") && (call->n & (call->n - 1)) != 0) ||
        (is("TAKES", "threes") && call->n % 3 != 0) || (is("TAKES", "small") && call->n > 1024)) {
        return "not this size";
    }
    return call->op == PC_HEADS && call->key != PC_U32 ? "only u32 keys" : NULL;
}

/* It passes over a tile that bears the call's epoch. The epoch advances by STEP, modulo PERIOD. With APART,
 * each op and type has its own. */
static const char *run_by_epoch(const pc_call *call) {
    static struct {
        uint64_t epoch;
        uint64_t tiles[MOST_TILES];
    } states[PC_U128 + 1];
    const uint32_t own = getenv("APART") != NULL ? call->item : 0;
    states[own].epoch = (states[own].epoch + number_in("STEP", 1)) % number_in("PERIOD", UINT64_MAX);
    for (uint64_t tile = 0; tile * TILE < call->n; tile++) {
        if (states[own].tiles[tile] != states[own].epoch + 1) {
            do_items(call, tile * TILE, (tile + 1) * TILE);
        }
        states[own].tiles[tile] = states[own].epoch + 1;
    }
    return NULL;
}

static _Thread_local pc_call staged;

static void do_staged(const pc_call *call) {
    do_all(getenv("STAGED") != NULL ? &staged : call);
}

/* With STAGED, its work reads the arguments from a variable that the next call overwrites. */
static const char *run_later(const pc_call *call) {
    staged = *call;
    mock_enqueue(do_staged, call);
    return NULL;
}

typedef struct plan {
    uint64_t cookie;
    pc_op_code op;
    pc_type item;
    uint64_t n;
} plan;

static const char *size_plan(const pc_call *call, size_t *bytes) {
    *bytes = sizeof(plan) + (call->item == PC_U32 ? 0 : 4096) + call->n;
    return is("STALE", "sizing") && call->item != PC_U32 ? "no size for this type" : NULL;
}

/* It uses all of its scratch, and leaves a plan there. STALE says what goes wrong if it finds one. */
static const char *run_by_plan(const pc_call *call) {
    plan *kept = call->scratch;
    const plan found = *kept;
    memset(call->scratch, 0, call->scratch_bytes);
    *kept = (plan){COOKIE, call->op, call->item, call->n};
    if (found.cookie == COOKIE && is("STALE", "stray")) {
        ((uint8_t *)call->scratch)[-1] = 0;
    }
    const bool misled = (is("STALE", "op") && found.op != call->op) ||
                        (is("STALE", "type") && found.op == call->op && found.item != call->item) ||
                        (is("STALE", "size") && found.n != call->n);
    do_items(call, found.cookie == COOKIE && misled, call->n);
    return NULL;
}

/* Of the calls in its process, it gets those numbered WRONG_AT and WRONG_AGAIN_AT wrong, in different ways,
 * and crashes in number CRASH_AT. It is always wrong for the n in WRONG_N. */
static const char *run_by_count(const pc_call *call) {
    static uint64_t calls;
    calls++;
    if (calls == number_in("CRASH_AT", 0)) {
        abort();
    }
    do_items(call, calls == number_in("WRONG_AT", 0) || call->n == number_in("WRONG_N", 0), call->n);
    return calls == number_in("WRONG_AGAIN_AT", 0) ? "a later fault" : NULL;
}

static const char *accept_numbers(const pc_call *call, pc_contract *contract) {
    contract->float_order = PC_LESS_ORDER;
    contract->allows_inplace = true;
    const bool plain = call->value == PC_NONE && !call->descending && !pc_call_has_window(call);
    return plain && call->key == PC_F32 ? NULL : "only f32 keys";
}

static const char *sort_numbers(const pc_call *call) {
    float *keys = memmove(call->keys_out, call->keys_in, call->n * sizeof *keys);
    for (uint64_t i = 0; i < call->n; i++) {
        const float key = keys[i];
        if (isnan(key)) {
            return "a NaN";
        }
        uint64_t place = i;
        for (; place > 0 && key < keys[place - 1]; place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
    return NULL;
}

/* It makes two allocations of BYTES. REFUSED says what it does without the second. */
static const char *run_with_memory(const pc_call *call) {
    uint8_t *first = call->allocate(call, 100);
    uint8_t *second = call->allocate(call, number_in("BYTES", 100));
    if (first == NULL) {
        return second == NULL ? "no memory at all" : NULL;
    }
    if (second != NULL || is("REFUSED", "manages")) {
        do_all(call);
        return NULL;
    }
    if (is("REFUSED", "crashes")) {
        abort();
    }
    first[is("REFUSED", "strays") ? 100 : 99] = 0;
    return is("REFUSED", "succeeds") ? NULL : "no memory";
}

PC_SUBJECT("kept/epoch", PC_GATHER | PC_HEADS, "", "", accept, NULL, run_by_epoch);
PC_SUBJECT("kept/later", PC_GATHER | PC_HEADS, "", "", accept, NULL, run_later);
PC_SUBJECT("kept/plan", PC_GATHER | PC_HEADS, "", "", accept, size_plan, run_by_plan);
PC_SUBJECT("kept/count", PC_GATHER, "", "1.0", accept, NULL, run_by_count);
PC_SUBJECT("kept/numbers", PC_SORT, "", "", accept_numbers, NULL, sort_numbers);
PC_SUBJECT("kept/memory", PC_GATHER, "", "", accept, NULL, run_with_memory);

PC_MODULE(BACKEND, 0, "cc", "", NULL)
