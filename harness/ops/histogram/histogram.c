/* histogram counts the items in each bin. The bins divide a range evenly, or lie between given edges. */
#include "ops/common/arithmetic.h"
#include "ops/common/given.h"
#include "ops/common/parts.h"
#include "ops/histogram/even_floats.h"
#include "ops/histogram/range.h"

#include <inttypes.h>
#include <string.h>

static const pc_choice counters[] = {{.name = "u32", .code = PC_U32}, {.name = "u64", .code = PC_U64}, {0}};
static const pc_choice bin_counts[] = {
    {.name = "N", .form = PC_NUMBER, .lowest = 1, .highest = (pc_number)1 << 32, .preset = 256}, {0}};
static const pc_choice edge_kinds[] = {
    {.name = "even", .code = PC_EVEN_EDGES},     {.name = "uniform", .code = PC_UNIFORM_EDGES},
    {.name = "uneven", .code = PC_UNEVEN_EDGES}, {.name = "repeated", .code = PC_REPEATED_EDGES},
    {.name = "open", .code = PC_OPEN_EDGES},     {0},
};
static const pc_choice divisors[] = {
    {.name = "N", .form = PC_NUMBER, .lowest = 1, .highest = (pc_number)1 << 53, .preset = 1}, {0}};
static const pc_choice placements[] = {
    {.name = "inside", .code = PC_INSIDE_BINS},
    {.name = "around", .code = PC_AROUND_BINS},
    {.name = "edges", .code = PC_AT_EDGES},
    {.name = "raw", .code = PC_UNPLACED},
    {.name = "edges-inside", .code = PC_AT_EDGES_INSIDE},
    {.name = "edges-closed", .code = PC_AT_EDGES_CLOSED},
    {0},
};

/* A subject that is built for one of these numbers gets stand-ins with it. */
static const char *const simplest_bins[] = {"1",   "2",   "3",   "4",   "8",    "10",   "16",   "32", "64",
                                            "100", "128", "256", "512", "1024", "2048", "4096", NULL};
static const char *const simplest_lowers[] = {"zero", "-1", NULL};
static const char *const simplest_uppers[] = {"width-1", "1", NULL};

static const pc_parameter own[] = {
    PC_OWN_PARAMETER(PC_HISTOGRAM_EDGE, "edge", .choices = pc_edge_choices, .adaptable = true),
    PC_OWN_PARAMETER(PC_HISTOGRAM_COUNTER, "counter", .choices = counters, .adaptable = true),
    PC_OWN_PARAMETER(PC_HISTOGRAM_BINS, "bins", .choices = bin_counts, .adaptable = true,
                     .simplest = simplest_bins),
    PC_OWN_PARAMETER(PC_HISTOGRAM_EDGES, "edges", .choices = edge_kinds, .adaptable = true),
    PC_OWN_PARAMETER(PC_HISTOGRAM_LOWER, "lower", .choices = pc_lower_choices, .adaptable = true,
                     .simplest = simplest_lowers),
    PC_OWN_PARAMETER(PC_HISTOGRAM_UPPER, "upper", .choices = pc_upper_choices, .adaptable = true,
                     .simplest = simplest_uppers),
    PC_OWN_PARAMETER(PC_HISTOGRAM_DIVISOR, "divisor", .choices = divisors, .adaptable = true),
    PC_OWN_PARAMETER(PC_HISTOGRAM_ITEMS, "items", .choices = placements, .adaptable = true),
};

static bool settle(pc_case *self, pc_error *error) {
    pc_value *lower = &self->own[PC_HISTOGRAM_LOWER];
    if (lower->choice->form == PC_NUMBER && lower->number == 0) {
        *lower = pc_value_of(pc_lower_choices);
    }
    pc_bin_range range;
    return pc_settle_out_of_place(self, error) && pc_find_bin_range(self, &range, error);
}

/* The patterns that are about special floats keep them. */
static bool places_items(const pc_case *from) {
    const bool special = pc_is_for_floats(from->input.code) || pc_has_nans(from->input.code);
    return from->own[PC_HISTOGRAM_ITEMS].code != PC_UNPLACED &&
           !(special && pc_type_is_float(from->type.code));
}

/* Integers get a pattern with as many bits as they need, so that none of them is passed over. */
static uint32_t pattern_width(pc_type item, const pc_bins *recipe) {
    if (recipe->placement == PC_AT_EDGES) {
        return pc_log2(recipe->count) + 1;
    }
    return pc_type_is_float(item) ? 64 : pc_log2((recipe->last_code - recipe->first_code) | 1) + 1;
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    pc_bin_range range = {0};
    pc_find_bin_range(from, &range, NULL);
    call->item_out = from->own[PC_HISTOGRAM_COUNTER].code;
    call->bins = range.recipe.count;
    call->edge = range.edge;
    call->even = range.recipe.edges == PC_EVEN_EDGES;
    if (call->even) {
        call->lower_edge = (uint64_t)range.lower;
        call->upper_edge = (uint64_t)range.upper;
        range.recipe.avoids_edges = pc_has_even_floats(call) && !pc_has_round_edges(call);
    }
    pc_source *items = &PC_ADD_INPUT(shape, from, items_in, call->item, PC_FROM_PATTERN)->source;
    if (places_items(from)) {
        items->kind = PC_FROM_BINS;
        items->bins = range.recipe;
        items->pattern.encoding = (pc_encoding){.width = pattern_width(call->item, &range.recipe)};
    }
    if (!call->even) {
        pc_array *edges = PC_ADD_INPUT(shape, from, edges_in, call->edge, PC_FROM_EDGES);
        edges->source.bins = range.recipe;
        pc_set_length(edges, pc_given_length(from, edges->slot, call->bins + 1), offsetof(pc_call, bins));
        call->bins = edges->length - (edges->length > 0);
    }
    pc_set_length(PC_ADD_OUTPUT(shape, items_out, call->item_out, PC_COMPUTED), call->bins,
                  offsetof(pc_call, bins));
}

