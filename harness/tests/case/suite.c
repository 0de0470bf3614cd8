#include "case/suite.h"

#include "base/text.h"
#include "ops/op.h"
#include "tests/support.h"

TestSuite(suite, .init = enter_scratch, .fini = leave_scratch);

static char names[1 << 18];

/* Each name with a space on both sides, or the error. */
static const char *expand(const char *text, pc_walk walk) {
    pc_suite suite = {0};
    pc_error error;
    pc_case next;
    pc_name name;
    write_file("suite.yaml", text);
    const bool ok = pc_suite_load(&suite, "suite.yaml", pc_grammars, &error);
    names[0] = '\0';
    pc_append(names, sizeof names, "%s", ok ? " " : error.text);
    walk.suite = &suite;
    while (ok && pc_walk_next(&walk, &next, &name)) {
        pc_append(names, sizeof names, "%s ", name.text);
    }
    pc_walk_free(&walk);
    pc_suite_free(&suite);
    return names;
}

Test(suite, a_product_has_each_valid_case_once) {
    EXPECT_TEXT(expand("version: 1\n"
                       "cases: ['sort:n=1,key=u8']\n"
                       "groups: [{op: sort, product: {n: [1, 2], key: [u8, u16], bits: [all, 8-16]}}]",
                       (pc_walk){0}),
                " sort:key=u8,n=1 sort:key=u16,n=1 sort:key=u16,n=1,bits=8-16"
                " sort:key=u8,n=2 sort:key=u16,n=2 sort:key=u16,n=2,bits=8-16 ");
}

Test(suite, numbers_come_as_ranges_and_products) {
    EXPECT_TEXT(
        expand("version: 1\n"
               "lists: [&small [0..1, 2^3..20/6]]\n"
               "groups: [{op: scan, product: {n: [*small, {multiply: [[100, 200], 1..2], add: [-1, 0]}]}}]",
               (pc_walk){0}),
        " scan:n=0 scan:n=1 scan:n=8 scan:n=14 scan:n=20"
        " scan:n=99 scan:n=100 scan:n=199 scan:n=200 scan:n=399 scan:n=400 ");
}

Test(suite, a_range_makes_the_values_that_a_list_would) {
    EXPECT_TEXT(
        expand("version: 1\ngroups: [{op: scan, product: {n: 1, seed: [7, 1..2^64-1/2^63, 3..4]}},"
               " {op: segsort, product: {n: 9, segments: 2..3}}]",
               (pc_walk){0}),
        " scan:n=1,seed=7 scan:n=1,seed=1 scan:n=1,seed=9223372036854775809 scan:n=1,seed=3 scan:n=1,seed=4"
        " segsort:n=9,segments=2 segsort:n=9,segments=3 ");
}

Test(suite, a_single_value_and_a_list_of_one_are_the_same) {
    EXPECT_TEXT(
        expand("version: 1\ncases: scan:n=2\ngroups: {op: [sort, SORT], product: {n: [[3]]}}", (pc_walk){0}),
        " scan:n=2 sort:n=3 ");
}

Test(suite, a_file_reads_the_same_however_it_was_saved) {
    EXPECT_TEXT(expand("\xef\xbb\xbf---\r\n# mine\r\nVersion: 1\r\n\r\nGROUPS:\r\n  - Op: SELECT  \r\n"
                       "    product: {N: ' 5 ', By: Every}\r\n---\r\n",
                       (pc_walk){0}),
                " select:n=5 select:n=5,by=predicate ");
}

Test(suite, a_key_overrides_those_that_are_merged) {
    EXPECT_TEXT(expand("version: 1\nlists: [&a {n: 1, key: u8}, &b {n: 2, order: desc}]\n"
                       "groups: [{op: sort, product: {<<: [*a, *b], key: u16}}]",
                       (pc_walk){0}),
                " sort:key=u16,n=1,order=desc ");
    EXPECT_TEXT(
        expand("version: 1\ngroups: [{op: sort, product: {<<: [{<<: {n: 1}}, {n: 2}]}}]", (pc_walk){0}),
        " sort:n=1 ");
}

