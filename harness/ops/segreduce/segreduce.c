#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"

#include <inttypes.h>

static const pc_choice operators[] = {
    {.name = "sum", .code = PC_SUM},       {.name = "min", .code = PC_MIN},
    {.name = "max", .code = PC_MAX},       {.name = "argmin", .code = PC_ARGMIN},
    {.name = "argmax", .code = PC_ARGMAX}, {0},
};

static const pc_parameter with_parameter = PC_PARAMETER(with, .choices = operators, .adaptable = true);

/* The width of the signed integers that a float sum adds. */
static uint32_t term_width(pc_type type) {
    return type == PC_F64 ? 26 : type == PC_F32 ? 4 : 1;
}

static bool settle(pc_case *self, pc_error *error) {
    const pc_type type = self->type.code;
    /* A file has terms of its own, which are checked when it is opened. */
    if (pc_type_is_float(type) && self->with.code == PC_SUM && !pc_has_file(self)) {
        /* Terms may be added in any order, so all of a segment's together must fit the significand. */
        const uint64_t longest = UINT64_C(4) << (pc_fraction_width(pc_encoding_of(type)) - term_width(type));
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
    call->with = from->with.code;
    call->init = (uint64_t)pc_identity(call->with, call->item, false);
    pc_source *items = &PC_ADD_INPUT(shape, from, items_in, call->item, PC_FROM_ORDERABLE)->source;
    if (pc_type_is_float(call->item) && call->with == PC_SUM) {
        items->kind = PC_FROM_SMALL;
        items->pattern.encoding = (pc_encoding){.width = term_width(call->item), .is_signed = true};
    }
    pc_add_segments(shape, from);
    PC_ADD_OUTPUT(shape, items_out, call->item, PC_COMPUTED)->length = call->segment_count;
    if (finds_position(call)) {
        PC_ADD_OUTPUT(shape, indices_out, PC_I64, PC_COMPUTED)->length = call->segment_count;
    }
}

static void reference(const pc_call *call, const pc_contract *contract) {
    const pc_type type = call->item;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        pc_bits result = pc_identity(call->with, type, !contract->starts_from_infinity);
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

const pc_op pc_segreduce = {
    .grammar = {"segreduce", parameters, settle},
    .code = PC_SEGREDUCE,
    .describe = describe,
    .reference = reference,
};
