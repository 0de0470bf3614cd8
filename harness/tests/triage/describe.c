/* Faults planted in made-up results, and the words that must come out. */
#include "tests/triage/made_up.h"
#include "triage/analysis/findings.h"

#include <inttypes.h>
#include <stdlib.h>

TestSuite(describe, .init = enter_scratch, .fini = leave_scratch);

typedef struct sample {
    uint64_t n;
    const char *key;
    bool descending;
    bool narrow;
    uint32_t shift;
    long luck;
} sample;

static bool near_the_limit(sample s) {
    return s.narrow && s.n >= (UINT64_C(1) << 31) - 4096;
}

static bool one_past_a_tile(sample s) {
    return s.n % 256 == 1;
}

static bool one_short_of_an_odd_tile(sample s) {
    return s.n % 384 == 383;
}

static bool partial_tile(sample s) {
    return s.n % 64 != 0;
}

static bool partial_odd_tile(sample s) {
    return s.n % 384 != 0;
}

static bool thin_last_tile(sample s) {
    return s.n % 128 >= 1 && s.n % 128 <= 32;
}

static bool large(sample s) {
    return s.n > 65536;
}

static bool middling(sample s) {
    return s.n > 256 && s.n <= 1024;
}

static bool empty(sample s) {
    return s.n == 0;
}

static bool descending_floats(sample s) {
    return s.key[0] == 'f' && s.descending;
}

static bool defaults(sample s) {
    return strcmp(s.key, "u32") == 0 && !s.descending;
}

static bool unaligned(sample s) {
    return s.shift != 0 && s.n % 2 == 1;
}

static bool two_faults(sample s) {
    return descending_floats(s) || large(s);
}

static bool large_race(sample s) {
    return large(s) && s.luck % 3 == 0;
}

static bool anywhere(sample s) {
    return s.luck % 20 == 0;
}

static bool always(sample s) {
    return s.luck >= 0;
}

/* Every small n, the edges of tiles, and the last tiles under 2^31. */
static uint64_t size_at(uint64_t i) {
    return i < 1200 ? i : i < 2700 ? (i / 3 - 390) * 256 + i % 3 - 1 : (UINT64_C(1) << 31) - 64 * (i - 2699);
}

/* The description of the one group, checked against counts that are kept here. */
static void expect_description(bool (*fails)(sample s), const char *expected, bool clean) {
    static const char *const keys[] = {"u32", "u8", "i16", "i64", "f32", "f64"};
    unsigned short state[3] = {1, 2, 3};
    size_t counts[2] = {0};
    begin_run("out", "");
    for (uint64_t i = 0; i < 9000; i++) {
        sample s = {.n = size_at(i / 3), .key = keys[nrand48(state) % 6]};
        s.descending = erand48(state) < 0.5;
        s.narrow = erand48(state) < 0.5;
        s.shift = (uint32_t)(nrand48(state) % 5);
        s.luck = nrand48(state);
        char *name =
            pc_format("sort:n=%" PRIu64 "%s%s%s,seed=%" PRIu64 "%s,shift=%" PRIu32, s.n,
                      s.key != keys[0] ? ",key=" : "", s.key != keys[0] ? s.key : "",
                      s.descending ? ",order=desc" : "", i % 3, s.narrow ? ",count=i32" : "", s.shift);
        add_result("acme/sort", 0, fails(s) ? FAILS : PASSES, name);
        counts[fails(s)]++;
        free(name);
    }
    end_run();
    pc_findings findings;
    cr_assert(pc_findings_read(&findings, "out", NULL) && findings.groups.count == 1);
    const pc_description *found = &findings.groups.items[0].description;
    EXPECT_TEXT(found->text, expected);
    cr_expect(found->cases == counts[1] && found->passing_within + found->passing_without == counts[0]);
    cr_expect((found->passing_within == 0) == clean, "%s: %zu pass", expected, found->passing_within);
    pc_findings_free(&findings);
}

Test(describe, conditions_on_n) {
    expect_description(near_the_limit, "count=i32, n within 4,096 of 2^31", true);
    expect_description(one_past_a_tile, "n = 256k + 1", true);
    expect_description(one_short_of_an_odd_tile, "n = 384k - 1", true);
    expect_description(partial_tile, "n not a multiple of 64", true);
    expect_description(partial_odd_tile, "n not a multiple of 384", true);
    expect_description(thin_last_tile, "n mod 128 from 1 to 32", true);
    expect_description(large, "n above 65,536", true);
    expect_description(middling, "n above 256, n up to 1,024", true);
    expect_description(empty, "n = 0", true);
}

