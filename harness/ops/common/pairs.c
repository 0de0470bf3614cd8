/* What the ops that order keys share: values that may be positions, as in an argsort. */
#include "ops/common/parts.h"

#include <inttypes.h>

/* Set in the code of a `val` that makes an argsort. */
enum {
    ARGSORT = 1 << 8
};

static const pc_choice segment_vals[] = {
    {.name = "none", .code = PC_NONE},
    {.name = "u16", .code = PC_U16},
    {.name = "u32", .code = PC_U32},
    {.name = "u64", .code = PC_U64},
    {.name = "index16", .code = PC_U16 | ARGSORT},
    {.name = "index32", .code = PC_U32 | ARGSORT},
    {.name = "index64", .code = PC_U64 | ARGSORT, .by_name_only = true},
    PC_STRUCT_CHOICES,
    {0},
};

static const pc_choice whole_vals[] = {
    {.name = "none", .code = PC_NONE},
    {.name = "u16", .code = PC_U16},
    {.name = "u32", .code = PC_U32},
    {.name = "u64", .code = PC_U64},
    {.name = "index16", .code = PC_U16 | ARGSORT, .by_name_only = true},
    {.name = "index32", .code = PC_U32 | ARGSORT, .by_name_only = true},
    {.name = "index64", .code = PC_U64 | ARGSORT, .by_name_only = true},
    PC_STRUCT_CHOICES,
    {0},
};

const pc_parameter pc_segment_val_parameter = PC_PARAMETER(val, .choices = segment_vals, .adaptable = true);
const pc_parameter pc_whole_val_parameter = PC_PARAMETER(val, .choices = whole_vals, .adaptable = true);

bool pc_settle_positions(pc_case *self, pc_error *error) {
    if (!(self->val.code & ARGSORT)) {
        return true;
    }
    self->values = pc_value_of(pc_values_parameter.choices);
    const pc_number positions =
        (pc_number)pc_ones(8 * pc_type_bytes(self->val.code & ~(uint32_t)ARGSORT)) + 1;
    const bool segmented = self->segments.choice != NULL;
    /* A file may bring its own segments, and is checked when it is opened. */
    if (self->n.number > positions &&
        (!segmented || (!pc_has_file(self) && pc_longest_segment(self) > positions))) {
        return PC_FAIL(error, "val=%s needs %s of at most %s keys", self->val.choice->name,
                       segmented ? "segments" : "an n", pc_print_number(positions).text);
    }
    return true;
}

bool pc_check_positions(const pc_call *inputs, pc_error *error) {
    if (inputs->argsort && inputs->longest_segment > pc_ones(8 * pc_type_bytes(inputs->value)) + 1) {
        return PC_FAIL(error, "a segment has %" PRIu64 " keys, too many for positions in %s",
                       inputs->longest_segment, pc_type_name(inputs->value));
    }
    return true;
}

void pc_add_pair_inputs(pc_shape *shape, const pc_case *from) {
    shape->call.value = from->val.code & ~(uint32_t)ARGSORT;
    shape->call.argsort = (from->val.code & ARGSORT) != 0;
    PC_ADD_INPUT(shape, from, keys_in, shape->call.key, PC_FROM_PATTERN);
    pc_add_values(shape, from);
    if (from->segments.choice != NULL) {
        pc_add_segments(shape, from);
    }
}
