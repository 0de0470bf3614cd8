/* scan gives running sums, maxima or compositions of affine maps. keyscan starts again at each run of keys.
 */
#include "ops/scan/scan.h"

#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"
#include "ops/common/rounding.h"
#include "ops/scan/accumulator.h"
#include "ops/scan/float_sums.h"
#include "ops/scan/lines.h"

/* The codes of `init`. */
enum {
    NO_INIT,
    GIVEN_INIT,
    WIDE_INIT,
    LOWEST_INIT,
    HIGHEST_INIT
};

static const pc_choice kinds[] = {{.name = "inclusive"}, {.name = "exclusive", .code = 1}, {0}};
static const pc_choice inits[] = {
    {.name = "none"},
    {.name = "N", .code = GIVEN_INIT, .form = PC_NUMBER, .lowest = INT64_MIN, .highest = UINT64_MAX},
    {.name = "wide", .code = WIDE_INIT, .by_name_only = true},
    {.name = "lowest", .code = LOWEST_INIT, .by_name_only = true},
    {.name = "highest", .code = HIGHEST_INIT, .by_name_only = true},
    {0}};
static const pc_choice operators[] = {{.name = "sum", .code = PC_SUM},
                                      {.name = "max", .code = PC_MAX},
                                      {.name = "affine", .code = PC_AFFINE},
                                      {.name = "checked", .code = PC_CHECKED, .by_name_only = true},
                                      {0}};

const pc_parameter pc_scan_out_parameter =
    PC_OWN_PARAMETER(PC_SCAN_OUT, "out", .choices = pc_out_choices, .adaptable = true);
const pc_parameter pc_scan_kind_parameter =
    PC_OWN_PARAMETER(PC_SCAN_KIND, "kind", .choices = kinds, .adaptable = true);
const pc_parameter pc_scan_init_parameter =
    PC_OWN_PARAMETER(PC_SCAN_INIT, "init", .choices = inits, .adaptable = true);
const pc_parameter pc_scan_with_parameter =
    PC_OWN_PARAMETER(PC_SCAN_WITH, "with", .choices = operators, .adaptable = true);

static bool check_init(pc_type type, pc_number init, pc_error *error) {
    const bool is_float = pc_type_is_float(type);
    const pc_number lowest =
        is_float ? -PC_LARGEST_EXACT_INIT : pc_to_integer(type, pc_identity(PC_MAX, type, true));
    const pc_number highest =
        is_float ? PC_LARGEST_EXACT_INIT : pc_to_integer(type, pc_identity(PC_MIN, type, true));
    if (init < lowest || init > highest) {
        return PC_FAIL(error, "init must be from %s to %s for an output of %s", pc_print_number(lowest).text,
                       pc_print_number(highest).text, pc_type_name(type));
    }
    return true;
}

bool pc_settle_scan(pc_case *self, pc_error *error) {
    const pc_type type = self->type.code;
    const pc_type out = self->own[PC_SCAN_OUT].code == PC_NONE ? type : self->own[PC_SCAN_OUT].code;
    const bool same_kind =
        pc_type_is_float(out) == pc_type_is_float(type) && pc_type_is_signed(out) == pc_type_is_signed(type);
    if (out == type) {
        self->own[PC_SCAN_OUT] = pc_value_of(pc_out_choices);
    } else if (!same_kind || pc_type_bytes(out) <= pc_type_bytes(type)) {
        return PC_FAIL(error, "out must be wider than type=%s, and unsigned, signed or float as it is",
                       pc_type_name(type));
    }
    const pc_operator with = self->own[PC_SCAN_WITH].code;
    const bool is_unsigned = !pc_type_is_float(type) && !pc_type_is_signed(type) && !pc_is_struct(type);
    if (pc_works_on_halves(with) && (out != type || !is_unsigned)) {
        return PC_FAIL(error, "with=%s needs an unsigned type, and out=same",
                       self->own[PC_SCAN_WITH].choice->name);
    }
    if (with == PC_CHECKED && pc_has_file(self)) {
        return PC_FAIL(error, "with=checked makes its own items, so it takes no file");
    }
    if (!check_init(out, self->own[PC_SCAN_INIT].number, error)) {
        return false;
    }
    return out == type ? pc_settle(self, error) : pc_settle_out_of_place(self, error);
}

static pc_source_kind source_for(const pc_call *call, pc_pattern_kind pattern) {
    if (pc_works_on_halves(call->with)) {
        return call->with == PC_AFFINE ? PC_FROM_INVERTIBLE : PC_FROM_CHECKED;
    }
    if (!pc_type_is_float(call->item) || pc_is_for_floats(pattern)) {
        return PC_FROM_PATTERN;
    }
    return call->with == PC_SUM ? PC_FROM_DIFFERENCES : PC_FROM_ORDERABLE;
}

