/* unique keeps the first key, and its value, of each run of equal keys. */
#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"

static void describe(const pc_case *from, pc_shape *shape) {
    shape->call.value = from->val.code;
    PC_ADD_INPUT(shape, from, keys_in, shape->call.key, PC_FROM_RUNS);
    pc_add_values(shape, from);
    pc_add_pair_outputs(shape, PC_TO_COUNT);
    pc_add_counts(shape, 1);
}

static void reference(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    uint64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        if (!pc_starts_run(call, i)) {
            continue;
        }
        pc_put(call->keys_out, call->key, count, pc_get(call->keys_in, call->key, i));
        if (call->value != PC_NONE) {
            pc_put(call->values_out, call->value, count, pc_get(call->values_in, call->value, i));
        }
        count++;
    }
    call->count_out[0] = (int64_t)count;
}

static bool may_swap(const pc_call *answer, const pc_contract *contract, uint64_t i) {
    (void)answer;
    (void)i;
    return contract->unordered;
}

static const pc_parameter *const parameters[] = {
    &pc_key_parameter,        &pc_val_parameter,  &pc_values_parameter,
    PC_KEYED_DATA_PARAMETERS, &pc_runs_parameter, PC_LAST_PARAMETERS,
};

/* unique writes some of what rle writes, so one certificate serves both. */
extern const struct pc_certificate pc_rle_certificate;

const pc_op pc_unique = {
    .grammar = {"unique", parameters, pc_settle},
    .code = PC_UNIQUE,
    .outputs = {"keys_out", "values_out", "count_out"},
    .describe = describe,
    .reference = reference,
    .may_swap = may_swap,
    .certificate = &pc_rle_certificate,
    .takes_structs = true,
};
