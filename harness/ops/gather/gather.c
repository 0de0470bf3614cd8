/* gather copies the item that each index points to. */
#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"

/* The op's own parameters. */
enum {
    INDICES
};

static const char *const simplest_indices[] = {"random", "identity", "first", "last", "reversed", NULL};

static const pc_parameter indices_parameter =
    PC_OWN_PARAMETER(INDICES, "indices", .choices = pc_indices_choices, .simplest = simplest_indices);

static void describe(const pc_case *from, pc_shape *shape) {
    const pc_indices_kind indices = from->own[INDICES].code;
    PC_ADD_INPUT(shape, from, items_in, shape->call.item, PC_FROM_PATTERN)->source.indices = indices;
    PC_ADD_INPUT(shape, from, indices_in, PC_I64, PC_FROM_INDICES)->source.indices = indices;
    PC_ADD_OUTPUT(shape, items_out, shape->call.item, PC_MOVED);
}

static void reference(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    for (uint64_t i = 0; i < call->n; i++) {
        pc_put(call->items_out, call->item, i,
               pc_get(call->items_in, call->item, (uint64_t)call->indices_in[i]));
    }
}

static const pc_parameter *const parameters[] = {
    &pc_type_parameter,
    PC_DATA_PARAMETERS,
    &indices_parameter,
    PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_gather_certificate;

const pc_op pc_gather = {
    .grammar = {"gather", parameters, pc_settle_out_of_place},
    .code = PC_GATHER,
    .outputs = {"items_out"},
    .describe = describe,
    .reference = reference,
    .certificate = &pc_gather_certificate,
    .takes_structs = true,
};
