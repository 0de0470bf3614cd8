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
    EXPECT_TEXT(load(), "[{\"check\":\"race\",\"file\":\"src/A.cu\",\"line\":88,\"reason\":\"None.\"}]");
    write_file("quiet.yaml", "version: 1\nsuppressions:\n");
    EXPECT_TEXT(load(), "[]");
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

Test(suppressions, there_is_a_limit_to_their_number) {
    EXPECT_EXIT(0, "{ echo 'version: 1'; echo suppressions:; seq -f '- {check: race, file: a.cu, line: %%g, "
                   "reason: None.}' 10001; } >quiet.yaml");
    EXPECT_TEXT(load(), "quiet.yaml:10003:3: a run may have at most 10000 suppressions");
}
