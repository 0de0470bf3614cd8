/* The bound on sums of floats: no order of addition fails it, and for few terms little else passes. */
#include "base/text.h"
#include "ops/common/compare.h"
#include "tests/property/sample.h"

#include <float.h>
#include <math.h>

enum {
    SEEDS = 1500,
    MOST_N = 150,
    ORDERS = 4
};

static const pc_type float_types[] = {PC_F16, PC_BF16, PC_F32, PC_F64};

/* How a right kernel may add. */
typedef struct adder {
    sample *sample;
    pc_type type;
    bool toward_zero;
    bool flushes;
} adder;

static int digits_of(pc_type type) {
    return type == PC_BF16 ? 8 : type == PC_F16 ? 11 : type == PC_F32 ? 24 : 53;
}

/* To the type's precision and range, without the harness's arithmetic. */
static long double round_to(const adder *self, pc_type type, long double number) {
    if (!isfinite(number) || number == 0) {
        return number;
    }
    const int lowest = type == PC_F16 ? -14 : type == PC_F64 ? -1022 : -126;
    const int place = (ilogbl(number) > lowest ? ilogbl(number) : lowest) - digits_of(type) + 1;
    const long double rounded = ldexpl((self->toward_zero ? truncl : rintl)(ldexpl(number, -place)), place);
    if (fabsl(rounded) >= ldexpl(1, 2 - lowest)) {
        return copysignl(INFINITY, number);
    }
    return self->flushes && fabsl(rounded) < ldexpl(1, lowest) ? 0 : rounded;
}

/* In a random tree, which is often a chain. Some sums pass through the output's type, as a tile's total may.
 */
static long double add_up(const adder *self, const long double *terms, uint64_t count) {
    if (count < 2) {
        return count == 0 ? 0 : terms[0];
    }
    const uint64_t left = below(self->sample, 2) == 0 ? count - 1 : 1 + below(self->sample, count - 1);
    const long double first = add_up(self, terms, left);
    const long double sum = round_to(self, self->type, first + add_up(self, terms + left, count - left));
    return below(self->sample, 4) == 0 ? round_to(self, self->sample->answer.item_out, sum) : sum;
}

static int compare_numbers(const void *left, const void *right) {
    const long double a = *(const long double *)left;
    const long double b = *(const long double *)right;
    return isnan(a) || isnan(b) ? isnan(a) - isnan(b) : (a > b) - (a < b);
}

/* As they stand, shuffled, or sorted, which makes the largest partial sums. */
static long double sum_in_some_order(const adder *self, pc_span span) {
    const pc_call *call = &self->sample->answer;
    long double terms[MOST_N + 1] = {number_of(call->item_out, call->init)};
    const uint64_t count = span.end - span.begin + 1;
    const uint64_t order = below(self->sample, 3);
    for (uint64_t i = 1; i < count; i++) {
        const uint64_t place = order == 0 ? below(self->sample, i + 1) : i;
        terms[i] = terms[place];
        terms[place] = number_at(call->items_in, call->item, span.begin + i - 1);
    }
    for (uint64_t i = 0; i < count; i++) {
        terms[i] = round_to(self, self->type, terms[i]);
    }
    if (order == 1) {
        qsort(terms, count, sizeof *terms, compare_numbers);
    }
    return round_to(self, call->item_out, add_up(self, terms, count));
}

/* The number is one that the type holds. */
static void put_number(const pc_call *outputs, uint64_t index, long double number) {
    const union {
        double number;
        uint64_t bits;
    } seen = {(double)number};
    pc_put(outputs->items_out, outputs->item_out, index, pc_convert(PC_F64, outputs->item_out, seen.bits));
}

static void write_sums(const adder *self, const pc_call *outputs) {
    const pc_call *call = &self->sample->answer;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        put_number(
            outputs, s,
            sum_in_some_order(self, (pc_span){(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]}));
    }
    for (uint64_t i = 0, start = 0; call->op != PC_SEGREDUCE && i < call->n; i++) {
        start = call->op == PC_KEYSCAN && pc_starts_run(call, i) ? i : start;
        put_number(outputs, i, sum_in_some_order(self, (pc_span){start, i + !call->exclusive}));
    }
}

/* A user's data may be any bits at all: subnormal, or near enough to the largest to overflow. */
static void scramble_items(sample *self) {
    const pc_call *call = &self->answer;
    const pc_encoding encoding = pc_encoding_of(call->item);
    const pc_bits exponent = (pc_bits)below(self, (uint64_t)pc_ones(encoding.exponent_width) + 2)
                             << pc_fraction_width(encoding);
    for (uint64_t i = 0; i < call->n; i++) {
        const pc_bits bits = below(self, UINT64_MAX) & pc_ones(encoding.width);
        const pc_bits low = (pc_bits)3 << pc_fraction_width(encoding);
        const pc_bits near =
            (bits & (~pc_infinity(encoding) | low)) | (exponent & pc_infinity(encoding) & ~low);
        pc_put((void *)call->items_in, call->item, i, exponent > pc_infinity(encoding) ? bits : near);
    }
}

