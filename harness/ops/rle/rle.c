/* rle gives the key and length of each run of equal keys, or the offset and length of each run longer than
 * one. */
#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"

/* The op's own parameters. */
enum {
    KIND
};

static const pc_choice kinds[] = {{.name = "all"}, {.name = "nontrivial", .code = 1}, {0}};

static const pc_parameter kind_parameter =
    PC_OWN_PARAMETER(KIND, "kind", .choices = kinds, .adaptable = true);

static void describe(const pc_case *from, pc_shape *shape) {
    shape->call.nontrivial = from->own[KIND].code != 0;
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
    &pc_key_parameter, PC_KEYED_DATA_PARAMETERS, &pc_runs_parameter, &kind_parameter, PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_rle_certificate;

const pc_op pc_rle = {
    .grammar = {"rle", parameters, pc_settle_out_of_place},
    .code = PC_RLE,
    .outputs = {"keys_out", "offsets_out", "lengths_out", "count_out"},
    .describe = describe,
    .reference = reference,
    .certificate = &pc_rle_certificate,
    .takes_structs = true,
};