/* Of even bins, only the first edge and the last are given. */
static long double given_edge(const pc_call *call, uint64_t j) {
    const uint64_t outer = j == 0 ? call->lower_edge : call->upper_edge;
    return pc_exact_number(call->edge, call->even ? outer : pc_get(call->edges_in, call->edge, j));
}

/* The item's bin, or the number of bins if it lies in none. */
static uint64_t bin_of(const pc_call *call, const pc_contract *contract, uint64_t i) {
    const long double item = pc_exact_number(call->item, pc_get(call->items_in, call->item, i));
    const long double lower = given_edge(call, 0);
    const long double upper = given_edge(call, call->bins);
    if (!(item >= lower && item < upper)) {
        return call->bins - (item == upper && contract->includes_upper_edge);
    }
    if (pc_has_even_floats(call)) {
        return pc_even_float_bin(call, (double)item);
    }
    if (call->even) {
        return (uint64_t)((pc_bits)(uint64_t)(item - lower) * call->bins / (uint64_t)(upper - lower));
    }
    uint64_t bin = 0;
    for (uint64_t step = UINT64_C(1) << pc_log2(call->bins); step > 0; step /= 2) {
        bin += bin + step < call->bins && given_edge(call, bin + step) <= item ? step : 0;
    }
    return bin;
}

static void reference(const pc_call *call, const pc_contract *contract) {
    memset(call->items_out, 0, call->bins * pc_type_bytes(call->item_out));
    for (uint64_t i = 0; i < call->n; i++) {
        const uint64_t bin = bin_of(call, contract, i);
        if (bin < call->bins) {
            pc_put(call->items_out, call->item_out, bin, pc_get(call->items_out, call->item_out, bin) + 1);
        }
    }
}

static bool check_data(const pc_call *inputs, pc_error *error) {
    if (inputs->bins == 0) {
        return PC_FAIL(error, "in_edges needs at least two edges");
    }
    for (uint64_t j = 1; !inputs->even && j <= inputs->bins; j++) {
        if (!(given_edge(inputs, j - 1) <= given_edge(inputs, j))) {
            return PC_FAIL(error, "items %" PRIu64 " and %" PRIu64 " of in_edges fall, or one of them is NaN",
                           j - 1, j);
        }
    }
    return true;
}

/* Edge j as the shape will have it, where j is 0 or the number of bins. */
static long double outer_edge(const pc_shape *shape, uint64_t j) {
    const pc_call *call = &shape->call;
    if (call->even) {
        return given_edge(call, j);
    }
    const pc_bins *recipe = &shape->arrays[1].source.bins;
    return pc_exact_number(call->edge, pc_edge(recipe, pc_encoding_of(call->edge), 0, j));
}

static bool makes_items_in_bins(const pc_shape *shape, const pc_contract *contract) {
    const pc_type item = shape->call.item;
    const pc_source *items = &shape->arrays[0].source;
    const bool placed = items->kind == PC_FROM_BINS;
    if (!placed && pc_type_is_float(item)) {
        return false;
    }
    const pc_encoding encoding = pc_encoding_of(item);
    const pc_bits lowest = pc_item_of(encoding, placed ? items->bins.first_code : 0);
    const pc_bits highest = pc_item_of(encoding, placed ? items->bins.last_code : pc_ones(encoding.width));
    const long double upper = outer_edge(shape, shape->call.bins);
    return pc_exact_number(item, lowest) >= outer_edge(shape, 0) &&
           (contract->includes_upper_edge ? pc_exact_number(item, highest) <= upper
                                          : pc_exact_number(item, highest) < upper);
}

static const char *withholds(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    if (!contract->needs_items_in_bins) {
        return NULL;
    }
    if (!shape->from_file && !makes_items_in_bins(shape, contract)) {
        return "its contract has needs_items_in_bins, and this case may have other items";
    }
    for (uint64_t i = 0; inputs != NULL && i < inputs->n; i++) {
        if (bin_of(inputs, contract, i) == inputs->bins) {
            return "its contract has needs_items_in_bins, and an item lies in no bin";
        }
    }
    return NULL;
}

static const pc_parameter *const parameters[] = {
    &pc_type_parameter,       &own[PC_HISTOGRAM_EDGE],  &own[PC_HISTOGRAM_COUNTER],
    PC_DATA_PARAMETERS,       &own[PC_HISTOGRAM_BINS],  &own[PC_HISTOGRAM_EDGES],
    &own[PC_HISTOGRAM_LOWER], &own[PC_HISTOGRAM_UPPER], &own[PC_HISTOGRAM_DIVISOR],
    &own[PC_HISTOGRAM_ITEMS], PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_histogram_certificate;

const pc_op pc_histogram = {
    .grammar = {"histogram", parameters, settle},
    .code = PC_HISTOGRAM,
    .outputs = {"items_out"},
    .describe = describe,
    .reference = reference,
    .validate = pc_validate_bins,
    .needs_validation = pc_bins_may_round,
    .withholds = withholds,
    .check_data = check_data,
    .certificate = &pc_histogram_certificate,
};