static void draw_rounding_case(sample *self) {
    static const char *const ops[] = {"scan", "keyscan", "segreduce"};
    static const char *const patterns[] = {"fractions", "rounding", "magnitudes", "infinities", "nans"};
    static const char *const inits[] = {"none", "none", "-7", "wide", "highest"};
    const uint64_t op = below(self, PC_COUNT(ops));
    const pc_type type = float_types[below(self, PC_COUNT(float_types))];
    char name[256] = "";
    pc_append(name, sizeof name, "%s:type=%s", ops[op], pc_type_name(type));
    pc_append(name, sizeof name, ",input=%s", patterns[below(self, PC_COUNT(patterns))]);
    pc_append(name, sizeof name, ",n=%u,seed=%u", (unsigned)below(self, below(self, 2) == 0 ? 9 : MOST_N),
              (unsigned)self->seed);
    if (op != 2) {
        pc_append(name, sizeof name, ",init=%s", inits[below(self, PC_COUNT(inits))]);
        pc_append(name, sizeof name, ",kind=%s", below(self, 2) == 0 ? "inclusive" : "exclusive");
        pc_append(name, sizeof name, ",out=%s", below(self, 3) == 0 ? "f64" : "same");
    }
    self->named = parse_case(name);
    self->contract.accumulator =
        below(self, 2) == 0 ? PC_NONE : float_types[below(self, PC_COUNT(float_types))];
    solve_sample(self);
}

Test(rounding, no_order_of_addition_fails_the_bound) {
    static pc_differences found;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        sample self = {.seed = seed};
        draw_rounding_case(&self);
        HOLDS(&self, pc_compare(&self.shape, &self.contract, &self.answer, &self.answer, &found));
        if (seed % 3 == 0) {
            scramble_items(&self);
        }
        pc_call outputs;
        pc_make_answer(&self.shape, &self.answer, &self.contract, &outputs);
        for (uint32_t order = 0; order < ORDERS; order++) {
            const pc_type declared = self.contract.accumulator;
            const adder kernel = {&self, declared != PC_NONE ? declared : outputs.item_out, order == 1,
                                  order == 2};
            write_sums(&kernel, &outputs);
            const bool passes = pc_compare(&self.shape, &self.contract, &self.answer, &outputs, &found);
            cr_assert(passes, "seed %u, order %u: %s", (unsigned)seed, order, found.items[0].text);
        }
        pc_free_outputs(&self.shape, &outputs);
        free_sample(&self);
    }
}

/* Whether a scan of these f32 items may give these outputs. */
static bool passes(const char *name, pc_contract contract, const float *items, const float *got) {
    static pc_differences found;
    const solved_case *solved = solve(name, contract);
    pc_call outputs = solved->answer;
    memcpy((void *)solved->answer.items_in, items, solved->answer.n * sizeof *items);
    outputs.items_out = (void *)got;
    return pc_compare(&solved->shape, &contract, &solved->answer, &outputs, &found);
}

#define FLOATS(...) ((const float[]){__VA_ARGS__})

static const pc_contract strict = {0};
static const char three[] = "scan:type=f32,n=3,input=rounding";

Test(rounding, a_sum_that_is_exact_in_any_order_has_no_tolerance) {
    cr_expect(passes(three, strict, FLOATS(0.25F, 0.5F, 0.75F), FLOATS(0.25F, 0.75F, 1.5F)));
    cr_expect(!passes(three, strict, FLOATS(0.25F, 0.5F, 0.75F), FLOATS(0.25F, 0.75F, 1.5F + FLT_EPSILON)));
}

Test(rounding, each_addition_may_lose_one_last_place) {
    const float tiny = FLT_EPSILON / 8;
    cr_expect(passes(three, strict, FLOATS(1, tiny, tiny), FLOATS(1, 1 + FLT_EPSILON, 1 + 2 * FLT_EPSILON)));
    cr_expect(!passes(three, strict, FLOATS(1, tiny, tiny), FLOATS(1, 1 + 2 * FLT_EPSILON, 1)));
    cr_expect(!passes(three, strict, FLOATS(1, tiny, tiny), FLOATS(1, 1, 1 + 3 * FLT_EPSILON)));
}

Test(rounding, a_later_item_reaches_no_earlier_output_unless_the_contract_has_a_tile) {
    const pc_contract tiled = {.error_tile = 1};
    cr_expect(passes(three, strict, FLOATS(1, 1, 1e10F), FLOATS(1, 2, 1e10F)));
    cr_expect(!passes(three, strict, FLOATS(1, 1, 1e10F), FLOATS(1, 0, 1e10F)));
    cr_expect(passes(three, tiled, FLOATS(1, 1, 1e10F), FLOATS(1, 0, 1e10F)));
    cr_expect(!passes(three, tiled, FLOATS(1, 1, 1e10F), FLOATS(0, 2, 1e10F)));
    cr_expect(!passes(three, strict, FLOATS(1, 1, INFINITY), FLOATS(1, NAN, INFINITY)));
    cr_expect(passes(three, tiled, FLOATS(1, 1, INFINITY), FLOATS(1, NAN, NAN)));
    cr_expect(!passes(three, tiled, FLOATS(1, 1, INFINITY), FLOATS(NAN, NAN, NAN)));
}

