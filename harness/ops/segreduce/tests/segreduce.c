#include "tests/ops/op_test.h"

#include <math.h>

/* From the last item to the first, where the reference goes the other way. */
static void check_segment(const sample *self, uint64_t s) {
    const pc_call *call = &self->answer;
    const bool seeks_least = call->with == PC_MIN || call->with == PC_ARGMIN;
    const int64_t length = call->ends_in[s] - call->begins_in[s];
    const bool from_infinity =
        self->contract.starts_from_infinity || (call->indices_out != NULL && length > 0);
    long double result = call->with == PC_SUM ? 0 : limit_of(call->item, seeks_least, !from_infinity);
    int64_t position = self->contract.empty_index;
    for (int64_t j = length; j-- > 0;) {
        const long double item = number_at(call->items_in, call->item, (uint64_t)(call->begins_in[s] + j));
        if (call->with == PC_SUM) {
            result = add(call->item, result, item);
        } else if (isnan(item) || (seeks_least ? item <= result : item >= result)) {
            result = item;
            position = j;
        }
    }
    HOLDS(self, is_same_number(number_at(call->items_out, call->item, s), result));
    HOLDS(self, call->indices_out == NULL || call->indices_out[s] == position);
}

static void check_segreduce(sample *self) {
    /* tests/property/rounding.c holds those that round to their bound. */
    const bool exact = !pc_is_validated(&self->shape, &self->answer, &self->contract);
    for (uint64_t s = 0; exact && s < self->answer.segment_count; s++) {
        check_segment(self, s);
    }
}

DEFINITION(segreduce, PC_SEGREDUCE, check_segreduce)

Test(segreduce, reductions_start_where_the_contract_says) {
    static const float items[] = {INFINITY, 3, -1, -1};
    const pc_contract other = {.starts_from_infinity = true, .empty_index = 1};
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=min", strict, items, NULL,
                  "| 3.40282347e+38 3.40282347e+38 -1");
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=min", other, items, NULL, "| inf inf -1");
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=argmin", strict, items, NULL,
                  "| inf 3.40282347e+38 -1 | 0 0 1");
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=argmax", other, items, NULL,
                  "| inf -inf 3 | 0 1 0");
}
