/* segreduce gives each segment's sum, minimum or maximum, or one of the last two with its position. */
#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"
#include "ops/common/rounding.h"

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
    const bool whole_numbers = !pc_has_file(self) && !pc_is_for_floats(self->input.code);
    if (pc_type_is_float(type) && self->own[WITH].code == PC_SUM && whole_numbers) {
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
    if (pc_is_for_floats(from->input.code)) {
        items->kind = PC_FROM_PATTERN;
    } else if (pc_is_float_sum(call)) {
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

static void reference(const pc_call *call, const pc_contract *contract) {
    const pc_type type = pc_is_float_sum(call) ? PC_F64 : call->item;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        pc_bits result = pc_identity(call->with, call->item, !contract->starts_from_infinity);
        int64_t position = contract->empty_index;
        for (int64_t j = 0; j < call->ends_in[s] - call->begins_in[s]; j++) {
            const pc_bits item = pc_get(call->items_in, call->item, (uint64_t)(call->begins_in[s] + j));
            if (!finds_position(call)) {
                result = pc_combine(call->with, type, result, pc_convert(call->item, type, item));
            } else if (j == 0 || pc_beats(call->with, type, item, result)) {
                result = item;
                position = j;
            }
        }
        pc_put(call->items_out, call->item, s, pc_convert(type, call->item, result));
        if (finds_position(call)) {
            call->indices_out[s] = position;
        }
    }
}

static bool may_round(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    (void)inputs;
    const bool small_numbers = !shape->from_file && shape->arrays[0].source.kind == PC_FROM_SMALL;
    return pc_is_float_sum(&shape->call) &&
           (!small_numbers || pc_adds_in_less_than(contract, shape->call.item));
}

static void validate(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    const pc_sum_judge judge = pc_open_sum_judge(call, contract, validation);
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const pc_span span = {(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]};
        pc_judge_sum_of_span(&judge, span, s);
    }
    pc_close_sum_judge(&judge);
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
    .validate = validate,
    .needs_validation = may_round,
    .outside_contract = pc_nans_outside_contract,
    .certificate = &pc_segreduce_certificate,
};
