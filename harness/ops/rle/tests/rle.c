#include "tests/ops/op_test.h"

static void check_rle(sample *self) {
    const pc_call *call = &self->answer;
    uint64_t runs = 0;
    for (uint64_t start = 0, end = 0; start < call->n; start = end) {
        end = end_of_run(call, start);
        if (!call->nontrivial) {
            HOLDS(self, pc_get(call->keys_out, call->key, runs) == pc_get(call->keys_in, call->key, start));
        } else if (end - start > 1) {
            HOLDS(self, call->offsets_out[runs] == (int64_t)start);
        } else {
            continue;
        }
        HOLDS(self, call->lengths_out[runs] == (int64_t)(end - start));
        runs++;
    }
    HOLDS(self, call->count_out[0] == (int64_t)runs);
}

DEFINITION(rle, PC_RLE, check_rle)

Test(rle, each_nan_is_a_run_and_the_zeros_are_one) {
    EXPECT_ANSWER("rle:key=f32,n=7", strict, keys_in_runs, NULL,
                  "| -0 nan(0x7fc00000) nan(0x7fc00000) 2 | 2 1 1 3 | 4");
    EXPECT_ANSWER("rle:key=f32,n=7,kind=nontrivial", strict, keys_in_runs, NULL, "| 0 4 | 2 3 | 2");
}
