#include "ops/common/compare.h"
#include "ops/common/given.h"
#include "tests/ops/op_test.h"

#include <inttypes.h>
#include <math.h>

static long double edge_at(const pc_call *call, uint64_t j) {
    return call->even ? number_of(call->edge, j == 0 ? call->lower_edge : call->upper_edge)
                      : number_at(call->edges_in, call->edge, j);
}

static bool reaches_edge(const pc_call *call, long double item, uint64_t j) {
    if (!call->even || j == 0 || j == call->bins) {
        return item >= edge_at(call, j);
    }
    const long double lower = edge_at(call, 0);
    const long double span = edge_at(call, call->bins) - lower;
    if (pc_type_is_float(call->edge)) {
        return item - lower >= span * (long double)j / (long double)call->bins;
    }
    return (__int128)(item - lower) * call->bins >= (__int128)span * j;
}

/* Bin by bin, where the reference goes item by item. */
static void check_histogram(sample *self) {
    const pc_call *call = &self->answer;
    uint64_t counted = 0;
    uint64_t in_range = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        const long double item = number_at(call->items_in, call->item, i);
        const long double upper = edge_at(call, call->bins);
        in_range += item >= edge_at(call, 0) &&
                    (item < upper || (item == upper && self->contract.includes_upper_edge));
    }
    for (uint64_t b = 0; b < call->bins; b++) {
        const uint64_t count = (uint64_t)pc_get(call->items_out, call->item_out, b);
        const bool closed = b + 1 == call->bins && self->contract.includes_upper_edge;
        uint64_t members = 0;
        for (uint64_t i = 0; count > 0 && i < call->n; i++) {
            const long double item = number_at(call->items_in, call->item, i);
            members += reaches_edge(call, item, b) &&
                       (!reaches_edge(call, item, b + 1) || (closed && item == edge_at(call, b + 1)));
        }
        HOLDS(self, members == count || pc_is_validated(&self->shape, call, &self->contract));
        HOLDS(self, call->even || edge_at(call, b) <= edge_at(call, b + 1));
        counted += count;
    }
    HOLDS(self, counted == in_range);
    const pc_contract needy = {.needs_items_in_bins = true};
    HOLDS(self, counted == call->n || self->shape.op->withholds(&self->shape, NULL, &needy) != NULL);
}

DEFINITION(histogram, PC_HISTOGRAM, check_histogram)

static const pc_contract closed = {.includes_upper_edge = true};

Test(histogram, a_bin_holds_its_lower_edge_and_not_its_upper) {
    static const int32_t items[] = {-1, 0, 3, 4, 6, 7, 9, 10, 11};
    EXPECT_ANSWER("histogram:type=i32,n=9,bins=3,upper=10", strict, items, NULL, "| 2 2 2");
    EXPECT_ANSWER("histogram:type=i32,n=9,bins=3,upper=10", closed, items, NULL, "| 2 2 3");
    EXPECT_ANSWER("histogram:type=i32,n=0,bins=3,counter=u64", strict, items, NULL, "| 0 0 0");

    static const int32_t edges[] = {0, 4, 4, 10, 10};
    EXPECT_ANSWER("histogram:type=i32,n=9,bins=4,edges=uneven", strict, items, edges, "| 2 0 4 0");
    EXPECT_ANSWER("histogram:type=i32,n=9,bins=4,edges=uneven", closed, items, edges, "| 2 0 4 1");
}

Test(histogram, a_range_may_span_the_whole_type) {
    static const int8_t bytes[] = {-128, -65, -64, -1, 0, 126, 127};
    EXPECT_ANSWER("histogram:type=i8,n=7,bins=4,lower=lowest,upper=beyond", strict, bytes, NULL, "| 2 2 1 2");
    EXPECT_ANSWER("histogram:type=i8,n=7,bins=4,lower=lowest,upper=highest", strict, bytes, NULL,
                  "| 2 2 1 1");
    static const int64_t words[] = {INT64_MIN, -1, 0, INT64_MAX - 1, INT64_MAX};
    EXPECT_ANSWER("histogram:type=i64,n=5,bins=2,lower=lowest,upper=highest", strict, words, NULL, "| 2 2");
}

