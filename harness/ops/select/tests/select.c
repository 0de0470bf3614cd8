#include "tests/ops/op_test.h"

/* The input must come back from the parts, when each item is taken from the front of its own. */
static void check_parts(sample *self) {
    const pc_call *call = &self->answer;
    const bool reversed = self->contract.partition_order == PC_REJECTED_REVERSED;
    const void *parts[] = {call->items_out, call->second_out, call->rest_out};
    uint64_t taken[3] = {0};
    for (uint64_t i = 0; i < call->n; i++) {
        const pc_bits item = pc_get(call->items_in, call->item, i);
        const bool kept = call->by_predicate ? item % 2 == 1 : call->flags_in[i] > 0;
        const uint32_t part = kept ? 0 : call->ways == 3 && item % 4 >= 2 ? 1 : 2;
        const uint64_t place = taken[part]++;
        if (kept || call->ways == 3) {
            HOLDS(self, pc_get(parts[part], call->item, place) == item);
        } else if (call->ways == 2) {
            const uint64_t behind = reversed ? call->n - 1 - place : (uint64_t)call->count_out[0] + place;
            HOLDS(self, behind < call->n && pc_get(call->items_out, call->item, behind) == item);
        }
    }
    HOLDS(self, call->count_out[0] == (int64_t)taken[0]);
    HOLDS(self, call->ways != 3 || call->count_out[1] == (int64_t)taken[1]);
}

DEFINITION(select, PC_SELECT | PC_PARTITION, check_parts)

Test(select, selections_keep_their_order) {
    static const uint32_t items[] = {10, 11, 12, 13, 14};
    static const uint8_t flags[] = {0, 0, 128, 0, 2};
    EXPECT_ANSWER("select:n=5", strict, items, flags, "| 12 14 | 2");
    EXPECT_ANSWER("select:n=5,by=predicate", strict, items, NULL, "| 11 13 | 2");
    EXPECT_ANSWER("partition:n=5", strict, items, flags, "| 12 14 10 11 13 | 2");
    EXPECT_ANSWER("partition:n=5", (pc_contract){.partition_order = PC_REJECTED_REVERSED}, items, flags,
                  "| 12 14 13 11 10 | 2");
    EXPECT_ANSWER("partition:n=5,by=predicate,ways=3", strict, items, NULL, "| 11 13 | 10 14 | 12 | 2 2");
}
