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
                        .detail = "in \u2018sort\u2019 at x.h:3",
                        .status = check[0] != '\0' ? PC_FAILED : PC_PASS};
    free(pc_known_apply(&known, &setting, &result, &(pc_wrong_items){0}, &(pc_faults){0}));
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

Test(known, a_detail_may_hold_the_curly_quotes_of_a_message) {
    cr_expect(apply(ENTRY(USUAL ", detail: '*\u2018sort\u2019*'"), usual, "acme/radix", "sort:key=u8,n=100",
                    "bounds") == PC_KNOWN);
}

Test(known, versions_are_text_and_rise_by_their_numbers) {
    static const struct {
        const char *listed, *version;
        pc_status status;
    } rows[] = {
        {"3.10", "3.10", PC_KNOWN},
        {"3.10", "3.1", PC_FAILED},
        {"3.1", "3.10", PC_FAILED},
        {"3.0", "3", PC_FAILED},
        {"[3.9, 3.10]", "3.10", PC_KNOWN},
        {"3.2..3.10", "3.9", PC_KNOWN},
        {"3.2..3.10", "3.1", PC_FAILED},
        {"2.0..3.*", "3.4", PC_KNOWN},
        {"2.0..3.*", "4.0", PC_FAILED},
        {"1.0-RC1", "1.0-rc1", PC_KNOWN},
        {"v1..v2", "v3", PC_FAILED},
        {"3.1..", "3.1.0", PC_KNOWN},
        {"3.1..", "3.10.0", PC_KNOWN},
        {"3.1..", "10.0", PC_KNOWN},
        {"3.1..", "3.0.9", PC_FAILED},
        {"3.1..", "unknown", PC_FAILED},
        {"3.1..", "", PC_FAILED},
        {"..3.1", "3.1", PC_KNOWN},
        {"..3.1", "0.9", PC_KNOWN},
        {"..3.1", "3.1.4", PC_FAILED},
        {"..3.1.*", "3.1.4", PC_KNOWN},
        {"..3.1", "", PC_FAILED},
        {"v2..", "v10", PC_KNOWN},
        {"..v2", "7", PC_FAILED},
        {"[..2.0, 3.0..]", "2.5", PC_FAILED},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        char *file =
            pc_format(ENTRY("subject: a/b, versions: %s, check: bounds, cases: {n: 100}"), rows[i].listed);
        pc_setting setting = usual;
        setting.version = rows[i].version;
        cr_expect(apply(file, setting, "a/b", "sort:n=100", "bounds") == rows[i].status, "%s and %s",
                  rows[i].listed, rows[i].version);
        free(file);
    }
}

Test(known, an_entry_covers_the_same_however_it_was_typed) {
    static const char file[] =
        "\ufeff---\r\nVersion: '1'\r\nIssues:\r\n  Subject: ' ACME/Radix '\r\n  VERSIONS:\t[1.9]  \r\n"
        "  Cases: {KEY: U8, N: 64 .. 128}\r\n  Check: Bounds # stray\r\n"
        "  Example: SORT:Key=U8, N=100\r\n  Cause: It\u2019s too\u00a0long.\r\n...";
    cr_expect(apply(file, usual, "acme/radix", "sort:key=u8,n=64", "bounds") == PC_KNOWN);
    cr_expect(apply(file, usual, "acme/radix", "sort:key=u8,n=100", "") == PC_FIXED);
    cr_expect(apply(file, usual, "acme/radix", "sort:key=u8,n=63", "bounds") == PC_FAILED);
    cr_expect(apply(file, usual, "acme/radix", "sort:key=i8,n=64", "bounds") == PC_FAILED);
    cr_expect(apply(file, usual, "acme/merge", "sort:key=u8,n=64", "bounds") == PC_FAILED);
}

Test(known, a_file_may_have_all_its_entries_commented_out) {
    cr_expect(apply("version: 1\nissues:\n# - subject: a/b\n", usual, "a/b", "sort:n=1", "bounds") ==
              PC_FAILED);
}

Test(known, only_its_own_example_can_show_it_fixed) {
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:key=u8,n=100", "") == PC_FIXED);
    cr_expect(apply(ENTRY(USUAL), usual, "acme/radix", "sort:key=u8,n=101", "") == PC_PASS);
    cr_expect(apply(ENTRY(USUAL ", intermittent: true"), usual, "acme/radix", "sort:key=u8,n=100", "") ==
              PC_PASS);
}

