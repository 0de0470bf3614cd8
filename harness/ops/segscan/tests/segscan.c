#include "tests/ops/op_test.h"

/* Copies out the items from `first` on that lie whole strides apart, in the order of the scan. A plain scan
 * of them, which has a definition of its own, must give their outputs. */
static void check_line(const sample *self, uint64_t first, pc_span segment) {
    const pc_call *call = &self->answer;
    uint64_t places[MOST_REFERENCE_N] = {0};
    static uint64_t items[MOST_REFERENCE_N * 97]; /* room for the widest struct */
    static uint64_t scanned[MOST_REFERENCE_N * 97];
    pc_call plain = *call;
    plain.op = PC_SCAN;
    plain.reverse = false;
    plain.items_in = items;
    plain.items_out = scanned;
    plain.n = 0;
    for (uint64_t i = first; i >= segment.begin && i < segment.end;
         i = call->reverse ? i - call->stride : i + call->stride) {
        pc_put(items, call->item, plain.n, pc_get(call->items_in, call->item, i));
        places[plain.n++] = i;
    }
    pc_op_of(parse_case("scan:n=1").grammar)->reference(&plain, &self->contract);
    for (uint64_t j = 0; j < plain.n; j++) {
        HOLDS(self, pc_get(call->items_out, call->item_out, places[j]) == pc_get(scanned, call->item_out, j));
    }
}

static void check_segscan(sample *self) {
    const pc_call *call = &self->answer;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const pc_span span = {(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]};
        for (uint64_t j = 0; j < call->stride && j < span.end - span.begin; j++) {
            check_line(self, call->reverse ? span.end - 1 - j : span.begin + j, span);
        }
    }
}

DEFINITION(segscan, PC_SEGSCAN, check_segscan)

static const uint32_t rising[] = {1, 2, 3, 4, 5, 6, 7};

Test(segscan, each_segment_starts_from_the_init) {
    EXPECT_ANSWER("segscan:n=7,segments=3+0+4", strict, rising, NULL, "| 1 3 6 4 9 15 22");
    EXPECT_ANSWER("segscan:n=7,segments=3+0+4,kind=exclusive,init=10", strict, rising, NULL,
                  "| 10 11 13 10 14 19 25");
    EXPECT_ANSWER("segscan:n=7,segments=3+0+4,direction=reverse,kind=exclusive", strict, rising, NULL,
                  "| 5 3 0 18 13 7 0");
}

Test(segscan, a_stride_scans_columns) {
    EXPECT_ANSWER("segscan:n=6,segments=one,stride=2", strict, rising, NULL, "| 1 2 4 6 9 12");
    EXPECT_ANSWER("segscan:n=7,segments=one,stride=3,direction=reverse", strict, rising, NULL,
                  "| 12 7 9 11 5 6 7");
    EXPECT_ANSWER("segscan:n=4,segments=rows-2,stride=2,init=10", strict, rising, NULL, "| 11 12 13 14");
}

Test(segscan, in_reverse_the_later_map_is_applied_first) {
    /* 5x + 2, then 3x + 1, is 15x + 7. */
    static const uint16_t maps[] = {3 * 256 + 1, 5 * 256 + 2};
    EXPECT_ANSWER("segscan:type=u16,n=2,segments=one,with=affine,direction=reverse", strict, maps, NULL,
                  "| 3847 1282");
}

/* bf16 has the least room: whole numbers up to 256. */
Test(segscan, any_stretch_of_a_strided_line_sums_exactly) {
    const solved_case *solved = solve("segscan:type=bf16,n=200000,segments=one,stride=3", strict);
    cr_expect(!pc_is_validated(&solved->shape, &solved->answer, &strict));
    long double sums[3] = {0};
    uint64_t zeros = 0;
    for (uint64_t i = 0; i < solved->answer.n; i++) {
        sums[i % 3] += number_at(solved->answer.items_in, PC_BF16, i);
        zeros += sums[i % 3] == 0;
        cr_assert(sums[i % 3] >= 0 && sums[i % 3] <= 3);
    }
    cr_expect(zeros < solved->answer.n / 2);
}

Test(segscan, a_users_floats_are_compared_exactly_only_if_each_line_adds_exactly) {
    /* Neighbours cancel, but the items of the second line pile up beyond 2^24. */
    solved_case *solved = solve("segscan:type=f32,n=3000,segments=one,stride=3", strict);
    float *items = (float *)solved->answer.items_in;
    for (uint64_t i = 0; i < solved->answer.n; i++) {
        items[i] = i % 3 == 0 ? 0.0F : i % 3 == 1 ? 65537.0F : -65537.0F;
    }
    solved->shape.from_file = true;
    cr_expect(pc_is_validated(&solved->shape, &solved->answer, &strict));
    solved->shape.call.stride = solved->answer.stride = 1;
    cr_expect(!pc_is_validated(&solved->shape, &solved->answer, &strict));
}
