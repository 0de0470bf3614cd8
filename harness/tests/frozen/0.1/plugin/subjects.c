/* Subjects that keep the strictest contract, a liberal one, and neither. */
#include "ops.h"

#include <primcheck/module.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define EVERY_OP (2 * PC_BUCKETSORT - 1)

static const char *accept_strictly(const pc_call *call, pc_contract *contract) {
    const pc_type types[] = {call->key, call->value, call->item, call->item_out};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (types[i] != PC_NONE && pc_type_bytes(types[i]) != sizeof(uint32_t)) {
            return "only 32 bits";
        }
    }
    contract->allows_inplace = call->op & (PC_SCAN | PC_SELECT);
    const bool known = call->op == PC_SEGREDUCE ? call->with == PC_ARGMIN && call->item == PC_F32
                                                : call->with != PC_AFFINE && !pc_type_is_float(call->item);
    return known ? NULL : "not this operator";
}

static const char *accept_liberally(const pc_call *call, pc_contract *contract) {
    contract->unstable = true;
    contract->float_order = PC_TOTAL_ORDER;
    contract->window_excludes_zeros = pc_call_has_window(call);
    contract->indices_only = call->argsort;
    contract->accumulator = call->with == PC_SUM ? PC_U8 : PC_NONE;
    contract->partition_order = call->ways == 3 ? PC_ANY_ORDER : PC_REJECTED_REVERSED;
    contract->starts_from_infinity = true;
    contract->empty_index = -7;
    contract->clobbers_input = call->op == PC_GATHER;
    contract->clobbers_tail = call->op & (PC_SELECT | PC_PARTITION);
    contract->clobbers_gaps = call->op == PC_SEGSORT;
    contract->scratch_alignment = 16;
    contract->synchronous = true;
    return accept_strictly(call, contract);
}

static const char *size_scratch(const pc_call *call, size_t *bytes) {
    *bytes = (call->n + call->total_n) * sizeof(uint32_t);
    return NULL;
}

static const char *run_strictly(const pc_call *call) {
    return perform(call, false);
}

static const char *run_liberally(const pc_call *call) {
    return perform(call, true);
}

enum {
    CRASHES = 101,
    HANGS,
    FAILS_ONCE,
    WANTS_TOO_MUCH
};

static const char *accept_moodily(const pc_call *call, pc_contract *contract) {
    contract->float_order = call->key == PC_F32 ? PC_LESS_ORDER : PC_RADIX_ORDER;
    contract->partition_order = PC_BOTH_IN_ORDER;
    return NULL;
}

static const char *size_moodily(const pc_call *call, size_t *bytes) {
    *bytes = call->n == WANTS_TOO_MUCH ? (size_t)512 << 20 : 0;
    return NULL;
}

/* It loses float keys, and otherwise goes by n. */
static const char *run_moodily(const pc_call *call) {
    static uint32_t calls;
    if (call->n == CRASHES) {
        raise(SIGKILL);
    }
    while (call->n == HANGS) {
        pause();
    }
    if (call->key == PC_F32 || (call->n == FAILS_ONCE && ++calls == 2)) {
        memset(call->keys_out, 0, call->n * sizeof(uint32_t));
        return NULL;
    }
    return perform(call, false);
}

PC_SUBJECT("frozen/strict", EVERY_OP, "Frozen", "1.2.3", accept_strictly, size_scratch, run_strictly);
PC_SUBJECT("frozen/liberal", EVERY_OP, "Frozen", "1.2.3", accept_liberally, size_scratch, run_liberally);
PC_SUBJECT("frozen/undeclared", EVERY_OP, "Frozen", "1.2.3", accept_strictly, size_scratch, run_liberally);
PC_SUBJECT(.name = "frozen/moody", .ops = PC_SORT, .library = "Frozen", .version = "2.0",
           .accept = accept_moodily, .size_scratch = size_moodily, .run = run_moodily);
PC_SUBJECT("frozen/bare", PC_HEADS, NULL, NULL, NULL, NULL, run_strictly);

PC_MODULE("sim", 0, "cc 12", "-O2", NULL)
