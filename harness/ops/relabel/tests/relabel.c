#include "tests/ops/op_test.h"

/* In sorted order the labels count the runs, and each leads back to the first key of its run. */
static void check_relabel(sample *self) {
    const pc_call *call = &self->answer;
    uint64_t sorted[MOST_REFERENCE_N] = {0};
    for (uint64_t i = 0; i < call->n; i++) {
        sorted[place_of(self, (pc_span){0, call->n}, i)] = i;
    }
    int64_t runs = 0;
    for (uint64_t place = 0; place < call->n; place++) {
        const uint64_t i = sorted[place];
        if (place == 0 || !are_equal_keys(call, i, sorted[place - 1])) {
            HOLDS(self,
                  pc_get(call->keys_out, call->key, (uint64_t)runs) == pc_get(call->keys_in, call->key, i));
            runs++;
        }
        HOLDS(self, call->labels_out[i] == runs - 1);
    }
    HOLDS(self, call->count_out[0] == runs);
}

DEFINITION(relabel, PC_RELABEL, check_relabel)

Test(relabel, each_nan_is_a_run_and_the_zeros_are_one) {
    EXPECT_ANSWER("relabel:key=f32,n=7", strict, keys_in_runs, NULL,
                  "| 0 0 2 3 1 1 1 | -0 2 nan(0x7fc00000) nan(0x7fc00000) | 4");
}