Test(rounding, a_strided_sum_is_judged_by_its_own_line) {
    const char *name = "segscan:type=f32,n=6,segments=one,stride=2,direction=reverse,input=rounding";
    const float *items = FLOATS(1, 1, 1e10F, 1, 1, 1);
    cr_expect(passes(name, strict, items, FLOATS(1e10F, 3, 1e10F, 2, 1, 1)));
    cr_expect(passes(name, strict, items, FLOATS(1e10F + 1024, 3, 1e10F, 2, 1, 1)));
    cr_expect(!passes(name, strict, items, FLOATS(1e10F, 0, 1e10F, 2, 1, 1)));
    cr_expect(!passes(name, strict, items, FLOATS(1e10F, 3, 1e10F, 2, 0, 1)));
    cr_expect(passes(name, (pc_contract){.error_tile = 1}, items, FLOATS(1e10F, 3, 1e10F, 2, 0, 1)));
}

Test(rounding, infinities_and_nans_must_be_passed_on) {
    cr_expect(passes(three, strict, FLOATS(INFINITY, 1, -INFINITY), FLOATS(INFINITY, INFINITY, NAN)));
    cr_expect(!passes(three, strict, FLOATS(INFINITY, 1, -INFINITY), FLOATS(INFINITY, NAN, NAN)));
    cr_expect(!passes(three, strict, FLOATS(INFINITY, 1, -INFINITY), FLOATS(INFINITY, FLT_MAX, NAN)));
    cr_expect(!passes(three, strict, FLOATS(INFINITY, 1, -INFINITY), FLOATS(INFINITY, INFINITY, -INFINITY)));
    cr_expect(!passes(three, strict, FLOATS(1, NAN, 1), FLOATS(1, NAN, 2)));
    cr_expect(!passes(three, strict, FLOATS(1, 0.1F, 1), FLOATS(1, 1.1F, INFINITY)));
}

Test(rounding, a_narrower_accumulator_must_be_declared) {
    cr_expect(!passes(three, strict, FLOATS(1, 0.001F, 0), FLOATS(1, 1, 1)));
    cr_expect(passes(three, (pc_contract){.accumulator = PC_BF16}, FLOATS(1, 0.001F, 0), FLOATS(1, 1, 1)));
    cr_expect(
        !passes(three, (pc_contract){.accumulator = PC_BF16}, FLOATS(1, 0.001F, 0), FLOATS(1, 1, 1.1F)));
}

Test(rounding, fractions_have_one_right_sum_at_any_length) {
    static const char *const names[] = {
        "scan:type=f16,n=5000,input=fractions", "scan:type=bf16,n=65,input=fractions",
        "scan:type=f32,n=70001,input=fractions", "scan:type=f64,n=3,input=fractions"};
    static pc_differences found;
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        const solved_case *solved = solve(names[i], strict);
        pc_call outputs;
        pc_make_answer(&solved->shape, &solved->answer, &strict, &outputs);
        for (uint64_t j = 0; j < outputs.n; j++) {
            pc_put(outputs.items_out, outputs.item, j, pc_get(outputs.items_out, outputs.item, j) ^ 1);
        }
        cr_expect(!pc_compare(&solved->shape, &strict, &solved->answer, &outputs, &found));
        cr_expect(found.items[0].wrong.count == outputs.n, "%s", names[i]);
        pc_free_outputs(&solved->shape, &outputs);
    }
}

/* Each block of four subtracts from its total, as some kernels do to turn an inclusive sum into an exclusive
 * one. */
Test(rounding, a_kernel_that_subtracts_passes_once_it_declares_its_tile) {
    static pc_differences found;
    uint32_t caught = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        char *name = pc_format("scan:type=f32,n=64,seed=%u,input=%s", seed,
                               seed % 3 == 0   ? "magnitudes"
                               : seed % 3 == 1 ? "rounding"
                                               : "infinities");
        const solved_case *solved = solve(name, strict);
        const float *items = solved->answer.items_in;
        float sums[64];
        float inclusive = 0;
        for (uint32_t first = 0; first < 64; first += 4) {
            const float total = items[first] + items[first + 1] + items[first + 2] + items[first + 3];
            inclusive += total;
            float sum = inclusive - total;
            for (uint32_t i = first; i < first + 4; i++) {
                sums[i] = sum += items[i];
            }
        }
        pc_call outputs = solved->answer;
        outputs.items_out = sums;
        caught += !pc_compare(&solved->shape, &strict, &solved->answer, &outputs, &found);
        cr_assert(
            pc_compare(&solved->shape, &(pc_contract){.error_tile = 4}, &solved->answer, &outputs, &found),
            "%s: %s", name, found.items[0].text);
        free(name);
    }
    /* Half of the inputs that have outliers; one at the very start does no harm. */
    cr_expect(caught > 200 / 3, "%u", caught);
}