Test(suite, pairwise_meets_every_pair_that_can_meet_in_far_fewer_cases) {
    enum {
        AXES = 5,
        MOST = 20
    };
    static const char *const axes[AXES] = {"key", "input", "val", "order", "bits"};
    static bool met[AXES][MOST][AXES][MOST];
    static bool possible[AXES][MOST][AXES][MOST];
    size_t counts[2] = {0};
    for (size_t full = 0; full < 2; full++) {
        char text[256] = "";
        pc_append(
            text, sizeof text,
            "version: 1\ngroups: [{op: sort, %s: {n: 1, key: every, input: every, val: every, order: every, "
            "bits: [all, 64-128]}}]",
            full ? "product" : "pairwise");
        expand(text, (pc_walk){0});
        for (const char *name = strtok(names, " "); name != NULL; name = strtok(NULL, " "), counts[full]++) {
            const pc_case parsed = parse_case(name);
            size_t picks[AXES];
            for (size_t a = 0; a < AXES; a++) {
                const pc_parameter *parameter = NULL;
                cr_assert(pc_find_parameter(parsed.grammar, axes[a], &parameter, NULL));
                picks[a] = (size_t)(pc_case_get(&parsed, parameter).choice - parameter->choices);
            }
            for (size_t pair = 0; pair < (size_t)AXES * AXES; pair++) {
                (full ? possible : met)[pair / AXES][picks[pair / AXES]][pair % AXES][picks[pair % AXES]] =
                    true;
            }
        }
    }
    cr_expect(memcmp(met, possible, sizeof met) == 0);
    cr_expect(counts[1] == (size_t)14 * 19 * 4 * 2 && counts[0] < 300, "%zu and %zu", counts[0], counts[1]);
}

Test(suite, a_sample_takes_the_ops_in_turn_and_misses_nothing) {
    static const char text[] =
        "version: 1\ngroups: [{op: sort, product: {n: 0..299}}, {op: scan, product: {n: 0..2}}]";
    const size_t length = strlen(expand(text, (pc_walk){0}));
    char *first = pc_format("%s", expand(text, (pc_walk){.sampled = true}));
    cr_expect(strlen(first) == length);
    cr_expect(strstr(first + 80, "scan") == NULL);
    EXPECT_LACKS(first, "n=100 sort:n=101 sort:n=102 ");
    EXPECT_TEXT(expand(text, (pc_walk){.sampled = true}), first);
    cr_expect(strcmp(expand(text, (pc_walk){.sampled = true, .sample_seed = 1}), first) != 0);
    free(first);
}

Test(suite, drawn_values_are_valid_and_varied) {
    expand("version: 1\ngroups: [{op: scan, product: {n: 1..50}, drawn: {type: [u8, f32], with: [affine, "
           "max]}, draws: 2}]",
           (pc_walk){0});
    EXPECT_CONTAINS(names, "type=f32");
    EXPECT_CONTAINS(names, "affine");
    for (uint32_t n = 1; n <= 50; n++) {
        char size[16] = "";
        pc_append(size, sizeof size, "n=%u,", n);
        EXPECT_CONTAINS(names, size);
    }
}

