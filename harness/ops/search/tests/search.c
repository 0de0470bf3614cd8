#include "base/memory.h"
#include "tests/ops/op_test.h"

#include <math.h>

/* A stable sort puts a query at its lower bound if it stood before the keys, and at its upper bound if it
 * stood after them. */
static void check_search(sample *self) {
    const pc_call *call = &self->answer;
    if (self->shape.op->withholds(&self->shape, call, &self->contract) != NULL) {
        return;
    }
    const size_t bytes = pc_type_bytes(call->key);
    char *keys = pc_allocate(call->n + 1, bytes);
    memcpy(keys + (call->upper_bound ? 0 : bytes), call->keys_in, call->n * bytes);
    sample joined = *self;
    joined.answer.keys_in = keys;
    const uint64_t own = call->upper_bound ? call->n : 0;
    for (uint64_t q = 0; q < call->query_count; q++) {
        pc_put(keys, call->key, own, pc_get(call->queries_in, call->key, q));
        HOLDS(self, call->indices_out[q] == (int64_t)place_of(&joined, (pc_span){0, call->n + 1}, own));
    }
    free(keys);
}

DEFINITION(search, PC_SEARCH, check_search)

Test(search, the_bounds_lie_before_and_after_the_equal_keys) {
    static const int8_t rising[] = {-3, 2, 2, 7};
    static const int8_t falling[] = {7, 2, 2, -3};
    static const int8_t queries[] = {2, -128, 127, 7, 0};
    EXPECT_ANSWER("search:key=i8,n=4,queries=5", strict, rising, queries, "| 1 0 4 3 1");
    EXPECT_ANSWER("search:key=i8,n=4,queries=5,bound=upper", strict, rising, queries, "| 3 0 4 4 1");
    EXPECT_ANSWER("search:key=i8,n=4,queries=5,order=desc", strict, falling, queries, "| 1 4 0 0 3");
    EXPECT_ANSWER("search:key=i8,n=4,queries=5,order=desc,bound=upper", strict, falling, queries,
                  "| 3 4 0 1 3");
    EXPECT_ANSWER("search:key=i8,n=0,queries=2,bound=upper", strict, rising, queries, "| 0 0");
}

Test(search, nans_may_tie_above_all_numbers) {
    static const float keys[] = {-0.0F, INFINITY, NAN, -NAN};
    static const float queries[] = {-NAN, 0.0F, INFINITY, NAN};
    const pc_contract highest = {.float_order = PC_NANS_HIGHEST};
    EXPECT_ANSWER("search:key=f32,n=4", highest, keys, queries, "| 2 0 1 2");
    EXPECT_ANSWER("search:key=f32,n=4,bound=upper", highest, keys, queries, "| 4 1 2 4");
}

Test(search, queries_meet_keys_lie_next_to_them_and_pass_both_ends) {
    for (uint32_t sorted = 0; sorted < 2; sorted++) {
        const pc_call *call =
            &solve(sorted ? "search:n=50,queries=999,query-order=sorted" : "search:n=50,queries=999", strict)
                 ->answer;
        const uint32_t *keys = call->keys_in;
        uint32_t seen = 0;
        for (uint64_t q = 0; q < call->query_count; q++) {
            const uint32_t query = ((const uint32_t *)call->queries_in)[q];
            const uint64_t index = (uint64_t)call->indices_out[q];
            const bool kinds[] = {index < call->n && keys[index] == query,
                                  index < call->n && keys[index] == query + 1,
                                  index > 0 && keys[index - 1] == query - 1, query == 0, query == UINT32_MAX};
            for (size_t k = 0; k < PC_COUNT(kinds); k++) {
                seen |= (uint32_t)kinds[k] << k;
            }
        }
        cr_expect(seen == 31, "sorted=%u: %x", sorted, seen);
    }
}

Test(search, the_count_type_must_hold_the_number_of_queries) {
    pc_case parsed;
    pc_error error = {""};
    cr_expect(pc_case_parse(pc_grammars, "search:n=1,queries=2^31-1,count=i32", &parsed, &error));
    cr_expect(!pc_case_parse(pc_grammars, "search:n=1,queries=2^31,count=i32", &parsed, &error));
    EXPECT_CONTAINS(error.text, "count=i32 cannot hold the number of queries, 2147483648");
}
