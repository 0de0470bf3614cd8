/* The parameters that several ops share. */
#include "base/memory.h"
#include "ops/common/given.h"
#include "ops/common/key_range.h"
#include "ops/common/parts.h"

#include <inttypes.h>

static const pc_choice vals[] = {
    {.name = "none", .code = PC_NONE},
    {.name = "u16", .code = PC_U16},
    {.name = "u32", .code = PC_U32},
    {.name = "u64", .code = PC_U64},
    PC_STRUCT_CHOICES,
    {0},
};
static const pc_choice value_kinds[] = {{.name = "positions", .code = PC_FROM_POSITIONS},
                                        {.name = "mixed", .code = PC_FROM_MIXED_POSITIONS},
                                        {0}};
static const pc_choice lowest_keys[] = {
    {.name = "N", .form = PC_NUMBER, .lowest = INT64_MIN, .highest = INT64_MAX}, {0}};
static const pc_choice key_limits[] = {
    {.name = "none"}, {.name = "N", .form = PC_NUMBER, .lowest = 1, .highest = UINT64_MAX}, {0}};
static const pc_choice counts[] = {
    {.name = "i64", .code = PC_I64}, {.name = "i32", .code = PC_I32}, {.name = "u32", .code = PC_U32}, {0}};
static const pc_choice launches[] = {
    {.name = "plain", .code = PC_LAUNCH_PLAIN},
    {.name = "graph", .code = PC_LAUNCH_GRAPH},
    {.name = "crowded", .code = PC_LAUNCH_CROWDED},
    {0},
};
static const pc_choice no_yes[] = {{.name = "no"}, {.name = "yes", .code = 1}, {0}};
static const pc_choice input_routes[] = {
    {.name = "pointers"}, {.name = "iterator", .code = 1, .by_name_only = true}, {0}};
static const pc_choice sizes[] = {{.name = "N", .form = PC_NUMBER, .highest = (pc_number)1 << 40}, {0}};
static const pc_choice seeds[] = {{.name = "N", .form = PC_NUMBER, .highest = UINT64_MAX}, {0}};
static const pc_choice shifts[] = {{.name = "N", .form = PC_NUMBER, .highest = 255}, {0}};
static const pc_choice call_counts[] = {
    {.name = "N", .form = PC_NUMBER, .lowest = 1, .highest = 1 << 20, .preset = 1}, {0}};
static const pc_choice refusals[] = {
    {.name = "none"}, {.name = "N", .form = PC_NUMBER, .lowest = 1, .highest = UINT32_MAX}, {0}};
static const pc_choice key_bits[] = {
    {.name = "N", .form = PC_NUMBER, .lowest = 1, .highest = 46, .preset = 16}, {0}};

static const char *const simplest_patterns[] = {"all-zero", "all-equal", "sorted",
                                                "reversed", "random",    NULL};
static const char *const simplest_segments[] = {"odd", "one", "singletons", NULL};
static const char *const simplest_from_one[] = {"one", "odd", "singletons", NULL};
const char *const pc_simplest_flags[] = {"random", "all", "none", "first", "last", "alternating", NULL};

const pc_parameter pc_key_parameter = PC_PARAMETER(key, .choices = pc_key_choices, .adaptable = true);
const pc_parameter pc_val_parameter = PC_PARAMETER(val, .choices = vals, .adaptable = true);
const pc_parameter pc_values_parameter = PC_PARAMETER(values, .choices = value_kinds, .adaptable = true);
const pc_parameter pc_lowest_parameter = PC_PARAMETER(lowest, .choices = lowest_keys);
const pc_parameter pc_below_parameter = PC_PARAMETER(below, .choices = key_limits);
const pc_parameter pc_type_parameter = PC_PARAMETER(type, .choices = pc_item_choices, .adaptable = true);
const pc_parameter pc_n_parameter =
    PC_PARAMETER(n, .choices = sizes, .required = true, .take_from_file = pc_take_n_from_file);