Test(histogram, nans_lie_in_no_bin_and_the_zeros_in_one) {
    static const float items[] = {NAN, -NAN, -INFINITY, INFINITY, -0.0F, 0.0F, -0x1p-149F};
    static const float edges[] = {-INFINITY, 0, INFINITY};
    EXPECT_ANSWER("histogram:type=f32,n=7,bins=2", closed, items, NULL, "| 2 0");
    EXPECT_ANSWER("histogram:type=f32,n=7,bins=2,edges=open", strict, items, edges, "| 2 2");
    EXPECT_ANSWER("histogram:type=f32,n=7,bins=2,edges=open", closed, items, edges, "| 2 3");
}

Test(histogram, says_why_a_range_is_refused) {
    static const char *const pairs[][2] = {
        {"type=u8,edge=same", "u8, does not hold both ends"},
        {"type=u32,edge=i32", "i32, does not hold every item"},
        {"type=u64,lower=lowest,upper=beyond", "does not hold both ends"},
        {"lower=5,upper=5", "lower must be less than upper"},
        {"lower=top,upper=9", "needs upper=width-N"},
        {"edge=same,divisor=3", "is no float"},
        {"type=f32,edge=same,lower=lowest,upper=highest", "overflows"},
        {"type=f16,edge=same,lower=4096,upper=4097", "does not tell the ends"},
        {"type=u8,lower=300", "no u8 lies in the range"},
        {"upper=width-2^60", "less than 2^64"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        char name[96];
        pc_case parsed;
        pc_error error = {""};
        snprintf(name, sizeof name, "histogram:n=1,%s", pairs[i][0]);
        cr_expect(!pc_case_parse(pc_grammars, name, &parsed, &error), "%s", name);
        EXPECT_CONTAINS(error.text, pairs[i][1]);
    }
}

Test(histogram, a_folder_has_edges_of_its_own, .init = enter_scratch, .fini = leave_scratch) {
    static const char *const pairs[][2] = {
        {"-inf 0.5 0.5 2", ""}, {"1", "at least two edges"}, {"0 2 1", "items 1 and 2"}, {"0 nan", "NaN"}};
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        char name[64];
        pc_error error = {""};
        shell("mkdir %zu; cd %zu; echo 0.25 0.5 1 2 >in_items; echo %s >in_edges", i, i, pairs[i][0]);
        snprintf(name, sizeof name, "histogram:type=f32,n=4,edges=uneven,input=@%zu", i);
        const pc_case parsed = parse_case(name);
        cr_expect(pc_open_file(&parsed, &error) == (i == 0));
        EXPECT_CONTAINS(error.text, pairs[i][1]);
    }
    const solved_case *solved = solve("histogram:type=f32,n=4,edges=uneven,input=@0", strict);
    cr_expect(solved->answer.bins == 3);
    cr_expect_arr_eq(solved->answer.items_out, ((uint32_t[]){1, 0, 2}), 3 * sizeof(uint32_t));

    pc_contract needy = {.needs_items_in_bins = true};
    cr_expect(solved->shape.op->withholds(&solved->shape, &solved->answer, &needy) != NULL);
    needy.includes_upper_edge = true;
    cr_expect(solved->shape.op->withholds(&solved->shape, &solved->answer, &needy) == NULL);
}

