#include "case/suite.h"
#include "ops/op.h"
#include "tests/support.h"

TestSuite(suite_limits, .init = enter_scratch, .fini = leave_scratch);

/* Loads a suite that has the group on each of so many lines, from the third on. Gives the error, or "". */
static const char *load(const char *group, uint32_t times) {
    static pc_error error;
    FILE *file = fopen("suite.yaml", "w");
    fputs("version: 1\ngroups:\n", file);
    for (uint32_t i = 0; i < times; i++) {
        fprintf(file, "- %s\n", group);
    }
    fclose(file);
    pc_suite suite = {0};
    const bool ok = pc_suite_load(&suite, "suite.yaml", pc_grammars, &error);
    pc_suite_free(&suite);
    return ok ? "" : error.text;
}

Test(suite_limits, a_suite_past_one_is_refused_at_the_group_that_passes_it) {
    static const struct {
        const char *group;
        uint32_t times;
        const char *place, *message;
    } rows[] = {
        {"{op: sort, product: {n: 1, seed: 0..2^64-1}}", 1, ":3:36:", "more than 1000000 values"},
        {"{op: sort, product: {n: [1..10^6, 0]}}", 1, ":3:37:", "more than 1000000 values"},
        {"{op: sort, product: {n: [0, 1..10^6]}}", 1, ":3:31:", "more than 1000000 values"},
        {"{op: sort, product: {n: {multiply: [1..1001, 1..1000]}}}", 1, ":3:48:", "more than 1000000 values"},
        {"{op: sort, product: {n: 1, seed: 0..2^70/2^69}}", 1, ":3:36:", "does not fit in 64 bits"},
        {"{op: sort, product: {n: {multiply: [2^63, 2^63]}}}", 1, ":3:45:", "does not fit in 64 bits"},
        {"{op: sort, product: {n: 1..20000, seed: 1..20000}}", 1, ":3:3:", "at most 100000000 cases"},
        {"{op: sort, product: {n: 1..2^19}, drawn: {key: every}, draws: 2^45}", 1,
         ":3:3:", "at most 100000000 cases"},
        {"{op: sort, product: {n: 1..10^6}}", 1000, ":103:3:", "at most 100000000 cases"},
        {"{op: sort, product: {n: 1..10^5}, pairwise: {seed: 1..40, shift: 1..40}}", 1,
         ":3:3:", "at most 100000000 cases"},
        {"{op: sort, drawn: {n: 1..10^6}}", 1000, ":103:3:", "at most 100000000 values"},
        {"{op: sort, pairwise: {n: 1..2001}}", 1, ":3:24:", "at most 2000 values"},
        {"{op: sort, pairwise: {n: 1..1000, seed: 1..1000}}", 1000, ":13:24:", "at most 10000000 pairs"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        const char *error = load(rows[i].group, rows[i].times);
        EXPECT_CONTAINS(error, rows[i].place);
        EXPECT_CONTAINS(error, rows[i].message);
    }
}

Test(suite_limits, a_suite_may_reach_them) {
    EXPECT_TEXT(load("{op: sort, product: {n: 1..10^4, seed: 1..10^4}}", 1), "");
    EXPECT_TEXT(load("{op: sort, product: {n: 1..10^6}}", 1), "");
    EXPECT_TEXT(load("{op: sort, pairwise: {n: 1..2000}}", 1), "");
}