Test(known, a_range_of_numbers_may_be_open_at_one_end) {
    static const struct {
        const char *range, *name;
        pc_status status;
    } rows[] = {
        {"100..", "sort:n=100", PC_KNOWN},       {"100..", "sort:n=2^36", PC_KNOWN},
        {"100..", "sort:n=99", PC_FAILED},       {"..100", "sort:n=0", PC_KNOWN},
        {"..100", "sort:n=101", PC_FAILED},      {"2^6 ..", "sort:n=64", PC_KNOWN},
        {"[..3, 100..]", "sort:n=4", PC_FAILED},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        char *file =
            pc_format(ENTRY("subject: a/*, versions: '*', check: bounds, cases: {n: %s}"), rows[i].range);
        cr_expect(apply(file, usual, "a/b", rows[i].name, "bounds") == rows[i].status, "%s and %s",
                  rows[i].range, rows[i].name);
        free(file);
    }
}

Test(known, a_word_that_ends_in_n_stands_for_any_number_there) {
    static const char file[] =
        ENTRY("subject: a/*, versions: '*', check: bounds, cases: {input: [random, zero-N, ones-4]}");
    cr_expect(apply(file, usual, "a/b", "sort:n=9,input=zero-77", "bounds") == PC_KNOWN);
    cr_expect(apply(file, usual, "a/b", "sort:n=9,input=ones-77", "bounds") == PC_FAILED);
}

Test(known, a_fault_that_is_gone_in_an_untried_release_is_a_note) {
    static const struct {
        const char *tried;
        pc_status status;
    } rows[] = {
        {"{acme: ..1.8}", PC_NOTE},   {"{ACME: [..1.8, 2.0]}", PC_NOTE}, {"{acme: ..1.9}", PC_FIXED},
        {"{acme: ..1.10}", PC_FIXED}, {"{acm: ..1.8}", PC_FIXED},        {"", PC_FIXED},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        char *file = pc_format(ENTRY(USUAL) "\ntried: %s", rows[i].tried);
        cr_expect(apply(file, usual, "acme/radix", "sort:key=u8,n=100", "") == rows[i].status, "%s", file);
        cr_expect(apply(file, usual, "acme/radix", "sort:key=u8,n=100", "bounds") == PC_KNOWN);
        cr_expect(apply(file, usual, "acme/radix", "sort:key=u8,n=100", "input") == PC_FAILED);
        free(file);
    }
}

Test(known, no_pattern_excuses_our_own_kernels) {
    cr_expect(apply(ENTRY("subject: '*', versions: '*', check: bounds, cases: {key: u8}"), usual,
                    "own/onesweep", "sort:key=u8,n=100", "bounds") == PC_FAILED);
}

