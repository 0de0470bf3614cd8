#include "result/suppressions.h"

#include "tests/support.h"

TestSuite(suppressions, .init = enter_scratch, .fini = leave_scratch);

/* The entries of quiet.yaml as JSON, or the error. */
static const char *load(void) {
    static pc_error shown;
    json_t *entries = json_array();
    if (pc_suppressions_load(entries, "quiet.yaml", &shown)) {
        shown.text[json_dumpb(entries, shown.text, sizeof shown.text - 1, JSON_COMPACT)] = '\0';
    }
    json_decref(entries);
    return shown.text;
}

Test(suppressions, an_entry_reads_the_same_however_it_was_typed) {
    write_file("quiet.yaml", "\ufeffVERSION: 1\r\nSuppressions:\r\n  Check: RACE \r\n  File: ' src/A.cu'\r\n "
                             " Line: '88'\r\n  Reason: None.");
    EXPECT_TEXT(load(), "[{\"check\":\"race\",\"file\":\"src/A.cu\",\"line\":88}]");
    write_file("quiet.yaml",
               "version: 1\nsuppressions: {check: race, file: v1\u20132/a.cu, line: 1, reason: None.}");
    EXPECT_CONTAINS(load(), "v1\u20132/a.cu");
    write_file("quiet.yaml", "version: 1\nsuppressions:\n");
    EXPECT_TEXT(load(), "[]");
}

Test(suppressions, a_line_is_named_by_its_number_or_its_text) {
    write_file("quiet.yaml",
               "version: 1\nsuppressions: {check: race, file: a.cu, text: ' x = Y;', reason: None.}");
    EXPECT_TEXT(load(), "[{\"check\":\"race\",\"file\":\"a.cu\",\"line\":0,\"text\":\"x = Y;\"}]");
    write_file("quiet.yaml", "version: 1\nsuppressions: {check: race, file: a.cu, reason: None.}");
    EXPECT_CONTAINS(load(), "a suppression needs 'line', 'text' or 'function'");
    write_file("quiet.yaml",
               "version: 1\nsuppressions: {check: race, file: a.cu, text: \"x;\\ny;\", reason: None.}");
    EXPECT_CONTAINS(load(), "'text' is one line of the source");
}

static const char *load_entry(const char *keys) {
    char *text = pc_format("version: 1\nsuppressions: {check: race, reason: None., %s}", keys);
    write_file("quiet.yaml", text);
    free(text);
    return load();
}

Test(suppressions, a_function_needs_no_file_and_no_line) {
    EXPECT_TEXT(load_entry("function: 'Tile::operator()'"),
                "[{\"check\":\"race\",\"line\":0,\"function\":\"Tile::operator()\"}]");
    EXPECT_CONTAINS(load_entry("function: load, line: 3"), "needs 'file'");
    EXPECT_CONTAINS(load_entry("text: x = 1;"), "needs 'file'");
    static const char *const refused[] = {"function: 'load<int>'", "function: 'load()'", "function: 'lo*'",
                                          "function: '::load'",    "function: 'a::'",    "function: 'a:b'"};
    for (size_t i = 0; i < PC_COUNT(refused); i++) {
        EXPECT_CONTAINS(load_entry(refused[i]), "expected the end of a function's name");
    }
}

Test(suppressions, only_a_race_can_be_in_place) {
    EXPECT_CONTAINS(load_entry("function: store, in-place: true"), "\"check\":\"in-place\"");
    EXPECT_CONTAINS(load_entry("function: store, in-place: true, lockstep: true"), "'in-place' is only for");
}

Test(suppressions, versions_are_those_of_known_issues) {
    json_t *entries = json_loads(load_entry("function: load, versions: [2.*, 3.1..3.2.*]"), 0, NULL);
    const json_t *entry = json_array_get(entries, 0);
    cr_expect(pc_suppression_holds(entry, "2.8.5") && pc_suppression_holds(entry, "3.2.7"));
    cr_expect(!pc_suppression_holds(entry, "3.0.1") && !pc_suppression_holds(entry, ""));
    json_decref(entries);
    EXPECT_CONTAINS(load_entry("function: load, versions: 3.1..2.0"), "a rising range");
}

Test(suppressions, only_a_race_can_rest_on_lockstep) {
    write_file("quiet.yaml",
               "version: 1\nsuppressions: {check: race, file: a.cu, line: 1, lockstep: true, reason: None.}");
    EXPECT_TEXT(load(), "[{\"check\":\"lockstep\",\"file\":\"a.cu\",\"line\":1}]");
    write_file(
        "quiet.yaml",
        "version: 1\nsuppressions: {check: uninit, file: a.cu, line: 1, lockstep: true, reason: None.}");
    EXPECT_CONTAINS(load(), "'lockstep' is only for the check race");
}

Test(suppressions, a_file_that_no_path_would_end_in_is_refused) {
    static const char *const pairs[][2] = {
        {"src\\a.cu", "no pattern or backslash"}, {"'*.cu'", "no pattern or backslash"},
        {"\u2018a.cu\u2019", "a curly quote"},    {"[a.cu, b.cu]", "a single value, not a list"},
        {"null", "a value is missing"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        char *text = pc_format("version: 1\nsuppressions: [{file: %s, check: race, line: 1, reason: None.}]",
                               pairs[i][0]);
        write_file("quiet.yaml", text);
        EXPECT_CONTAINS(load(), "quiet.yaml:2:23: ");
        EXPECT_CONTAINS(load(), pairs[i][1]);
        free(text);
    }
}

static void write_many(uint32_t count, uint32_t path_bytes) {
    FILE *file = fopen("quiet.yaml", "w");
    fputs("version: 1\nsuppressions:\n", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "- {check: barrier, file: %0*d, line: %u, reason: None.}\n", (int)path_bytes, 0,
                100000 + i);
    }
    fclose(file);
}

Test(suppressions, there_is_a_limit_to_their_number_and_size) {
    write_many(2001, 8);
    EXPECT_CONTAINS(load(), "quiet.yaml:2003:3: a run may have at most 2000 suppressions");
    write_many(100, 1024);
    EXPECT_CONTAINS(load(),
                    "quiet.yaml:67:3: a run may have at most 2000 suppressions, with 64 KiB of paths");
}