Test(describe, conditions_on_parameters) {
    expect_description(descending_floats, "key=f32 or f64, order=desc", true);
    expect_description(defaults, "key=u32, order=asc", true);
    expect_description(unaligned, "shift other than 0, n odd", true);
    expect_description(always, "every case", true);
}

Test(describe, two_faults_in_one_group_are_told_apart) {
    expect_description(two_faults, "key=f32 or f64, order=desc; or n above 65,536", true);
}

Test(describe, chance_is_not_taken_for_a_condition) {
    expect_description(large_race, "n above 65,536", false);
    expect_description(anywhere, "no pattern found", false);
}

Test(describe, thin_evidence_is_called_so) {
    begin_run("out", "");
    add_result("a/few", 0, FAILS, "sort:n=9,order=desc");
    add_result("a/few", 0, PASSES, "sort:n=9");
    add_scans("a/gap", 0, PASSES, 1, 100);
    add_scans("a/gap", 0, FAILS, 5000, 5100);
    add_scans("a/twice", 0, FAILS, 1, 3);
    add_scans("a/twice", 0, "'status': 'crash', 'check': 'error'", 4, 5);
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(),
                    "(1 fail): order=desc\n      1 such case fails and none passes; 1 other passes; "
                    "with so few cases, this may be chance\n");
    EXPECT_CONTAINS(printed(), "n above 4,096\n      101 such cases fail and none passes; 100 others pass; "
                               "the edge lies between n = 100 and 5,000\n");
    EXPECT_CONTAINS(printed(), "a/twice, error (2 crash): every case that does not fail in another way\n");
}

Test(describe, the_limit_of_a_count_is_likelier_than_a_parameter) {
    begin_run("out", "");
    add_result("a/sort", 0, FAILS, "sort:key=u8,n=4294968296,input=few-distinct");
    add_result("a/sort", 0, PASSES, "sort:key=u8,n=4294967295");
    add_result("a/unique", 0, FAILS, "unique:key=u8,n=2147487745");
    add_result("a/unique", 0, PASSES, "unique:n=2147483647");
    add_result("a/near", 0, FAILS, "sort:n=4294967000");
    add_result("a/near", 0, FAILS, "sort:n=4294967295");
    add_result("a/near", 0, PASSES, "sort:n=2147483647");
    add_result("a/other", 0, FAILS, "sort:n=4294968296,order=desc");
    add_result("a/other", 0, PASSES, "sort:n=4294968296");
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(), "a/sort, reference (1 fail): n above 2^32\n");
    EXPECT_CONTAINS(printed(), "a/unique, reference (1 fail): n above 2^31\n");
    EXPECT_CONTAINS(printed(), "a/near, reference (2 fail): n within 512 of 2^32\n");
    EXPECT_CONTAINS(printed(), "a/other, reference (1 fail): order=desc\n");
}

Test(describe, names_that_this_build_cannot_parse_are_described_too) {
    begin_run("out", "");
    for (uint32_t n = 0; n < 200; n++) {
        char *names[] = {pc_format("merge:n=%u,ways=%u", n, n % 7),
                         pc_format("sort:n=%u,input=@gone-%u.npy", n, n % 3),
                         pc_format("scan:n=%u%s", n, n % 7 == 0 ? "" : ",novel=yes")};
        add_result("a/merge", 0, n % 7 == 2 || n % 7 == 3 ? FAILS : PASSES, names[0]);
        add_result("a/file", 0, n % 3 == 0 ? FAILS : PASSES, names[1]);
        add_result("a/novel", 0, n % 7 == 0 ? PASSES : FAILS, names[2]);
        for (size_t i = 0; i < PC_COUNT(names); i++) {
            free(names[i]);
        }
    }
    add_result("a/merge", 0, PASSES, "");
    add_result("a/merge", 0, PASSES, "::,=,n=x,n");
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(), "): ways=2 or 3\n");
    EXPECT_CONTAINS(printed(), "): input=@gone-0.npy\n");
    EXPECT_CONTAINS(printed(), "): novel=yes\n");
}
