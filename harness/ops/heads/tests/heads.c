#include "tests/ops/op_test.h"

static void check_heads(sample *self) {
    const pc_call *call = &self->answer;
    for (uint64_t start = 0, end = 0; start < call->n; start = end) {
        end = end_of_run(call, start);
        for (uint64_t i = start; i < end; i++) {
            HOLDS(self, call->flags_out[i] == (i == start));
        }
    }
}

DEFINITION(heads, PC_HEADS, check_heads)

Test(heads, each_nan_is_a_run_and_the_zeros_are_one) {
    EXPECT_ANSWER("heads:key=f32,n=7", strict, keys_in_runs, NULL, "| 1 0 1 1 1 0 0");
}