static pc_bits init_of(const pc_call *call, pc_value init) {
    /* The golden ratio, whose bits have no pattern. */
    const uint64_t wide = UINT64_C(0x9e3779b97f4a7c15);
    const pc_encoding encoding = pc_encoding_of(call->item_out);
    switch (init.code) {
    case GIVEN_INIT:
        return pc_from_integer(encoding, (int64_t)init.number);
    case WIDE_INIT:
        return (encoding.exponent_width != 0 ? pc_from_fixed(encoding, (int64_t)(wide / 2), -63)
                                             : wide >> (64 - encoding.width)) |
               1;
    case LOWEST_INIT:
    case HIGHEST_INIT:
        return pc_identity(init.code == LOWEST_INIT ? PC_MAX : PC_MIN, call->item_out, true);
    default:
        return pc_identity(call->with, call->item_out, false);
    }
}

/* It is among the inputs, which must stay as they are. No junk of any width equals it. */
static void add_junk_word(const pc_case *from, pc_shape *shape) {
    pc_array *junk = PC_ADD_INPUT(shape, from, junk_out, PC_U64, PC_FROM_CHECKED);
    junk->length = 1;
    junk->source.pattern.kind = PC_ALL_ZERO;
}

pc_array *pc_add_scan_inputs(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->item_out = from->own[PC_SCAN_OUT].code != PC_NONE ? from->own[PC_SCAN_OUT].code : call->item;
    call->with = from->own[PC_SCAN_WITH].code;
    call->exclusive = from->own[PC_SCAN_KIND].code != 0;
    call->has_init = from->own[PC_SCAN_INIT].code != 0;
    const pc_bits init = init_of(call, from->own[PC_SCAN_INIT]);
    call->init =
        (uint64_t)(call->with == PC_CHECKED ? pc_checked_item(8 * pc_type_bytes(call->item), init) : init);
    if (call->key != PC_NONE) {
        PC_ADD_INPUT(shape, from, keys_in, call->key, PC_FROM_RUNS);
    }
    pc_array *items = PC_ADD_INPUT(shape, from, items_in, call->item, source_for(call, from->input.code));
    items->source.stride = pc_stride_of(call);
    if (call->with == PC_CHECKED) {
        add_junk_word(from, shape);
    }
    return items;
}

static void describe(const pc_case *from, pc_shape *shape) {
    const pc_call *call = &shape->call;
    const pc_array *items = pc_add_scan_inputs(from, shape);
    PC_ADD_OUTPUT(shape, items_out, call->item_out, PC_COMPUTED)->replaces = call->inplace ? items : NULL;
}

const char *pc_scan_outside_contract(const pc_call *call, const pc_contract *contract) {
    return pc_has_unclear_init(call, contract)
               ? "its accumulator cannot hold the init, which the first output may or may not keep"
               : pc_nans_outside_contract(call, contract);
}

void pc_scan_reference(const pc_call *call, const pc_contract *contract) {
    const pc_type accumulator = pc_is_float_sum(call) ? PC_F64 : pc_accumulator_of(call, contract);
    for (pc_line line = {0}; pc_next_line(call, &line);) {
        pc_bits total = pc_convert(call->item_out, accumulator, call->init);
        for (uint64_t j = 0; j < line.length; j++) {
            const uint64_t i = pc_index_in_line(call, &line, j);
            const pc_bits item = pc_convert(call->item, accumulator, pc_get(call->items_in, call->item, i));
            const pc_bits before = total;
            total = j == 0 && !call->has_init ? item : pc_combine(call->with, accumulator, before, item);
            const pc_bits result = pc_convert(accumulator, call->item_out, call->exclusive ? before : total);
            pc_put(call->items_out, call->item_out, i, j == 0 && call->exclusive ? call->init : result);
        }
    }
}

static const pc_parameter *const scan_parameters[] = {
    &pc_type_parameter,      &pc_scan_out_parameter,  PC_DATA_PARAMETERS, &pc_scan_kind_parameter,
    &pc_scan_init_parameter, &pc_scan_with_parameter, PC_LAST_PARAMETERS,
};

static const pc_parameter *const keyscan_parameters[] = {
    &pc_key_parameter,        &pc_type_parameter,      &pc_scan_out_parameter,
    PC_KEYED_DATA_PARAMETERS, &pc_scan_kind_parameter, &pc_scan_init_parameter,
    &pc_scan_with_parameter,  &pc_runs_parameter,      PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_scan_certificate;

const pc_op pc_scan = {
    .grammar = {"scan", scan_parameters, pc_settle_scan},
    .code = PC_SCAN,
    .outputs = {"items_out"},
    .describe = describe,
    .reference = pc_scan_reference,
    .validate = pc_validate_scan,
    .needs_validation = pc_scan_may_round,
    .outside_contract = pc_scan_outside_contract,
    .certificate = &pc_scan_certificate,
    .takes_structs = true,
};

const pc_op pc_keyscan = {
    .grammar = {"keyscan", keyscan_parameters, pc_settle_scan},
    .code = PC_KEYSCAN,
    .outputs = {"items_out"},
    .describe = describe,
    .reference = pc_scan_reference,
    .validate = pc_validate_scan,
    .needs_validation = pc_scan_may_round,
    .outside_contract = pc_scan_outside_contract,
    .certificate = &pc_scan_certificate,
    .takes_structs = true,
};
