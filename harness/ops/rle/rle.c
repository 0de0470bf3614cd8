#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"

static const pc_choice kinds[] = {{.name = "all"}, {.name = "nontrivial", .code = 1}, {0}};

static const pc_parameter kind_parameter = PC_PARAMETER(kind, .choices = kinds, .adaptable = true);

static void describe(const pc_case *from, pc_shape *shape) {
    shape->call.nontrivial = from->kind.code != 0;
    PC_ADD_INPUT(shape, from, keys_in, shape->call.key, PC_FROM_RUNS);
    if (shape->call.nontrivial) {
        PC_ADD_OUTPUT(shape, offsets_out, PC_I64, PC_COMPUTED)->extent = PC_TO_COUNT;
    } else {
        PC_ADD_OUTPUT(shape, keys_out, shape->call.key, PC_MOVED)->extent = PC_TO_COUNT;
    }
    PC_ADD_OUTPUT(shape, lengths_out, PC_I64, PC_COMPUTED)->extent = PC_TO_COUNT;
    pc_add_counts(shape, 1);
}

static void reference(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    uint64_t count = 0;
    uint64_t start = 0;
    for (uint64_t end = 1; end <= call->n; end++) {
        if (end < call->n && !pc_starts_run(call, end)) {
            continue;
        }
        if (!call->nontrivial) {
            pc_put(call->keys_out, call->key, count, pc_get(call->keys_in, call->key, start));
            call->lengths_out[count++] = (int64_t)(end - start);
        } else if (end - start > 1) {
            call->offsets_out[count] = (int64_t)start;
            call->lengths_out[count++] = (int64_t)(end - start);
        }
        start = end;
    }
    call->count_out[0] = (int64_t)count;
}

static const pc_parameter *const parameters[] = {
    &pc_key_parameter, PC_DATA_PARAMETERS, &pc_runs_parameter, &kind_parameter, PC_LAST_PARAMETERS,
};

const pc_op pc_rle = {
    .grammar = {"rle", parameters, pc_settle_out_of_place},
    .code = PC_RLE,
    .describe = describe,
    .reference = reference,
};
