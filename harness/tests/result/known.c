#include "result/known.h"

#include "result/issue.h"
#include "tests/support.h"

TestSuite(known, .init = enter_scratch, .fini = leave_scratch);

#define ENTRY(rest) "version: 1\nissues:\n  - {example: 'sort:key=u8,n=100', cause: It overflows., " rest "}"
#define USUAL "subject: acme/*, versions: 1.2..1.10, check: bounds, cases: {key: [u8, i8], n: 2^6..128}"

static const pc_setting usual = {
    .version = "1.9", .architecture = "sm_90", .driver = "580.1", .compiler = "nvcc 13.0"};

static pc_status apply(const char *file, pc_setting setting, const char *subject, const char *name,
                       const char *check) {
    pc_known known = {0};
    pc_error error;
    write_file("known.yaml", file);
    cr_assert(pc_known_load(&known, "known.yaml", &error), "%s", error.text);
    pc_result result = {.subject = subject,
                        .case_name = name,
                        .backend = "cuda",
                        .check = check,
                        .detail = "at x.h:3",
                        .status = check[0] != '\0' ? PC_FAILED : PC_PASS};
    free(pc_known_apply(&known, &setting, &result));
    pc_known_free(&known);
    return result.status;
}

Test(known, an_entry_covers_just_what_it_says) {
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:key=i8,n=128,order=desc", "bounds") == PC_KNOWN);
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:key=i8,n=129", "bounds") == PC_FAILED);
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:n=100", "bounds") == PC_FAILED);
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "segsort:key=u8,n=100", "bounds") == PC_FAILED);
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:key=u8,n=100", "reference") == PC_FAILED);
    cr_expect(apply(ENTRY(USUAL), usual, "other/radix", "sort:key=u8,n=100", "bounds") == PC_FAILED);
    pc_setting newer = usual;
    newer.version = "1.11";
    cr_expect(apply(ENTRY(USUAL), newer, "acme/radix", "sort:key=u8,n=100", "bounds") == PC_FAILED);
}

Test(known, the_platform_and_the_detail_narrow_it) {
    static const char *const narrowed[] = {ENTRY(USUAL ", backend: hip"), ENTRY(USUAL ", architecture: gfx*"),
                                           ENTRY(USUAL ", driver: 57*"), ENTRY(USUAL ", compiler: nvcc 12*"),
                                           ENTRY(USUAL ", detail: '*y.h*'")};
    for (size_t i = 0; i < PC_COUNT(narrowed); i++) {
        cr_expect(apply(narrowed[i], usual, "acme/radix", "sort:key=u8,n=100", "bounds") == PC_FAILED);
    }
    cr_expect(
        apply(ENTRY(USUAL
                    ", backend: cuda, architecture: sm_*, driver: 580*, compiler: nvcc*, detail: '*x.h*'"),
              usual, "acme/radix", "sort:key=u8,n=100", "bounds") == PC_KNOWN);
}

Test(known, only_its_own_example_can_show_it_fixed) {
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:key=u8,n=100", "") == PC_FIXED);
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:key=u8,n=101", "") == PC_PASS);
    cr_expect(apply(ENTRY(USUAL ", intermittent: true"), usual, "acme/radix", "sort:key=u8,n=100", "") ==
              PC_PASS);
}

Test(known, no_pattern_excuses_our_own_kernels) {
    cr_expect(apply(ENTRY("subject: '*', versions: '*', check: bounds, cases: {key: u8}"), usual,
                    "own/onesweep", "sort:key=u8,n=100", "bounds") == PC_FAILED);
}

Test(known, a_broken_entry_is_refused_with_the_place) {
    static const char *const pairs[][2] = {
        {ENTRY("subject: own/x, versions: 1, check: bounds, cases: {n: 100}"), "an own/ kernel cannot"},
        {ENTRY("subject: a/b, versions: '>=1', check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: 1.., check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: [], versions: 1, check: bounds, cases: {n: 100}"), "the list is empty"},
        {ENTRY("subject: a/b, check: bounds, cases: {n: 100}"), "'versions' is missing"},
        {ENTRY("subject: a/b, versions: 1, check: bound, cases: {n: 100}"), "did you mean 'bounds'?"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {}"), "must narrow"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 99}"), "the example is not among"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 200..100}"), "not a rising range"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {type: u8}"), "unknown parameter 'type'"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {key: u9}"), "unknown value 'u9'"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        pc_known known = {0};
        pc_error error = {""};
        write_file("known.yaml", pairs[i][0]);
        cr_expect(!pc_known_load(&known, "known.yaml", &error));
        EXPECT_CONTAINS(error.text, "known.yaml:3:");
        EXPECT_CONTAINS(error.text, pairs[i][1]);
        pc_known_free(&known);
    }
}

Test(known, each_built_in_example_is_in_the_regressions_suite) {
    pc_known known = {0};
    pc_error error;
    cr_assert(pc_known_load(&known, SOURCE_DIR "/cases/known-issues.yaml", &error), "%s", error.text);
    for (size_t i = 0; i < known.count; i++) {
        cr_expect(shell("primcheck list cases --suite regressions | grep -xF %s", known.issues[i].example) ==
                      0,
                  "%s", known.issues[i].example);
    }
    pc_known_free(&known);
}