Test(histogram, a_subject_that_needs_items_in_bins_gets_them_on_the_edges_too) {
    static const char *const names[] = {"type=i32", "type=f32", "type=f32,edges=uneven"};
    for (size_t i = 0; i < 2 * PC_COUNT(names); i++) {
        const bool is_closed = i % 2 != 0;
        char name[96];
        snprintf(name, sizeof name, "histogram:n=500,bins=4,lower=-16,upper=99,items=edges-%s,%s",
                 is_closed ? "closed" : "inside", names[i / 2]);
        const solved_case *solved = solve(name, strict);
        uint64_t on_lower = 0;
        uint64_t on_upper = 0;
        for (uint64_t j = 0; j < solved->answer.n; j++) {
            const long double item = number_at(solved->answer.items_in, solved->answer.item, j);
            cr_expect(item >= -16 && item <= 99, "%s", name);
            on_lower += item == -16;
            on_upper += item == 99;
        }
        cr_expect(on_lower > 0 && (on_upper > 0) == is_closed, "%s", name);
        pc_contract needy = {.needs_items_in_bins = true};
        cr_expect((solved->shape.op->withholds(&solved->shape, NULL, &needy) != NULL) == is_closed, "%s",
                  name);
        needy.includes_upper_edge = true;
        cr_expect(solved->shape.op->withholds(&solved->shape, NULL, &needy) == NULL, "%s", name);
    }
}

Test(histogram, placed_items_reach_every_bin_and_both_sides_of_the_range) {
    static const char *const names[] = {"type=u8", "type=i64,lower=top,upper=width-3", "type=f32",
                                        "type=f16,edges=uneven,upper=64", "type=f64,divisor=7"};
    for (size_t i = 0; i < 2 * PC_COUNT(names); i++) {
        char name[96];
        snprintf(name, sizeof name, "histogram:n=3000,bins=10,items=%s,%s", i % 2 ? "edges" : "around",
                 names[i / 2]);
        const pc_call *call = &solve(name, strict)->answer;
        const uint32_t *counts = call->items_out;
        uint64_t total = 0;
        for (uint64_t b = 0; b < call->bins; b++) {
            cr_expect(counts[b] > 0, "%s", name);
            total += counts[b];
        }
        cr_expect(total < call->n && total > call->n / 2, "%s", name);
    }
}

/* The formulas of real kernels, with each operation rounded to the edges' type. */
enum {
    BY_RECIPROCAL,
    BY_WIDTH,
    MULTIPLYING_FIRST,
    DIVIDING_FIRST,
    BY_SCALE_AND_OFFSET,
    BY_ROUNDED_EDGES,
    FORMULAS
};

static double rounded(const pc_call *call, double number) {
    return pc_to_double(call->edge, pc_convert(PC_F64, call->edge, pc_get(&number, PC_F64, 0)));
}

static double position_by(uint32_t formula, const pc_call *call, double item) {
    const double lower = (double)edge_at(call, 0);
    const double bins = rounded(call, (double)call->bins);
    const double span = rounded(call, (double)edge_at(call, call->bins) - lower);
    const double offset = rounded(call, item - lower);
    const double scale = rounded(call, bins / span);
    const double width = rounded(call, span / bins);
    switch (formula) {
    case BY_RECIPROCAL:
        return rounded(call, offset * scale);
    case BY_WIDTH:
        return rounded(call, offset / width);
    case MULTIPLYING_FIRST:
        return rounded(call, rounded(call, offset * bins) / span);
    case DIVIDING_FIRST:
        return rounded(call, rounded(call, offset / span) * bins);
    case BY_SCALE_AND_OFFSET:
        return rounded(call, rounded(call, item * scale) - rounded(call, lower * scale));
    default: {
        double edge = 0;
        while (edge < bins && rounded(call, lower + rounded(call, (edge + 1) * width)) <= item) {
            edge++;
        }
        return edge;
    }
    }
}

/* Whether the counts by this formula pass, if each position is first moved by so many bins. */
static bool passes(const solved_case *solved, uint32_t formula, double error) {
    const pc_call *call = &solved->answer;
    uint32_t counts[256] = {0};
    for (uint64_t i = 0; i < call->n; i++) {
        const long double item = number_at(call->items_in, call->item, i);
        if (item >= edge_at(call, 0) && item < edge_at(call, call->bins)) {
            const double position = position_by(formula, call, (double)item) + error;
            counts[(uint32_t)fmax(0, fmin(position, (double)call->bins - 1))]++;
        }
    }
    static pc_differences found;
    pc_call outputs = *call;
    outputs.items_out = counts;
    return pc_compare(&solved->shape, &strict, call, &outputs, &found);
}

