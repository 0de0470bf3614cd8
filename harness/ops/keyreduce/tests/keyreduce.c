#include "ops/common/compare.h"
#include "tests/ops/op_test.h"

#include <math.h>

/* Sums, minima and maxima, on the numbers themselves and from the last item to the first. */
static void check_numbers(const sample *self, pc_span run, uint64_t rank) {
    const pc_call *call = &self->answer;
    const pc_type out = call->item_out;
    const pc_type accumulator =
        self->contract.accumulator == PC_NONE || pc_type_is_float(out) || pc_is_struct(out)
            ? out
            : self->contract.accumulator;
    long double total = convert(accumulator, number_at(call->items_in, call->item, run.end - 1));
    for (uint64_t i = run.end - 1; i-- > run.begin;) {
        const long double item = convert(accumulator, number_at(call->items_in, call->item, i));
        total = call->with == PC_SUM          ? add(accumulator, total, item)
                : isnan(total) || isnan(item) ? NAN
                : call->with == PC_MIN        ? fminl(total, item)
                                              : fmaxl(total, item);
    }
    HOLDS(self, is_same_number(number_at(call->items_out, out, rank), convert(out, total)));
}

/* The total must take a number where the items, one after another, take it. A checked item adds its low half.
 */
static void check_halves(const sample *self, pc_span run, uint64_t rank, uint64_t start) {
    const pc_call *call = &self->answer;
    const uint32_t half = 4 * pc_type_bytes(call->item);
    const bool affine = call->with == PC_AFFINE;
    pc_bits x = start;
    for (uint64_t i = run.begin; i < run.end; i++) {
        const pc_bits item = pc_get(call->items_in, call->item, i);
        x = (affine ? item >> half : 1) * x + item;
    }
    const pc_bits total = pc_get(call->items_out, call->item, rank);
    HOLDS(self, ((((affine ? total >> half : 1) * start + total) ^ x) & pc_ones(half)) == 0);
}

static void check_keyreduce(sample *self) {
    const pc_call *call = &self->answer;
    uint64_t rank = 0;
    for (uint64_t start = 0; start < call->n; start = end_of_run(call, start), rank++) {
        const pc_span run = {start, end_of_run(call, start)};
        HOLDS(self,
              pc_get(call->keys_out, call->key, rank) ==
                  pc_get(call->keys_in, call->key, self->contract.keeps_last_ties ? run.end - 1 : start));
        if (call->with == PC_AFFINE || call->with == PC_CHECKED) {
            check_halves(self, run, rank, 0);
            check_halves(self, run, rank, 1);
        } else if (call->with != PC_SUM || !pc_is_validated(&self->shape, call, &strict)) {
            check_numbers(self, run, rank);
        }
    }
    HOLDS(self, call->count_out[0] == (int64_t)rank);
}

DEFINITION(keyreduce, PC_KEYREDUCE, check_keyreduce)

static const uint32_t rising[] = {1, 2, 3, 4, 5, 6, 7};
static const pc_contract last = {.keeps_last_ties = true};
static const pc_contract unstable = {.unstable = true};

Test(keyreduce, the_contract_says_which_zero_stands_for_a_run) {
    EXPECT_ANSWER("keyreduce:key=f32,n=7", strict, keys_in_runs, rising,
                  "| -0 nan(0x7fc00000) nan(0x7fc00000) 2 | 3 3 4 18 | 4");
    EXPECT_ANSWER("keyreduce:key=f32,n=7,with=min", last, keys_in_runs, rising,
                  "| 0 nan(0x7fc00000) nan(0x7fc00000) 2 | 1 3 4 5 | 4");
}

Test(keyreduce, a_run_has_no_starting_value_and_wraps_in_the_accumulator) {
    static const uint32_t keys[] = {9, 9};
    static const uint8_t bytes[] = {200, 100};
    static const float infinities[] = {-INFINITY, -INFINITY};
    /* 3x + 1, then 5x + 2, is 15x + 7. */
    static const uint16_t maps[] = {3 * 256 + 1, 5 * 256 + 2};
    EXPECT_ANSWER("keyreduce:type=u8,out=u32,n=2", strict, keys, bytes, "| 9 | 300 | 1");
    EXPECT_ANSWER("keyreduce:type=u8,out=u32,n=2", (pc_contract){.accumulator = PC_U8}, keys, bytes,
                  "| 9 | 44 | 1");
    EXPECT_ANSWER("keyreduce:type=f32,n=2,with=max", strict, keys, infinities, "| 9 | -inf | 1");
    EXPECT_ANSWER("keyreduce:type=u16,n=2,with=affine", strict, keys, maps, "| 9 | 3847 | 1");
}

#define FLOATS(...) ((const float[]){__VA_ARGS__})

/* Whether the two runs of these five pairs may give these outputs. */
static bool passes(const char *name, pc_contract contract, const float *keys, const float *totals) {
    static pc_differences found;
    const solved_case *solved = solve(name, contract);
    memcpy((void *)solved->answer.keys_in, FLOATS(0, -0.0F, 0, 2, 2), 5 * sizeof(float));
    memcpy((void *)solved->answer.items_in, FLOATS(1e10F, 1, 1, 0.25F, 0.5F), 5 * sizeof(float));
    solved->shape.op->reference(&solved->answer, &contract);
    float keys_out[5] = {keys[0], keys[1]};
    float items_out[5] = {totals[0], totals[1]};
    pc_call outputs = solved->answer;
    outputs.keys_out = keys_out;
    outputs.items_out = items_out;
    return pc_compare(&solved->shape, &contract, &solved->answer, &outputs, &found);
}

Test(keyreduce, sums_may_round_but_keys_stay_exact) {
    const char *name = "keyreduce:key=f32,type=f32,n=5,input=rounding";
    cr_expect(passes(name, strict, FLOATS(0, 2), FLOATS(1e10F + 1024, 0.75F)));
    cr_expect(!passes(name, strict, FLOATS(0, 2), FLOATS(1e10F + 4096, 0.75F)));
    cr_expect(!passes(name, strict, FLOATS(0, 2), FLOATS(1e10F, 0.7500001F)));
    cr_expect(!passes(name, strict, FLOATS(0, 3), FLOATS(1e10F, 0.75F)));
    cr_expect(!passes(name, strict, FLOATS(-0.0F, 2), FLOATS(1e10F, 0.75F)));
}

Test(keyreduce, an_unstable_subject_may_give_any_key_of_the_run) {
    const char *name = "keyreduce:key=f32,type=f32,n=5,with=max";
    cr_expect(!passes(name, strict, FLOATS(-0.0F, 2), FLOATS(1e10F, 0.5F)));
    cr_expect(passes(name, unstable, FLOATS(-0.0F, 2), FLOATS(1e10F, 0.5F)));
    cr_expect(passes(name, unstable, FLOATS(0, 2), FLOATS(1e10F, 0.5F)));
    cr_expect(!passes(name, unstable, FLOATS(2, 2), FLOATS(1e10F, 0.5F)));
    cr_expect(!passes(name, unstable, FLOATS(0, 2), FLOATS(1e10F, 0.25F)));
}
