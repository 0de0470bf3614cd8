#include "tests/ops/op_test.h"

#include <math.h>

static bool starts_again(const pc_call *call, uint64_t i) {
    return i == 0 || (call->op == PC_KEYSCAN && !are_equal_keys(call, i - 1, i));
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
        const uint64_t first =
            call->has_init ? apply(call, (pc_bits)value_named(self, "init").number, start) : start;
        const uint64_t before = starts_again(call, i) ? first : x;
        x = apply(call, pc_get(call->items_in, call->item, i), before);
        HOLDS(self,
              apply(call, pc_get(call->items_out, call->item, i), start) == (call->exclusive ? before : x));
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
    const pc_type out = call->item_out;
    const pc_type accumulator =
        self->contract.accumulator == PC_NONE || pc_type_is_float(out) ? out : self->contract.accumulator;
    const long double identity = call->with == PC_SUM ? 0 : limit_of(out, false, false);
    const long double init = call->has_init ? (long double)value_named(self, "init").number : identity;
    long double total = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        long double before = convert(out, total);
        if (starts_again(call, i)) {
            before = init;
            total = call->has_init || call->with == PC_SUM ? convert(accumulator, init)
                                                           : limit_of(accumulator, false, false);
        }
        const long double item = convert(accumulator, number_at(call->items_in, call->item, i));
        total = call->with == PC_SUM ? add(accumulator, total, item) : fmaxl(total, item);
        HOLDS(self, number_at(call->items_out, out, i) == (call->exclusive ? before : convert(out, total)));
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
