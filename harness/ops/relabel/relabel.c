/* relabel gives the distinct keys in order, and for each key its place among them. */
#include "ops/common/arithmetic.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"

#include <stdlib.h>

static void describe(const pc_case *from, pc_shape *shape) {
    shape->call.end_bit = 8 * pc_type_bytes(shape->call.key);
    PC_ADD_INPUT(shape, from, keys_in, shape->call.key, PC_FROM_PATTERN);
    PC_ADD_OUTPUT(shape, labels_out, PC_I64, PC_COMPUTED);
    PC_ADD_OUTPUT(shape, keys_out, shape->call.key, PC_MOVED)->extent = PC_TO_COUNT;
    pc_add_counts(shape, 1);
}

static void reference(const pc_call *call, const pc_contract *contract) {
    pc_ranked *ranked = pc_sort_span(call, contract, (pc_span){0, call->n});
    uint64_t count = 0;
    pc_bits previous = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        const pc_bits key = pc_get(call->keys_in, call->key, ranked[i].position);
        if (i == 0 || !pc_equal(call->key, previous, key)) {
            pc_put(call->keys_out, call->key, count++, key);
        }
        call->labels_out[ranked[i].position] = (int64_t)count - 1;
        previous = key;
    }
    call->count_out[0] = (int64_t)count;
    free(ranked);
}

static const pc_parameter *const parameters[] = {&pc_key_parameter, PC_KEYED_DATA_PARAMETERS,
                                                 PC_LAST_PARAMETERS};

extern const struct pc_certificate pc_relabel_certificate;

const pc_op pc_relabel = {
    .grammar = {"relabel", parameters, pc_settle_out_of_place},
    .code = PC_RELABEL,
    .outputs = {"labels_out", "keys_out", "count_out"},
    .describe = describe,
    .reference = reference,
    .outside_contract = pc_keys_outside_contract,
    .certificate = &pc_relabel_certificate,
};