Test(suite, a_broken_file_is_refused_with_the_place) {
#define GROUP(text) "version: 1\ngroups:\n  - " text
    static const char *const pairs[][2] = {
        {"", "suite.yaml: the file is empty"},
        {"\xff\x01", "expected a text file"},
        {"- a", "suite.yaml:1:1: expected a mapping"},
        {"cases: ['sort:n=1']", "'version' is missing"},
        {"other: 1\nversion: 2", "suite.yaml:2:10: the format version is 2"},
        {"version: 1", "no 'cases' and no 'groups'"},
        {"version: 1\ngroup: []", "suite.yaml:2:1: unknown key 'group'; did you mean 'groups'?"},
        {"version: 1\ncases: [a\n", "suite.yaml:3:1: did not find expected"},
        {"version: 1\ncases: []\ncases: []", "'cases' is given twice"},
        {"version: 1\ncases:\n  - sort:n=1\n  - sort:n=x", "suite.yaml:4:5: case 'sort:n=x'"},
        {"version: 1\ncases:\n  - sort:n=1\n  -", "a value is missing"},
        {"version: 1\ncases: ['sort:n=1']\n---\nversion: 1", "only one YAML document"},
        {"version: 1\ncases: [[[[[[[[['sort:n=1']]]]]]]]]", "lists may nest 8 deep"},
        {"version: 1\ncases:\n  - sort: n=1", "suite.yaml:3:5: expected a single value, not a mapping"},
        {GROUP("op: sort\n    product:\n      - n: 1"),
         "suite.yaml:5:7: expected a mapping, such as 'name: value', not a list"},
        {GROUP("op: sort\n    product:\n      n: 1\n      key:"), "suite.yaml:6:11: a value is missing"},
        {GROUP("{op: sort, product: {<<: {n: 1, N: 2}}}"), "'N' is given twice"},
        {GROUP("{op: sort, product: {n: 1, shift: 250..260}}"), "260 is outside the range"},
        {"version: 1\ncases:\n\t- sort:n=1", "a tab"},
        {GROUP("{op: sort, product: {n: [1,000]}}"), "'000' is not a whole number"},
        {"version: 1\nstand-ins: maybe", "expected true or false"},
        {"version: 1\nsim-limit: 0", "at least 1"},
        {GROUP("{<<: [{}, {}, {}, {}, {}, {}, {}, {}, {}]}"), "may merge at most 8"},
        {GROUP("{op: sorts}"), "suite.yaml:3:10: unknown op 'sorts'"},
        {GROUP("{op: [], product: {n: 1}}"), "lists no op"},
        {GROUP("{op: sort, product: {key: u8}}"), "must list n"},
        {GROUP("{op: sort, product: {n: 1, kye: u8}}"), "did you mean 'key'?"},
        {GROUP("{op: sort, product: {n: 1, input: [random, sortd]}}"),
         "suite.yaml:3:48: input: unknown value 'sortd'"},
        {GROUP("{op: sort, product: {n: 1}, drawn: {n: 2}}"), "n is listed twice"},
        {GROUP("{op: sort, product: {n: []}}"), "n lists no value"},
        {GROUP("{op: sort, product: {n: every}}"), "takes numbers"},
        {GROUP("{op: sort, product: {n: 9..1}}"), "rising range"},
        {GROUP("{op: sort, product: {n: {multiply: 3}}}"), "expected a list of factors"},
        {GROUP("{op: sort, product: {n: 1, key: u8, bits: 4-12}}"),
         "no valid case of this group: bits must lie"},
        {GROUP("{op: sort, pairwise: {n: 1}, drawn: {key: u8}}"), "not both"},
        {GROUP("{op: sort, product: {n: 1}, draws: 2}"), "needs 'drawn'"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        expand(pairs[i][0], (pc_walk){0});
        EXPECT_CONTAINS(names, pairs[i][1]);
    }
}

Test(suite, smoke_has_every_named_value_but_crowded) {
    pc_suite suite = {0};
    pc_error error;
    cr_assert(pc_suite_load(&suite, SOURCE_DIR "/cases/smoke.yaml", pc_grammars, &error), "%s", error.text);
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        const uint32_t op = pc_op_of(*grammar)->code;
        pc_walk walk = {.suite = &suite, .wanted = pc_op_is_among, .context = &op};
        uint64_t seen[32] = {0};
        pc_case next;
        pc_name name;
        while (pc_walk_next(&walk, &next, &name)) {
            for (size_t p = 0; (*grammar)->parameters[p] != NULL; p++) {
                const pc_parameter *parameter = (*grammar)->parameters[p];
                seen[p] |= UINT64_C(1) << (pc_case_get(&next, parameter).choice - parameter->choices);
            }
        }
        for (size_t p = 0; (*grammar)->parameters[p] != NULL; p++) {
            const pc_parameter *parameter = (*grammar)->parameters[p];
            /* Not every op or type has these two at their other values. */
            const bool partial =
                strcmp(parameter->name, "out") == 0 || strcmp(parameter->name, "inplace") == 0;
            for (size_t c = 0; parameter->choices[c].name != NULL; c++) {
                const bool crowded = strcmp(parameter->choices[c].name, "crowded") == 0;
                const bool generic = strncmp(parameter->choices[c].name, "struct", 6) == 0 ||
                                     strcmp(parameter->choices[c].name, "iterator") == 0;
                const bool optional = (partial && c > 0) || (generic && !pc_op_of(*grammar)->takes_structs);
                cr_expect((seen[p] >> c & 1) != crowded || optional, "%s: %s=%s", (*grammar)->op,
                          parameter->name, parameter->choices[c].name);
            }
        }
        pc_walk_free(&walk);
    }
    pc_suite_free(&suite);
}
