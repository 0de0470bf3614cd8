/* An op's `validate` hook, tried on a scan whose sums may each be one too high. */
#include "ops/common/compare.h"
#include "tests/support.h"

static void correct_sums(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    (void)contract;
    uint32_t sum = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        sum += ((const uint32_t *)call->items_in)[i];
        if (((const uint32_t *)call->items_out)[i] - sum > 1) {
            ((uint32_t *)validation->corrected.items_out)[i] = sum;
            pc_set_error(&validation->why, "too far out");
        }
    }
}

static void accept_anything(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    (void)call;
    (void)contract;
    (void)validation;
}

static const pc_contract strict = {0};
static pc_differences found;

Test(validate, decides_in_place_of_the_comparison) {
    solved_case *solved = solve("scan:n=9", strict);
    pc_shape shape = solved->shape;
    pc_op op = *shape.op;
    op.validate = correct_sums;
    op.needs_validation = NULL;
    shape.op = &op;
    pc_call outputs;
    pc_make_answer(&shape, &solved->answer, &strict, &outputs);
    /* A subject's outputs come without inputs. */
    outputs.items_in = NULL;

    ((uint32_t *)outputs.items_out)[4]++;
    cr_expect(!pc_compare(&solved->shape, &strict, &solved->answer, &outputs, &found));
    cr_expect(pc_compare(&shape, &strict, &solved->answer, &outputs, &found));

    ((uint32_t *)outputs.items_out)[4]++;
    cr_assert(!pc_compare(&shape, &strict, &solved->answer, &outputs, &found));
    EXPECT_CONTAINS(found.items[0].text, "wrong result: 1 of 9 items differ, first at 4");
    EXPECT_CONTAINS(found.items[0].text, "\ntoo far out");
    cr_expect(found.items[0].wrong.count == 1 && found.items[0].wrong.damage == PC_CHANGED);
    pc_free_outputs(&shape, &outputs);
}

Test(validate, cannot_excuse_a_wrong_count) {
    solved_case *solved = solve("select:n=9", strict);
    pc_shape shape = solved->shape;
    pc_op op = *shape.op;
    op.validate = accept_anything;
    shape.op = &op;
    pc_call outputs;
    pc_make_answer(&shape, &solved->answer, &strict, &outputs);
    outputs.count_out[0]++;
    cr_assert(!pc_compare(&shape, &strict, &solved->answer, &outputs, &found));
    EXPECT_CONTAINS(found.items[0].text, "wrong count");
    pc_free_outputs(&shape, &outputs);
}