const pc_parameter pc_input_parameter =
    PC_PARAMETER(input, .choices = pc_pattern_choices, .takes_file = true, .simplest = simplest_patterns);
const pc_parameter pc_keybits_parameter = PC_PARAMETER(keybits, .choices = key_bits);
const pc_parameter pc_segments_parameter =
    PC_PARAMETER(segments, .choices = pc_segments_choices, .simplest = simplest_segments);
const pc_parameter pc_one_or_segments_parameter =
    PC_PARAMETER(segments, .choices = pc_one_or_segments_choices, .simplest = simplest_from_one);
const pc_parameter pc_runs_parameter = {.name = "runs",
                                        .offset = offsetof(pc_case, flags),
                                        .choices = pc_flags_choices,
                                        .simplest = pc_simplest_flags};
const pc_parameter pc_seed_parameter = PC_PARAMETER(seed, .choices = seeds);
const pc_parameter pc_count_parameter = PC_PARAMETER(count, .choices = counts, .adaptable = true);
const pc_parameter pc_shift_parameter = PC_PARAMETER(shift, .choices = shifts, .adaptable = true);
const pc_parameter pc_scratch_shift_parameter = {.name = "scratch-shift",
                                                 .offset = offsetof(pc_case, scratch_shift),
                                                 .choices = shifts,
                                                 .adaptable = true};
const pc_parameter pc_inplace_parameter = PC_PARAMETER(inplace, .choices = no_yes, .adaptable = true);
const pc_parameter pc_through_parameter = PC_PARAMETER(through, .choices = input_routes, .adaptable = true);
const pc_parameter pc_launch_parameter = PC_PARAMETER(launch, .choices = launches, .adaptable = true);

const pc_parameter pc_calls_parameter = PC_PARAMETER(calls, .choices = call_counts);
const pc_parameter pc_refuse_parameter = PC_PARAMETER(refuse, .choices = refusals);

static bool check_generic_paths(const pc_case *self, pc_error *error) {
    const pc_value types[] = {self->key, self->val, self->type};
    for (size_t i = 0; i < PC_COUNT(types); i++) {
        if (pc_is_struct(types[i].code) && !pc_op_of(self->grammar)->takes_structs) {
            return PC_FAIL(error, "%s takes no structs, such as %s; use a type of number", self->grammar->op,
                           types[i].choice->name);
        }
    }
    if (self->through.code != 0 && self->inplace.code != 0) {
        return PC_FAIL(error,
                       "a computed iterator cannot be written to, so through=iterator needs inplace=no");
    }
    return true;
}

bool pc_settle(pc_case *self, pc_error *error) {
    const uint64_t limit = self->count.code == PC_I32   ? INT32_MAX
                           : self->count.code == PC_U32 ? UINT32_MAX
                                                        : INT64_MAX;
    if (self->n.number > limit) {
        return PC_FAIL(error, "count=%s holds an n of at most %" PRIu64, self->count.choice->name, limit);
    }
    if (self->input.code != PC_NAS_IS && self->keybits.number != key_bits->preset) {
        return PC_FAIL(error, "keybits goes only with input=nas-is");
    }
    if (self->calls.number > 1 && self->launch.code == PC_LAUNCH_CROWDED) {
        return PC_FAIL(error, "a sequence of calls has one stream, so it cannot have launch=crowded");
    }
    if (self->refuse.number > 0 && (self->calls.number > 1 || self->launch.code != PC_LAUNCH_PLAIN)) {
        return PC_FAIL(error, "refuse goes only with one call and launch=plain");
    }
    if (self->values.code == PC_FROM_MIXED_POSITIONS && self->val.code == PC_NONE) {
        self->values = pc_value_of(value_kinds);
    }
    return check_generic_paths(self, error) && pc_check_range(self, error);
}

bool pc_settle_out_of_place(pc_case *self, pc_error *error) {
    if (self->inplace.code != 0) {
        return PC_FAIL(error, "this %s cannot work in place; use inplace=no", self->grammar->op);
    }
    return pc_settle(self, error);
}
