/* segreduce gives each segment's sum, minimum or maximum, or one of the last two with its position. */
#include "ops/common/arithmetic.h"
#include "ops/common/exact_sum.h"
#include "ops/common/parts.h"

#include <inttypes.h>

/* The op's own parameters. */
enum {
    WITH
};

static const pc_choice operators[] = {
    {.name = "sum", .code = PC_SUM},       {.name = "min", .code = PC_MIN},
    {.name = "max", .code = PC_MAX},       {.name = "argmin", .code = PC_ARGMIN},
    {.name = "argmax", .code = PC_ARGMAX}, {0},
};

static const pc_parameter with_parameter =
    PC_OWN_PARAMETER(WITH, "with", .choices = operators, .adaptable = true);

static bool settle(pc_case *self, pc_error *error) {
    const pc_type type = self->type.code;
    /* A file has terms of its own, which are checked when it is opened. */
    if (pc_type_is_float(type) && self->own[WITH].code == PC_SUM && !pc_has_file(self)) {
        /* Terms may be added in any order, so all of a segment's together must fit the significand. */
        const uint64_t longest =
            UINT64_C(4) << (pc_fraction_width(pc_encoding_of(type)) - pc_types[type].reduction_term_width);
        if (self->n.number > longest && pc_longest_segment(self) > longest) {
            return PC_FAIL(error, "%s sums are exact only for segments of up to %" PRIu64 " items",
                           pc_type_name(type), longest);
        }
    }
    return pc_settle_out_of_place(self, error);
}

static bool finds_position(const pc_call *call) {
    return call->with == PC_ARGMIN || call->with == PC_ARGMAX;
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->with = from->own[WITH].code;
    call->init = (uint64_t)pc_identity(call->with, call->item, false);
    pc_source *items = &PC_ADD_INPUT(shape, from, items_in, call->item, PC_FROM_ORDERABLE)->source;
    if (pc_type_is_float(call->item) && call->with == PC_SUM) {
        items->kind = PC_FROM_SMALL;
        items->pattern.encoding =
            (pc_encoding){.width = pc_types[call->item].reduction_term_width, .is_signed = true};
    }
    pc_add_segments(shape, from);
    pc_one_per_segment(shape, PC_ADD_OUTPUT(shape, items_out, call->item, PC_COMPUTED));
    if (finds_position(call)) {
        pc_one_per_segment(shape, PC_ADD_OUTPUT(shape, indices_out, PC_I64, PC_COMPUTED));
    }
}

static pc_accumulation accumulation(const pc_call *call, const pc_contract *contract) {
    return (pc_accumulation){call->item,
                             pc_identity(call->with, call->item, !contract->starts_from_infinity)};
}

static bool check_data(const pc_call *inputs, pc_error *error) {
    for (uint64_t s = 0; s < inputs->segment_count; s++) {
        const pc_span span = {(uint64_t)inputs->begins_in[s], (uint64_t)inputs->ends_in[s]};
        if (!pc_check_float_terms(inputs, span, PC_ANY_TERMS, error)) {
            return false;
        }
    }
    return true;
}

static void reference(const pc_call *call, const pc_contract *contract) {
    const pc_type type = call->item;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        pc_bits result = accumulation(call, contract).start;
        int64_t position = contract->empty_index;
        for (int64_t j = 0; j < call->ends_in[s] - call->begins_in[s]; j++) {
            const pc_bits item = pc_get(call->items_in, type, (uint64_t)(call->begins_in[s] + j));
            if (!finds_position(call)) {
                result = pc_combine(call->with, type, result, item);
            } else if (j == 0 || (call->with == PC_ARGMIN ? pc_less(type, item, result)
                                                          : pc_less(type, result, item))) {
                result = item;
                position = j;
            }
        }
        pc_put(call->items_out, type, s, result);
        if (finds_position(call)) {
            call->indices_out[s] = position;
        }
    }
}

static const pc_parameter *const parameters[] = {
    &pc_type_parameter, PC_DATA_PARAMETERS, &pc_segments_parameter, &with_parameter, PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_segreduce_certificate;

const pc_op pc_segreduce = {
    .grammar = {"segreduce", parameters, settle},
    .code = PC_SEGREDUCE,
    .outputs = {"items_out", "indices_out"},
    .describe = describe,
    .reference = reference,
    .check_data = check_data,
    .certificate = &pc_segreduce_certificate,
    .accumulation = accumulation,
};