Test(histogram, every_usual_formula_for_even_bins_of_floats_passes) {
    static const char *const types[] = {"f16", "bf16", "f32", "f64", "f16,edge=f32", "u8,edge=f32"};
    static const char *const ranges[] = {
        "bins=16",
        "bins=64,lower=-16,upper=16,divisor=16",
        "bins=8,lower=96,upper=104",
        "bins=10,upper=99,divisor=100",
        "bins=151",
        "bins=7,lower=-3,upper=100",
        "bins=3,lower=100,upper=110",
        "bins=49,lower=-100,upper=11,divisor=3",
    };
    static const char *const items[] = {"items=around", "items=edges", "items=raw,input=rounding"};
    uint32_t exact = 0;
    for (size_t i = 0; i < PC_COUNT(types) * PC_COUNT(ranges) * PC_COUNT(items); i++) {
        char name[128];
        snprintf(name, sizeof name, "histogram:n=300,type=%s,%s,%s", types[i % PC_COUNT(types)],
                 ranges[i / PC_COUNT(types) % PC_COUNT(ranges)],
                 items[i / PC_COUNT(types) / PC_COUNT(ranges)]);
        const solved_case *solved = solve(name, strict);
        exact += !pc_is_validated(&solved->shape, &solved->answer, &strict);
        for (uint32_t formula = 0; formula < FORMULAS; formula++) {
            cr_expect(passes(solved, formula, 0), "%s, formula %u", name, formula);
        }
    }
    cr_expect(exact >= 2 * PC_COUNT(ranges));
}

Test(histogram, an_error_beyond_rounding_fails) {
    static const struct {
        const char *name;
        double error;
    } rows[] = {
        {"histogram:type=f32,n=3000,bins=10,upper=99,divisor=100,items=edges", 1e-4},
        {"histogram:type=f64,n=3000,bins=10,upper=99,divisor=100,items=edges", 1e-12},
        {"histogram:type=f32,n=3000,bins=16,items=edges", 2e-7},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        const solved_case *solved = solve(rows[i].name, strict);
        cr_expect(!passes(solved, BY_WIDTH, rows[i].error), "%s", rows[i].name);
        cr_expect(!passes(solved, BY_WIDTH, -rows[i].error), "%s", rows[i].name);
    }
}

Test(histogram, rounding_neither_loses_an_item_nor_invents_one) {
    static pc_differences found;
    const solved_case *solved = solve("histogram:type=f32,n=300,bins=3,upper=1,items=edges", strict);
    for (uint32_t change = 0; change < 6; change++) {
        uint32_t counts[3];
        pc_call outputs = solved->answer;
        outputs.items_out = memcpy(counts, outputs.items_out, sizeof counts);
        counts[change / 2] += change % 2 == 0 ? 1 : UINT32_MAX;
        cr_assert(!pc_compare(&solved->shape, &strict, &solved->answer, &outputs, &found));
        EXPECT_CONTAINS(found.items[0].text, "wrong result");
    }
}

Test(histogram, the_certificate_names_the_first_wrong_bin) {
    static pc_differences found;
    static const uint64_t errors[][2] = {{1, UINT64_MAX}, {UINT64_C(1) << 63, UINT64_C(1) << 63}, {7, 0}};
    const solved_case *solved = solve("histogram:counter=u64,n=999,bins=100,edges=uneven", strict);
    cr_assert(certify_on_host(&solved->shape, &strict, &solved->answer, &found));
    for (size_t i = 0; i < PC_COUNT(errors); i++) {
        uint64_t counts[100];
        char text[96];
        pc_call outputs = solved->answer;
        outputs.items_out = memcpy(counts, outputs.items_out, sizeof counts);
        snprintf(text, sizeof text, "bin is 61; expected %" PRIu64 ", got %" PRIu64, counts[61],
                 counts[61] + errors[i][0]);
        counts[61] += errors[i][0];
        counts[90] += errors[i][1];
        cr_assert(!certify_on_host(&solved->shape, &strict, &outputs, &found));
        EXPECT_CONTAINS(found.items[0].text, text);
    }
}
