/* The inputs of merge and search are in order, which their references take on trust. */
#include "base/text.h"
#include "ops/common/order.h"
#include "tests/ops/op_test.h"

static const char *withheld(const pc_shape *shape, const pc_call *inputs, pc_float_order floats) {
    return shape->op->withholds(shape, inputs, &(pc_contract){.float_order = floats});
}

static void check_order(sample *self) {
    HOLDS(self, self->shape.op->check_data(&self->answer, NULL));
    for (pc_float_order floats = PC_RADIX_ORDER; floats <= PC_NANS_LAST; floats++) {
        HOLDS(self, withheld(&self->shape, NULL, floats) != NULL ||
                        withheld(&self->shape, &self->answer, floats) == NULL);
    }
}

Test(sorted_inputs, are_in_order_for_each_subject_that_gets_them) {
    for_each_solved_of(PC_MERGE | PC_SEARCH, 2000, 300, check_order);
}

/* Neighbours, at sizes that no test can make whole. */
static void check_far_order(sample *self) {
    pc_case longer = self->named;
    longer.n.number = (UINT64_C(1) << (20 + below(self, 20))) + below(self, 1000);
    pc_shape shape;
    pc_shape_of(&longer, &shape);
    const pc_order order = pc_order_of(&shape.call, &strict);
    for (const pc_array *array = shape.arrays; array < shape.arrays + 2; array++) {
        const pc_source *source = &array->source;
        const bool in_order = !source->sorting.random_queries && source->pattern.kind != PC_FLOAT_SPECIALS;
        for (uint32_t turn = 0; in_order && array->length > 1 && turn < 20; turn++) {
            const uint64_t i = turn == 0 ? array->length - 2 : below(self, array->length - 1);
            HOLDS(self, pc_rank_of(&order, pc_source_item(source, &shape.segments, i)) <=
                            pc_rank_of(&order, pc_source_item(source, &shape.segments, i + 1)));
        }
    }
}

Test(sorted_inputs, are_in_order_at_any_size) {
    for_each_solved_of(PC_MERGE | PC_SEARCH, 500, 1, check_far_order);
}

Test(sorted_inputs, each_order_of_floats_has_inputs_with_nans) {
    /* The orders that take the input: radix, total, <, NaNs highest, NaNs last. */
    static const char *const pairs[][2] = {
        {"float-specials,seed=0", "R----"},
        {"float-specials,seed=1", "R-<HL"},
        {"float-specials,seed=2", "---HL"},
        {"float-specials,seed=2,order=desc", "---H-"},
        {"float-specials,seed=3,order=desc", "----L"},
        {"nans,seed=0", "RT-HL"},
        {"float-specials,seed=3", "---HL"},
        {"nans,seed=0,order=desc", "RT-H-"},
        {"nans,seed=1", "RT---"},
        {"extremes", "RT<HL"},
    };
    for (size_t i = 0; i < 2 * PC_COUNT(pairs); i++) {
        pc_name name = {""};
        pc_append(name.text, sizeof name.text, "%s:key=f32,n=300,input=%s", i % 2 == 0 ? "merge" : "search",
                  pairs[i / 2][0]);
        const solved_case *solved = solve(name.text, strict);
        char taken[] = "RT<HL";
        for (pc_float_order floats = PC_RADIX_ORDER; floats <= PC_NANS_LAST; floats++) {
            const bool by_pattern = withheld(&solved->shape, NULL, floats) != NULL;
            cr_expect(by_pattern == (withheld(&solved->shape, &solved->answer, floats) != NULL), "%s",
                      name.text);
            if (by_pattern) {
                taken[floats] = '-';
            }
        }
        EXPECT_TEXT(taken, pairs[i / 2][1]);
    }
}
