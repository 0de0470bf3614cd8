/* sort orders keys, with values if there are any. segsort does so within each segment. */
#include "ops/common/arithmetic.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"

#include <inttypes.h>
#include <stdlib.h>

/* The op's own parameters. */
enum {
    ORDER,
    BITS
};

static const pc_choice orders[] = {{.name = "asc"}, {.name = "desc", .code = 1}, {0}};
static const pc_choice windows[] = {
    {.name = "all"}, {.name = "LO-HI", .form = PC_WINDOW, .highest = 128}, {0}};

static const pc_parameter order_parameter =
    PC_OWN_PARAMETER(ORDER, "order", .choices = orders, .adaptable = true);
static const pc_parameter bits_parameter =
    PC_OWN_PARAMETER(BITS, "bits", .choices = windows, .adaptable = true);

static bool settle(pc_case *self, pc_error *error) {
    const uint32_t width = pc_encoding_of(self->key.code).width;
    if (self->own[BITS].upper > width) {
        return PC_FAIL(error, "bits must lie within 0-%" PRIu32 " for key=%s", width, self->key.choice->name);
    }
    if (self->own[BITS].number == 0 && self->own[BITS].upper == width) {
        self->own[BITS] = pc_value_of(windows);
    }
    return pc_settle_positions(self, error) && pc_settle(self, error);
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->descending = from->own[ORDER].code != 0;
    call->begin_bit = (uint32_t)from->own[BITS].number;
    call->end_bit = from->own[BITS].choice == windows ? 8 * pc_type_bytes(call->key) : from->own[BITS].upper;
    pc_add_pair_inputs(shape, from);
    pc_add_pair_outputs(shape, call->op == PC_SEGSORT ? PC_IN_SEGMENTS : PC_WHOLE);
}

static void sort_span(const pc_call *call, const pc_contract *contract, pc_span span) {
    pc_ranked *ranked = pc_sort_span(call, contract, span);
    for (uint64_t i = span.begin; i < span.end; i++) {
        const uint64_t from = ranked[i - span.begin].position;
        pc_put(call->keys_out, call->key, i, pc_get(call->keys_in, call->key, from));
        if (call->value != PC_NONE) {
            pc_put(call->values_out, call->value, i, pc_get(call->values_in, call->value, from));
        }
    }
    free(ranked);
}

static void sort_reference(const pc_call *call, const pc_contract *contract) {
    sort_span(call, contract, (pc_span){0, call->n});
}

static void segsort_reference(const pc_call *call, const pc_contract *contract) {
    for (uint64_t s = 0; s < call->segment_count; s++) {
        sort_span(call, contract, (pc_span){(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]});
    }
}

static const pc_parameter *const sort_parameters[] = {
    &pc_key_parameter, &pc_whole_val_parameter, &pc_values_parameter, PC_KEYED_DATA_PARAMETERS,
    &order_parameter,  &bits_parameter,         PC_LAST_PARAMETERS,
};

static const pc_parameter *const segsort_parameters[] = {
    &pc_key_parameter, &pc_segment_val_parameter, &pc_values_parameter,   PC_KEYED_DATA_PARAMETERS,
    &order_parameter,  &bits_parameter,           &pc_segments_parameter, PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_sort_certificate;

const pc_op pc_sort = {
    .grammar = {"sort", sort_parameters, settle},
    .code = PC_SORT,
    .outputs = {"keys_out", "values_out"},
    .describe = describe,
    .reference = sort_reference,
    .may_swap = pc_may_swap_ties,
    .outside_contract = pc_keys_outside_contract,
    .certificate = &pc_sort_certificate,
    .sorts_pairs = true,
    .takes_structs = true,
};

const pc_op pc_segsort = {
    .grammar = {"segsort", segsort_parameters, settle},
    .code = PC_SEGSORT,
    .outputs = {"keys_out", "values_out"},
    .describe = describe,
    .reference = segsort_reference,
    .may_swap = pc_may_swap_ties,
    .outside_contract = pc_keys_outside_contract,
    .check_data = pc_check_positions,
    .certificate = &pc_sort_certificate,
    .sorts_pairs = true,
    .takes_structs = true,
};
