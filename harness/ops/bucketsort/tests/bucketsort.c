#include "ops/op.h"
#include "tests/ops/op_test.h"

static void check_bucketsort(sample *self) {
    const pc_call *call = &self->answer;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint64_t place = place_of(self, (pc_span){0, call->n}, i);
        HOLDS(self, pc_get(call->keys_out, call->key, place) == pc_get(call->keys_in, call->key, i));
    }
}

DEFINITION(bucketsort, PC_BUCKETSORT, check_bucketsort)

Test(bucketsort, nas_classes_must_give_their_published_ranks) {
    static const char *const names[] = {"bucketsort:input=nas-is,n=2^16,keybits=11",
                                        "bucketsort:input=nas-is,n=2^20"};
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        const solved_case *solved = solve(names[i], (pc_contract){0});
        const pc_shape *shape = &solved->shape;
        pc_error difference = {""};
        cr_expect(shape->op->agrees_with_published(shape, &solved->answer, &difference), "%s",
                  difference.text);
        /* As if a small key were lost and the others moved up. */
        uint32_t *keys = solved->answer.keys_out;
        memmove(keys, keys + 1, (shape->call.n - 1) * sizeof *keys);
        cr_expect(!shape->op->agrees_with_published(shape, &solved->answer, &difference));
        EXPECT_CONTAINS(difference.text, "NAS IS publishes rank");
    }
}

Test(bucketsort, patterns_are_made_at_the_width_of_keybits) {
    const solved_case *solved = solve("bucketsort:key=i64,n=500,input=extremes,keybits=5", (pc_contract){0});
    cr_expect(pc_get(solved->answer.keys_out, PC_I64, 0) == 0 &&
              pc_get(solved->answer.keys_out, PC_I64, 499) == 31);
}

Test(bucketsort, what_it_cannot_mean_is_refused) {
    static const char *const rows[][2] = {
        {"bucketsort:key=f32,n=1", "'f32'"},
        {"bucketsort:key=i16,n=1", "key=i16 needs keybits=15 or fewer"},
        {"bucketsort:n=1,launch=graph", "'graph'"},
        {"bucketsort:n=1,inplace=yes", "cannot work in place"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        pc_case named;
        pc_error error = {""};
        cr_expect(!pc_case_parse(pc_grammars, rows[i][0], &named, &error));
        EXPECT_CONTAINS(error.text, rows[i][1]);
    }
}
