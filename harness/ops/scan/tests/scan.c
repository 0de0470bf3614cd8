#include "base/text.h"
#include "tests/ops/op_test.h"

#include <math.h>

static bool starts_again(const pc_call *call, uint64_t i) {
    return i == 0 || (call->op == PC_KEYSCAN && !are_equal_keys(call, i - 1, i));
}

/* A test below gives the values of the inits that have names. */
static pc_bits init_bits(const sample *self) {
    const pc_value init = value_named(self, "init");
    return init.choice->form == PC_NUMBER ? (pc_bits)init.number : self->answer.init;
}

static uint64_t apply(const pc_call *call, pc_bits map, uint64_t x) {
    const uint32_t half = 4 * pc_type_bytes(call->item);
    return (uint64_t)(((map >> half) * x + map) & pc_ones(half));
}

/* An output must take a number where the maps before it, one after another, take it. */
static void check_maps(const sample *self, uint64_t start) {
    const pc_call *call = &self->answer;
    uint64_t x = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint64_t first = call->has_init ? apply(call, init_bits(self), start) : start;
        const uint64_t before = starts_again(call, i) ? first : x;
        x = apply(call, pc_get(call->items_in, call->item, i), before);
        HOLDS(self,
              apply(call, pc_get(call->items_out, call->item, i), start) == (call->exclusive ? before : x));
    }
}

static void check_checked(const sample *self) {
    const pc_call *call = &self->answer;
    const uint32_t half = 4 * pc_type_bytes(call->item);
    pc_bits sum = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        const pc_bits before = !starts_again(call, i) ? sum : call->has_init ? init_bits(self) : 0;
        const pc_bits got = pc_get(call->items_out, call->item, i);
        sum = before + pc_get(call->items_in, call->item, i);
        HOLDS(self, ((got ^ (call->exclusive ? before : sum)) & pc_ones(half)) == 0);
        HOLDS(self, (got >> half ^ (got & pc_ones(half))) == pc_ones(half));
    }
}

static void check_scan(sample *self) {
    const pc_call *call = &self->answer;
    if (call->with == PC_AFFINE) {
        /* A map is fixed by where it takes two numbers. */
        check_maps(self, 0);
        check_maps(self, 1);
        return;
    }
    if (call->with == PC_CHECKED) {
        check_checked(self);
        return;
    }
    /* tests/property/rounding.c holds these to their bound. */
    if (pc_is_validated(&self->shape, call, &self->contract)) {
        return;
    }
    const pc_type out = call->item_out;
    const pc_type accumulator =
        self->contract.accumulator == PC_NONE || pc_type_is_float(out) || pc_is_struct(out)
            ? out
            : self->contract.accumulator;
    const long double identity = call->with == PC_SUM ? 0 : limit_of(out, false, false);
    const pc_value given = value_named(self, "init");
    const long double init = !call->has_init                   ? identity
                             : given.choice->form == PC_NUMBER ? (long double)given.number
                                                               : number_of(out, call->init);
    long double total = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        long double before = convert(out, total);
        if (starts_again(call, i)) {
            before = init;
            total = call->has_init || call->with == PC_SUM ? convert(accumulator, init)
                                                           : limit_of(accumulator, false, false);
        }
        const long double item = convert(accumulator, number_at(call->items_in, call->item, i));
        total = call->with == PC_SUM          ? add(accumulator, total, item)
                : isnan(total) || isnan(item) ? NAN
                                              : fmaxl(total, item);
        HOLDS(self, is_same_number(number_at(call->items_out, out, i),
                                   call->exclusive ? before : convert(out, total)));
    }
}

DEFINITION(scan, PC_SCAN | PC_KEYSCAN, check_scan)

Test(scan, scans_wrap_in_their_accumulator) {
    static const uint8_t items[] = {200, 100, 7};
    EXPECT_ANSWER("scan:type=u8,n=3", strict, items, NULL, "| 200 44 51");
    EXPECT_ANSWER("scan:type=u8,out=u32,n=3", strict, items, NULL, "| 200 300 307");
    EXPECT_ANSWER("scan:type=u8,out=u32,n=3", (pc_contract){.accumulator = PC_U8}, items, NULL,
                  "| 200 44 51");
    EXPECT_ANSWER("scan:type=u8,out=u32,n=3,kind=exclusive,init=1000", strict, items, NULL,
                  "| 1000 1200 1300");
    EXPECT_ANSWER("scan:type=i8,out=i64,n=3,init=-4", strict, items, NULL, "| -60 40 47");
    EXPECT_ANSWER("scan:type=i8,n=3,kind=exclusive,with=max", strict, items, NULL, "| -128 -56 100");
}

Test(scan, affine_applies_the_left_map_first) {
    /* 3x + 1, then 5x + 2, is 15x + 7. */
    static const uint16_t maps[] = {3 * 256 + 1, 5 * 256 + 2};
    EXPECT_ANSWER("scan:type=u16,n=2,with=affine", strict, maps, NULL, "| 769 3847");
    EXPECT_ANSWER("scan:type=u16,n=2,with=affine,kind=exclusive", strict, maps, NULL, "| 256 769");
}

Test(scan, each_nan_is_a_run_and_the_zeros_are_one) {
    static const uint32_t items[] = {1, 2, 3, 4, 5, 6, 7};
    EXPECT_ANSWER("keyscan:key=f32,n=7,kind=exclusive,init=10", strict, keys_in_runs, items,
                  "| 10 11 10 10 10 15 21");
}

Test(scan, named_inits_follow_the_output_type) {
    static const uint64_t zero[] = {0};
    EXPECT_ANSWER("scan:type=i8,n=1,kind=exclusive,init=lowest", strict, zero, NULL, "| -128");
    EXPECT_ANSWER("scan:type=u8,out=u64,n=1,kind=exclusive,init=highest", strict, zero, NULL,
                  "| 18446744073709551615");
    EXPECT_ANSWER("scan:type=f16,n=1,kind=exclusive,init=lowest", strict, zero, NULL, "| -65504");
    EXPECT_ANSWER("scan:type=u16,n=1,kind=exclusive,init=wide", strict, zero, NULL, "| 40503");
    EXPECT_ANSWER("scan:type=f32,n=1,kind=exclusive,init=wide", strict, zero, NULL, "| 0.618033946");
}

Test(scan, a_maximum_passes_a_nan_on) {
    static const float items[] = {1, NAN, 2};
    EXPECT_ANSWER("scan:type=f32,n=3,with=max", strict, items, NULL, "| 1 nan(0x7fc00000) nan(0x7fc00000)");
}

Test(scan, an_exclusive_scan_may_not_have_an_init_that_its_accumulator_changes) {
    static const char *const rows[][2] = {
        {"kind=exclusive,init=32768", "outside"}, {"kind=exclusive,init=-32768", NULL}, {"init=32768", NULL}};
    const pc_contract narrow = {.accumulator = PC_I16};
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        char *name = pc_format("scan:type=i8,out=i32,n=3,%s", rows[i][0]);
        const solved_case *solved = solve(name, narrow);
        cr_expect((solved->shape.op->outside_contract(&solved->answer, &narrow) != NULL) ==
                      (rows[i][1] != NULL),
                  "%s", name);
        free(name);
    }
}
