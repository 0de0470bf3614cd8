/* Made-up results in which few cases or few sizes fail, and the words that must come out. */
#include "tests/triage/made_up.h"

#include <inttypes.h>
#include <stdlib.h>

TestSuite(outline, .init = enter_scratch, .fini = leave_scratch);

static const uint64_t limit = UINT64_C(1) << 31;

static void add_select(const char *subject, bool fails, uint64_t n, const char *parameters) {
    char *name = pc_format("select:n=%" PRIu64 "%s", n, parameters);
    add_result(subject, 0, fails ? FAILS : PASSES, name);
    free(name);
}

/* Ordinary cases that pass, and 64 sizes 127 apart under 2^31, with a bit in `failing` for each that fails.
 */
static void add_sweep(const char *subject, uint64_t ordinary, uint64_t failing) {
    for (uint64_t i = 0; i < ordinary; i++) {
        add_select(subject, false, 1000 + 77 * i, "");
    }
    for (uint64_t i = 0; i < 64; i++) {
        add_select(subject, (failing >> i & 1) != 0, limit - 64 - 127 * i, ",keep=all,count=i32");
    }
}

static void expect_report(void) {
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
}

Test(outline, a_few_failures_under_a_limit_are_told_by_what_they_share) {
    begin_run("out", "");
    add_sweep("a/two", 20, 0x3 << 14);
    add_sweep("a/three", 20, 0x7U << 29);
    add_sweep("a/apart", 20, 0x3 << 14 | 1);
    add_sweep("a/one", 20, 1 << 7);
    add_sweep("a/among-many", 3000, 0x7U << 29);
    expect_report();
    EXPECT_CONTAINS(
        printed(),
        "a/two, reference (2 fail): keep=all, count=i32, n within 2,048 of 2^31\n"
        "      2 such cases fail and 14 pass; 68 others pass; with so few cases, this may be chance\n");
    EXPECT_CONTAINS(printed(), "a/three, reference (3 fail): keep=all, count=i32, n within 4,096 of 2^31\n"
                               "      3 such cases fail and 29 pass; 52 others pass;");
    EXPECT_CONTAINS(printed(), "a/apart, reference (3 fail): keep=all, count=i32, n within 2,048 of 2^31\n"
                               "      3 such cases fail and 13 pass; 68 others pass;");
    EXPECT_CONTAINS(printed(), "a/one, reference (1 fail): keep=all, count=i32, n within 1,024 of 2^31\n"
                               "      1 such case fails and 7 pass; 76 others pass;");
    EXPECT_CONTAINS(
        printed(),
        "a/among-many, reference (3 fail): keep=all, count=i32, n within 4,096 of 2^31\n"
        "      3 such cases fail and 29 pass; 3,032 others pass; part of what they share may be chance\n");
}

Test(outline, it_must_rule_out_most_passes) {
    begin_run("out", "");
    for (uint64_t n = 1; n <= 60; n++) {
        add_select("a/shared", n == 5 || n == 56, n, n % 3 == 2 ? ",keep=all" : "");
        add_select("a/common", n == 5 || n == 56, n, n % 3 != 0 ? ",keep=all" : "");
        add_select("a/band", n == 20 || n == 23 || n == 30, n, "");
    }
    expect_report();
    EXPECT_CONTAINS(
        printed(),
        "a/shared, reference (2 fail): keep=all\n      2 such cases fail and 18 pass; 40 others pass;");
    EXPECT_CONTAINS(printed(), "a/common, reference (2 fail): no pattern found\n");
    EXPECT_CONTAINS(
        printed(),
        "a/band, reference (3 fail): n from 20 to 30\n      3 such cases fail and 8 pass; 49 others pass;");
}

/* Eight cases at each of a suite's few sizes. `failing` ends with 0. */
static void add_sizes(const char *subject, const uint64_t *failing) {
    static const uint64_t sizes[] = {1,    2,    3,    31,   32,   33,    100,  255,  256,
                                     257,  500,  512,  513,  800,  1000,  1023, 1025, 2000,
                                     2048, 3000, 4096, 4097, 5000, 10000, 65536};
    for (size_t i = 0; i < 8 * PC_COUNT(sizes); i++) {
        bool fails = false;
        for (const uint64_t *n = failing; *n != 0; n++) {
            fails |= *n == sizes[i / 8];
        }
        char *seed = pc_format(",seed=%zu", i % 8);
        add_select(subject, fails, sizes[i / 8], seed);
        free(seed);
    }
}

Test(outline, few_sizes_are_a_range_unless_they_stand_alone_or_fit_a_tile) {
    begin_run("out", "");
    add_sizes("a/band", (const uint64_t[]){1000, 1023, 1025, 0});
    add_sizes("a/alone", (const uint64_t[]){100, 5000, 0});
    add_sizes("a/tile", (const uint64_t[]){1, 257, 513, 1025, 4097, 0});
    add_sizes("a/odd", (const uint64_t[]){1, 3, 31, 33, 255, 257, 513, 1023, 1025, 4097, 0});
    add_sizes("a/no-tile", (const uint64_t[]){1000, 3000, 0});
    expect_report();
    EXPECT_CONTAINS(
        printed(),
        "a/band, reference (24 fail): n from 1,000 to 1,025\n      24 such cases fail and none passes; "
        "176 others pass; cases otherwise alike pass at n = 800 and 2,000\n");
    EXPECT_CONTAINS(printed(), "a/alone, reference (16 fail): n = 100 or 5000\n");
    EXPECT_CONTAINS(printed(), "a/tile, reference (40 fail): n = 256k + 1\n");
    EXPECT_CONTAINS(printed(), "a/odd, reference (80 fail): n odd\n");
    EXPECT_CONTAINS(printed(), "a/no-tile, reference (16 fail): n = 1000 or 3000\n");
}
