#include "tests/ops/op_test.h"

#include <math.h>

static void check_span(const sample *self, pc_span span) {
    const pc_call *call = &self->answer;
    for (uint64_t i = span.begin; i < span.end; i++) {
        const uint64_t place = place_of(self, span, i);
        HOLDS(self, pc_get(call->keys_out, call->key, place) == pc_get(call->keys_in, call->key, i));
        HOLDS(self, call->value == PC_NONE || pc_get(call->values_out, call->value, place) ==
                                                  pc_get(call->values_in, call->value, i));
    }
}

static void check_sort(sample *self) {
    const pc_call *call = &self->answer;
    if (call->op != PC_SEGSORT) {
        check_span(self, (pc_span){0, call->n});
    }
    for (uint64_t s = 0; s < call->segment_count; s++) {
        check_span(self, (pc_span){(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]});
    }
}

DEFINITION(sort, PC_SORT | PC_SEGSORT, check_sort)

static const float specials[] = {0.0F, NAN, -0.0F, -INFINITY, -NAN, 0.0F, 1.5F};

Test(sort, sort_orders_floats_by_their_codes_with_equal_zeros) {
    EXPECT_ANSWER("sort:key=f32,val=u32,n=7", strict, specials, NULL,
                  "| nan(0xffc00000) -inf 0 -0 0 1.5 nan(0x7fc00000) | 4 3 0 2 5 6 1");
    EXPECT_ANSWER("sort:key=f32,val=u32,n=7,order=desc", strict, specials, NULL,
                  "| nan(0x7fc00000) 1.5 0 -0 0 -inf nan(0xffc00000) | 1 6 0 2 5 3 4");
    EXPECT_ANSWER("sort:key=f32,val=u32,n=7", (pc_contract){.float_order = PC_TOTAL_ORDER}, specials, NULL,
                  "| nan(0xffc00000) -inf -0 0 0 1.5 nan(0x7fc00000) | 4 3 2 0 5 6 1");
}

Test(sort, a_window_applies_after_the_sign_flip) {
    static const int8_t keys[] = {1, -1, 64, -128, 0};
    EXPECT_ANSWER("sort:key=i8,n=5,bits=7-8", strict, keys, NULL, "| -1 -128 1 64 0");
    EXPECT_ANSWER("sort:key=i8,n=5,bits=0-1", strict, keys, NULL, "| 64 -128 0 1 -1");
    EXPECT_ANSWER("sort:key=i8,n=5,bits=3-3,order=desc", strict, keys, NULL, "| 1 -1 64 -128 0");
    EXPECT_ANSWER("segsort:key=i8,val=index16,n=5,segments=2+0+3", strict, keys, NULL,
                  "| -1 1 -128 0 64 | 1 0 1 2 0");
}

Test(sort, nans_may_tie_above_all_numbers_or_come_last) {
    const pc_contract highest = {.float_order = PC_NANS_HIGHEST};
    const pc_contract last = {.float_order = PC_NANS_LAST};
    EXPECT_CONTAINS(answer("sort:key=f32,val=index64,n=7", highest, specials, NULL), "| 3 0 2 5 6 1 4");
    EXPECT_CONTAINS(answer("sort:key=f32,val=index64,n=7", last, specials, NULL), "| 3 0 2 5 6 1 4");
    EXPECT_CONTAINS(answer("sort:key=f32,val=index64,n=7,order=desc", highest, specials, NULL),
                    "| 1 4 6 0 2 5 3");
    EXPECT_CONTAINS(answer("sort:key=f32,val=index64,n=7,order=desc", last, specials, NULL),
                    "| 6 0 2 5 3 1 4");
}
