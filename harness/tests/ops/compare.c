#include "ops/common/compare.h"

#include "ops/common/arithmetic.h"
#include "tests/support.h"

static const solved_case *solved;
static pc_call outputs;

/* Sets `outputs` to a copy of the case's answer. */
static void prepare(const char *name, pc_contract contract) {
    if (solved != NULL) {
        pc_free_outputs(&solved->shape, &outputs);
    }
    solved = solve(name, contract);
    pc_make_answer(&solved->shape, &solved->answer, &contract, &outputs);
}

static const char *verdict(pc_contract contract) {
    static pc_differences difference;
    return pc_compare(&solved->shape, &contract, &solved->answer, &outputs, &difference)
               ? "same"
               : difference.items[0].text;
}

static void swap(void *array, size_t i, size_t j) {
    uint32_t *items = array;
    const uint32_t kept = items[i];
    items[i] = items[j];
    items[j] = kept;
}

static const pc_contract strict = {0};
static const pc_contract unstable = {.unstable = true};

Test(compare, a_failure_shows_the_items_around_it) {
    prepare("sort:val=u32,n=5,input=all-zero", strict);
    EXPECT_TEXT(verdict(strict), "same");
    swap(outputs.values_out, 2, 4);
    EXPECT_TEXT(verdict(strict), "not stable: 2 of 5 items differ, first at 2\n"
                                 "  index   expected        got\n"
                                 "  1       0 (#1)          0 (#1)\n"
                                 "> 2       0 (#2)          0 (#4)\n"
                                 "  3       0 (#3)          0 (#3)");
    EXPECT_TEXT(verdict(unstable), "same");
}

Test(compare, it_names_the_property_that_broke) {
    prepare("sort:val=u32,n=50,input=few-distinct", strict);
    swap(outputs.values_out, 0, 49);
    EXPECT_CONTAINS(verdict(unstable), "values not paired with their keys");
    swap(outputs.keys_out, 0, 49);
    EXPECT_CONTAINS(verdict(unstable), "not in order");
    ((uint32_t *)outputs.keys_out)[0] = ((uint32_t *)outputs.keys_out)[1];
    EXPECT_CONTAINS(verdict(unstable), "items lost or invented");

    prepare("select:n=50", strict);
    outputs.count_out[0]++;
    EXPECT_CONTAINS(verdict(strict), "wrong count: expected");
    prepare("rle:n=50", strict);
    outputs.lengths_out[3]++;
    EXPECT_CONTAINS(verdict(strict), "wrong result: 1 of");
    EXPECT_CONTAINS(verdict(strict), "items of lengths_out differ, first at 3");
}

Test(compare, freedom_ends_where_the_contract_ends) {
    prepare("sort:val=u32,n=4,input=all-zero", strict);
    ((uint32_t *)outputs.values_out)[0] = 1;
    cr_expect(strcmp(verdict(unstable), "same") != 0);

    prepare("segsort:val=u32,n=4,input=all-zero,segments=rows-2", strict);
    swap(outputs.values_out, 0, 1);
    EXPECT_TEXT(verdict(unstable), "same");
    swap(outputs.values_out, 1, 2);
    cr_expect(strcmp(verdict(unstable), "same") != 0);

    const pc_contract any_order = {.partition_order = PC_ANY_ORDER};
    prepare("partition:n=6,keep=alternating", strict);
    swap(outputs.items_out, 0, 2);
    swap(outputs.items_out, 3, 5);
    EXPECT_TEXT(verdict(any_order), "same");
    EXPECT_CONTAINS(verdict(strict), "not in order");
    swap(outputs.items_out, 2, 3);
    EXPECT_CONTAINS(verdict(any_order), "not in order");
}

Test(compare, an_argsort_is_judged_by_its_indices) {
    const pc_contract indices = {.indices_only = true, .unstable = true};
    prepare("segsort:val=index32,n=40,input=few-distinct,segments=one", strict);
    memset(outputs.keys_out, 1, 40 * sizeof(uint32_t));
    swap(outputs.values_out, 0, 1);
    EXPECT_TEXT(verdict(indices), "same");
    swap(outputs.values_out, 0, 39);
    EXPECT_CONTAINS(verdict(indices), "not in order");
}

Test(compare, computed_zeros_match_by_class_and_moved_ones_by_bits) {
    prepare("scan:type=f32,n=3,input=all-zero", strict);
    ((float *)outputs.items_out)[1] = -0.0F;
    EXPECT_TEXT(verdict(strict), "same");
    prepare("gather:type=f32,n=3,input=all-zero", strict);
    ((float *)outputs.items_out)[1] = -0.0F;
    EXPECT_CONTAINS(verdict(strict), "items lost or invented");
}

Test(compare, a_flipped_bit_in_any_defined_item_of_any_op_is_found) {
    static const char *const names[] = {
        "sort:key=u128,val=u16,n=20,bits=3-5",
        "segsort:val=u64,n=90,segments=gaps",
        "scan:type=i8,out=i64,n=20",
        "keyscan:type=f16,n=20",
        "select:n=20",
        "partition:n=20,ways=3",
        "unique:val=u32,n=20",
        "rle:n=20,kind=nontrivial",
        "heads:n=20",
        "segreduce:n=20,segments=3+0,with=argmin",
        "gather:n=20",
        "relabel:n=20",
        "topk:val=index32,n=90,segments=shuffled",
    };
    for (size_t c = 0; c < PC_COUNT(names); c++) {
        prepare(names[c], strict);
        const pc_shape *shape = &solved->shape;
        const uint64_t digest = pc_output_digest(shape, &strict, &solved->answer, &outputs);
        for (const pc_array *array = shape->arrays + shape->input_count;
             array < shape->arrays + shape->array_count; array++) {
            for (uint64_t s = 0; s < pc_span_count(shape, array); s++) {
                const pc_span span = pc_defined_span(shape, array, &solved->answer, s);
                for (uint64_t i = span.begin; i < span.end; i++) {
                    void *items = pc_array_in(&outputs, array);
                    const pc_bits item = pc_get(items, array->type, i);
                    pc_put(items, array->type, i, item ^ (pc_top_bit(pc_encoding_of(array->type)) >> 2));
                    cr_assert(strcmp(verdict(unstable), "same") != 0, "%s", names[c]);
                    cr_assert(pc_output_digest(shape, &strict, &solved->answer, &outputs) != digest, "%s",
                              names[c]);
                    pc_put(items, array->type, i, item);
                }
            }
        }
    }
}

Test(compare, where_the_order_is_free_only_the_item_that_does_not_belong_is_wrong) {
    static pc_differences differences;
    const pc_contract unordered = {.unordered = true};
    solved = solve("select:type=u8,n=4,input=sorted,keep=all", unordered);
    pc_call reordered = solved->answer;
    reordered.items_out = (uint8_t[]){3, 2, 9, 0};
    cr_assert(!pc_compare(&solved->shape, &unordered, &solved->answer, &reordered, &differences));
    EXPECT_TEXT(differences.items[0].text, "items lost or invented: 1 of 4 items differ, first at 2\n"
                                           "the order is free there, but 9 is too many, and 1 is missing");
}
