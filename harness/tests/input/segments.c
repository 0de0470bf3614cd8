#include "base/text.h"
#include "tests/support.h"

static const char *lengths_of(const char *name) {
    static char text[512];
    const pc_call *call = &solve(name, (pc_contract){0})->answer;
    text[0] = '\0';
    for (uint64_t s = 0; s < call->segment_count; s++) {
        pc_append(text, sizeof text, "%d ", (int)(call->ends_in[s] - call->begins_in[s]));
    }
    return text;
}

Test(segments, lengths_repeat_until_n_is_used_up) {
    EXPECT_TEXT(lengths_of("segsort:n=9030,segments=ragged"),
                "0 19 32 123 256 311 2111 2816 44 3297 0 19 2 ");
    EXPECT_TEXT(lengths_of("segsort:n=25000,segments=shrinking"), "8192 8189 8186 433 ");
    EXPECT_TEXT(lengths_of("segsort:n=10,segments=rows-4"), "4 4 2 ");
    EXPECT_TEXT(lengths_of("segsort:n=6,segments=3+0"), "3 0 3 0 ");
    EXPECT_TEXT(lengths_of("segsort:n=3,segments=singletons"), "1 1 1 ");
    EXPECT_TEXT(lengths_of("segsort:n=77,segments=one"), "77 ");
    EXPECT_TEXT(lengths_of("segsort:n=0,segments=one"), "");
    EXPECT_TEXT(lengths_of("segsort:n=0,segments=ragged"), "0 ");
}

Test(segments, only_whole_rows_have_a_row_length) {
    cr_expect(solve("segsort:n=12,segments=rows-4", (pc_contract){0})->answer.row_length == 4);
    cr_expect(solve("segsort:n=12,segments=one", (pc_contract){0})->answer.row_length == 12);
    cr_expect(solve("segsort:n=13,segments=rows-4", (pc_contract){0})->answer.row_length == 0);
    cr_expect(solve("segsort:n=12,segments=4+0", (pc_contract){0})->answer.row_length == 0);
}

static void check_layout(const char *layout, uint32_t n) {
    char name[64] = "";
    pc_append(name, sizeof name, "segsort:key=u8,val=index32,n=%u,segments=%s", n, layout);
    const pc_call *call = &solve(name, (pc_contract){0})->answer;
    bool *covered = pc_allocate(n, sizeof *covered);
    int64_t total = 0;
    int64_t longest = 0;
    bool contiguous = true;
    bool sound = true;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const int64_t length = call->ends_in[s] - call->begins_in[s];
        cr_assert(length >= 0 && call->ends_in[s] <= n, "%s", name);
        contiguous &= call->begins_in[s] == total;
        total += length;
        longest = length > longest ? length : longest;
        for (int64_t i = call->begins_in[s]; i < call->ends_in[s]; i++) {
            sound &= !covered[i] && ((const uint32_t *)call->values_in)[i] == i - call->begins_in[s];
            covered[i] = true;
        }
        sound &= call->ends_in[s] == n || strcmp(layout, length % 2 == 0 ? "odd" : "even") != 0;
    }
    free(covered);
    cr_expect(sound && call->longest_segment == (uint64_t)longest, "%s", name);
    cr_expect(n == 0 || (total == n) == (strcmp(layout, "gaps") != 0), "%s", name);
    cr_expect(n < 1000 || call->contiguous == contiguous, "%s", name);
}

Test(segments, every_layout_is_what_the_call_says) {
    for (const pc_choice *layout = pc_segments_choices; layout->form == PC_WORD; layout++) {
        static const uint32_t sizes[] = {0, 1, 2, 1000, 200000};
        for (size_t i = 0; i < PC_COUNT(sizes); i++) {
            check_layout(layout->name, sizes[i]);
        }
    }
}

Test(segments, the_shuffle_does_not_overflow_at_the_largest_counts) {
    for (uint64_t count = 1; count < UINT64_C(1) << 47; count = 3 * count + 1) {
        cr_expect(pc_permute(count / 2, count) ==
                  (uint64_t)((pc_bits)(count / 2 + 1) * UINT64_C(1000000000000000003) % count));
        cr_expect(pc_permute(count - 1, count) == 0);
    }
}
