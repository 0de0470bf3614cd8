#include "tests/ops/op_test.h"

static void check_unique(sample *self) {
    const pc_call *call = &self->answer;
    uint64_t runs = 0;
    for (uint64_t start = 0; start < call->n; start = end_of_run(call, start)) {
        HOLDS(self, pc_get(call->keys_out, call->key, runs) == pc_get(call->keys_in, call->key, start));
        HOLDS(self, call->value == PC_NONE || pc_get(call->values_out, call->value, runs) ==
                                                  pc_get(call->values_in, call->value, start));
        runs++;
    }
    HOLDS(self, call->count_out[0] == (int64_t)runs);
}

DEFINITION(unique, PC_UNIQUE, check_unique)

Test(unique, each_nan_is_a_run_and_the_zeros_are_one) {
    EXPECT_ANSWER("unique:key=f32,val=u16,n=7", strict, keys_in_runs, NULL,
                  "| -0 nan(0x7fc00000) nan(0x7fc00000) 2 | 0 2 3 4 | 4");
}
