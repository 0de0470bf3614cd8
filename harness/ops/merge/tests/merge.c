#include "base/memory.h"
#include "tests/ops/op_test.h"

#include <math.h>

/* The answer is the stable sort of the two inputs end to end. */
static void check_merge(sample *self) {
    const pc_call *call = &self->answer;
    if (self->shape.op->withholds(&self->shape, call, &self->contract) != NULL) {
        return;
    }
    const size_t bytes = pc_type_bytes(call->key);
    char *keys = pc_allocate(call->n + 1, bytes);
    memcpy(keys, call->keys_in, call->first_n * bytes);
    memcpy(keys + call->first_n * bytes, call->second_keys_in, (call->n - call->first_n) * bytes);
    sample joined = *self;
    joined.answer.keys_in = keys;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint64_t place = place_of(&joined, (pc_span){0, call->n}, i);
        const bool first = i < call->first_n;
        HOLDS(self, pc_get(call->keys_out, call->key, place) == pc_get(keys, call->key, i));
        HOLDS(self, call->value == PC_NONE || pc_get(call->values_out, call->value, place) ==
                                                  pc_get(first ? call->values_in : call->second_values_in,
                                                         call->value, first ? i : i - call->first_n));
    }
    free(keys);
}

DEFINITION(merge, PC_MERGE, check_merge)

Test(merge, a_tie_goes_to_the_first_input_in_both_directions) {
    EXPECT_ANSWER("merge:key=i8,val=u16,n=7,first=3", strict, ((int8_t[]){-1, 2, 2}),
                  ((int8_t[]){-5, -1, 2, 9}), "| -5 -1 -1 2 2 2 9 | 3 0 4 1 2 5 6");
    EXPECT_ANSWER("merge:key=i8,val=u16,n=7,first=3,order=desc", strict, ((int8_t[]){2, 2, -1}),
                  ((int8_t[]){9, 2, -1, -5}), "| 9 2 2 2 -1 -1 -5 | 3 0 1 4 2 5 6");
}

Test(merge, the_zeros_tie_unless_the_order_is_total) {
    static const float keys[] = {-0.0F, 0.0F, NAN};
    EXPECT_ANSWER("merge:key=f32,n=5", strict, keys, keys, "| -0 0 -0 0 nan(0x7fc00000)");
    EXPECT_ANSWER("merge:key=f32,n=5", (pc_contract){.float_order = PC_TOTAL_ORDER}, keys, keys,
                  "| -0 -0 0 0 nan(0x7fc00000)");
}

Test(merge, first_says_how_many_keys_the_first_input_has) {
    static const struct {
        const char *name;
        uint64_t first_n;
    } rows[] = {
        {"merge:n=9", 4},           {"merge:n=9,first=none", 0},        {"merge:n=9,first=one", 1},
        {"merge:n=9,first=all", 9}, {"merge:n=9,first=all-but-one", 8}, {"merge:n=9,first=all-but-3", 6},
        {"merge:n=9,first=7", 7},   {"merge:n=9,first=70", 9},          {"merge:n=0,first=all-but-one", 0},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        cr_expect(solve(rows[i].name, strict)->answer.first_n == rows[i].first_n, "%s", rows[i].name);
    }
}

/* The most outputs in a row that come from one input, and whether the first output is the first input's. */
static uint64_t longest_stretch(const char *name, bool *first_leads) {
    const pc_call *call = &solve(name, strict)->answer;
    const uint32_t *positions = call->values_out;
    uint64_t longest = 1;
    for (uint64_t i = 1, length = 1; i < call->n; i++) {
        length = (positions[i] < call->first_n) == (positions[i - 1] < call->first_n) ? length + 1 : 1;
        longest = length > longest ? length : longest;
    }
    *first_leads = positions[0] == 0;
    return longest;
}

Test(merge, the_inputs_interleave_as_the_case_says) {
    bool leads = false;
    cr_expect(longest_stretch("merge:val=u32,n=8192,interleave=alternating", &leads) == 1);
    const uint64_t random = longest_stretch("merge:val=u32,n=8192", &leads);
    cr_expect(random > 4 && random < 64);
    const uint64_t uneven = longest_stretch("merge:val=u32,n=8192,interleave=stretches,seed=1", &leads);
    cr_expect(uneven >= 256 && uneven < 4096);
    cr_expect(longest_stretch("merge:val=u32,n=8192,first=100,interleave=before", &leads) == 8092 && leads);
    cr_expect(longest_stretch("merge:val=u32,n=8192,first=100,interleave=after", &leads) == 8092 && !leads);
}