Test(known, a_broken_entry_is_refused_with_the_place) {
    static const char *const pairs[][2] = {
        {ENTRY("subject: own/x, versions: 1, check: bounds, cases: {n: 100}"), "an own/ kernel cannot"},
        {ENTRY("subject: a/b, versions: '>=1', check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: .., check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: 1..., check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: ...1, check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: ..1.., check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: main.., check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: ..}"), "not a rising range"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 1../3}"), "not a rising range"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 101..}"), "the example is not among"},
        {"version: 1\nissues:\ntried: {cub/*: 1}", "is not one family"},
        {"version: 1\nissues:\ntried: {cub: '<2'}", "is not a version"},
        {"version: 1\nissues:\ntried: {cub: []}", "the list is empty"},
        {ENTRY("subject: [], versions: 1, check: bounds, cases: {n: 100}"), "the list is empty"},
        {ENTRY("subject: a/b, check: bounds, cases: {n: 100}"), "'versions' is missing"},
        {ENTRY("subject: a/b, versions: 1, check: bound, cases: {n: 100}"), "did you mean 'bounds'?"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {}"), "must narrow"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: [{n: 100}, {op: scan}]"), "must narrow"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: ['sort:key=u8,n=101']"), "is not among"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: ['sort:key=u9,n=1']"), "unknown value"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: []"), "the example is not among"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {op: scan, n: 100}"), "is not among"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {op: [], n: 100}"), "the list is empty"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {op: srot, n: 100}"), "unknown op"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {op: [sort, scan], key: u8}"), "'key'"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 99}"), "the example is not among"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 200..100}"), "not a rising range"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {type: u8}"), "unknown parameter 'type'"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {key: u9}"), "unknown value 'u9'"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 100, N: 1..9}"), "'N' is given twice"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 100, key: }"), "a value is missing"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 100, key: []}"), "the list is empty"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {n: 0..200/100}"), "without a step"},
        {ENTRY("subject: a/b, versions: 1, check: bounds, cases: {bits: [all, 8..32]}"),
         "bits takes no range"},
        {ENTRY("subject: a/b, versions: 1.0..v2.0, check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: 1..2..3, check: bounds, cases: {n: 100}"), "is not a version"},
        {ENTRY("subject: a/b, versions: 1.0\u20262.0, check: bounds, cases: {n: 100}"),
         "an ellipsis character"},
        {ENTRY("subject: \u201ca/b\u201d, versions: 1, check: bounds, cases: {n: 100}"), "a curly quote"},
        {ENTRY("subject: 'a/b, a/c', versions: 1, check: bounds, cases: {n: 100}"), "several go in a list"},
        {ENTRY(USUAL ", compiler: nvcc\u00a013*"), "a no-break space"},
        {ENTRY(USUAL ", backend: ! sim"), "starts with ! needs quotes"},
        {ENTRY(USUAL ", detail: *illegal*"), "starts with * needs quotes"},
        {ENTRY(USUAL ", detail: \"*\\0 flaws\""), "a zero byte"},
        {ENTRY(USUAL ", detail: "), "a value is missing"},
        {ENTRY(USUAL ", detail: ~"), "a value is missing"},
        {ENTRY(USUAL ", detail: [[]]"), "the list is empty"},
#define WRONG(text) ENTRY("subject: a/b, versions: 1, check: reference, cases: {n: 100}, wrong: " text)
        {WRONG("{array: keys_out}"), "say which items may be wrong"},
        {WRONG("{array: key_out, at: 1}"), "did you mean 'keys_out'?"},
        {WRONG("{at-most: 1}"), "'array' is missing"},
        {WRONG("{array: keys_out, at-most: some}"), "a number of items above 0"},
        {WRONG("{array: keys_out, at: -1..3}"), "an index or a rising range"},
        {WRONG("{array: keys_out, only: keys}"), "order or ties"},
        {WRONG("[]"), "the list is empty"},
        {ENTRY(USUAL ", wrong: {array: keys_out, at: 1}"), "must have reference"},
#define NINE_FORMS "@(@(@(@(@(@(@(@(@("
        {ENTRY(USUAL ", detail: '" NINE_FORMS NINE_FORMS NINE_FORMS NINE_FORMS "'"),
         "at most 32 extended forms"},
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

Test(known, each_built_in_entry_is_exact_and_has_its_example_in_the_regressions_suite) {
    pc_known known = {0};
    pc_error error;
    cr_assert(pc_known_load(&known, SOURCE_DIR "/cases/known-issues.yaml", &error), "%s", error.text);
    for (size_t i = 0; i < known.count; i++) {
        cr_expect(!pc_texts_match(&known.issues[i].checks, "reference") ||
                      known.issues[i].allowance_count > 0,
                  "%s does not say how the answer may be wrong", known.issues[i].place);
        cr_expect(strcmp(known.issues[i].fault, known.issues[i].cause) != 0, "%s does not name its fault",
                  known.issues[i].place);
        for (size_t s = 0; s < known.issues[i].subjects.count; s++) {
            const char *subject = known.issues[i].subjects.items[s];
            bool tried = false;
            for (size_t t = 0; t < known.tried_count; t++) {
                tried |= strstr(subject, known.tried[t].prefix) == subject;
            }
            cr_expect(tried, "'tried' lacks the family of %s", subject);
        }
        cr_expect(shell("primcheck list cases --suite regressions | grep -xF %s", known.issues[i].example) ==
                      0,
                  "%s", known.issues[i].example);
    }
    pc_known_free(&known);
}
