/* heads flags the first key of each run of equal keys. */
#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"

static bool settle(pc_case *self, pc_error *error) {
    return pc_type_bytes(self->key.code) == 1 ? pc_settle(self, error) : pc_settle_out_of_place(self, error);
}

static void describe(const pc_case *from, pc_shape *shape) {
    const pc_array *keys = PC_ADD_INPUT(shape, from, keys_in, shape->call.key, PC_FROM_RUNS);
    PC_ADD_OUTPUT(shape, flags_out, PC_U8, PC_COMPUTED)->replaces = shape->call.inplace ? keys : NULL;
}

static void reference(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    for (uint64_t i = 0; i < call->n; i++) {
        call->flags_out[i] = pc_starts_run(call, i);
    }
}

static const pc_parameter *const parameters[] = {
    &pc_key_parameter,
    PC_KEYED_DATA_PARAMETERS,
    &pc_runs_parameter,
    PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_heads_certificate;

const pc_op pc_heads = {
    .grammar = {"heads", parameters, settle},
    .code = PC_HEADS,
    .outputs = {"flags_out"},
    .describe = describe,
    .reference = reference,
    .certificate = &pc_heads_certificate,
    .takes_structs = true,
};
