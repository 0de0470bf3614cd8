/* segscan scans each segment by itself, forwards or in reverse. With a stride, the segment is so many lines
 * side by side, as the columns of a matrix are. */
#include "ops/common/parts.h"
#include "ops/scan/float_sums.h"
#include "ops/scan/scan.h"

/* The op's own parameters, after those of scan. */
enum {
    STRIDE = PC_SCAN_PARAMETER_COUNT,
    DIRECTION
};

static const pc_choice strides[] = {
    {.name = "N", .form = PC_NUMBER, .lowest = 1, .highest = (pc_number)1 << 40, .preset = 1}, {0}};
static const pc_choice directions[] = {{.name = "forward"}, {.name = "reverse", .code = 1}, {0}};

static const pc_parameter stride_parameter =
    PC_OWN_PARAMETER(STRIDE, "stride", .choices = strides, .adaptable = true);
static const pc_parameter direction_parameter =
    PC_OWN_PARAMETER(DIRECTION, "direction", .choices = directions, .adaptable = true);

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->stride = (uint64_t)from->own[STRIDE].number;
    call->reverse = from->own[DIRECTION].code != 0;
    const pc_array *items = pc_add_scan_inputs(from, shape);
    pc_add_segments(shape, from);
    pc_array *out = PC_ADD_OUTPUT(shape, items_out, call->item_out, PC_COMPUTED);
    out->extent = PC_IN_SEGMENTS;
    out->replaces = call->inplace ? items : NULL;
}

static const pc_parameter *const parameters[] = {
    &pc_type_parameter,      &pc_scan_out_parameter, PC_DATA_PARAMETERS,      &pc_segments_parameter,
    &stride_parameter,       &direction_parameter,   &pc_scan_kind_parameter, &pc_scan_init_parameter,
    &pc_scan_with_parameter, PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_segscan_certificate;

const pc_op pc_segscan = {
    .grammar = {"segscan", parameters, pc_settle_scan},
    .code = PC_SEGSCAN,
    .outputs = {"items_out"},
    .describe = describe,
    .reference = pc_scan_reference,
    .validate = pc_validate_scan,
    .needs_validation = pc_scan_may_round,
    .outside_contract = pc_scan_outside_contract,
    .certificate = &pc_segscan_certificate,
    .takes_structs = true,
};
