#include "tests/ops/op_test.h"

static void check_gather(sample *self) {
    const pc_call *call = &self->answer;
    const size_t bytes = pc_type_bytes(call->item);
    for (uint64_t i = 0; i < call->n; i++) {
        HOLDS(self, memcmp((const char *)call->items_out + i * bytes,
                           (const char *)call->items_in + (size_t)call->indices_in[i] * bytes, bytes) == 0);
    }
}

DEFINITION(gather, PC_GATHER, check_gather)

Test(gather, follows_its_indices) {
    static const uint32_t items[] = {10, 11, 12, 13, 14};
    EXPECT_ANSWER("gather:n=5,indices=reversed", strict, items, NULL, "| 14 13 12 11 10");
}
