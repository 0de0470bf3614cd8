/* What a run prints and writes. */
#include "tests/support.h"

TestSuite(reports, .init = enter_scratch, .fini = leave_scratch);

#define RUN "primcheck run --backend sim --device 1 --modules " MODULES "/wrong "

Test(reports, a_failure_ends_with_a_command_that_repeats_it) {
    EXPECT_EXIT(
        1, "cp -r " MODULES "/wrong \"it's here\" && primcheck run --backend sim --modules \"it's here\" "
           "--device 1 --out out --subject wrong/unstable --case sort:input=all-zero,val=u32,n=2 > log");
    EXPECT_CONTAINS(read_file("log"), "FAIL  wrong/unstable on sim:1  sort:val=u32,n=2,input=all-zero\n"
                                      "      not stable: 2 of 2 items differ, first at 0\n"
                                      "        index   expected        got\n"
                                      "      > 0       0 (#0)          0 (#1)\n"
                                      "        1       0 (#1)          0 (#0)\n"
                                      "      primcheck run --backend sim --device 1 --modules ");
    EXPECT_LACKS(read_file("log"), "\r");
    EXPECT_EXIT(1, "grep 'primcheck run' log | sh");
    EXPECT_EXIT(0, "cmp out/results.jsonl primcheck-out/results.jsonl");
}

Test(reports, a_terminal_gets_a_progress_line) {
    EXPECT_EXIT(0,
                "TERM=xterm script -qec '" RUN "--subject right/sort --case sort:n=1' /dev/null </dev/null");
    EXPECT_CONTAINS(printed(), "100%  1 results, 0 failed");
    EXPECT_CONTAINS(printed(), "\r\033[K  right/sort ");
}

Test(reports, run_json_says_what_ran_where) {
    EXPECT_EXIT(3, RUN "--out out --subject right/sort --case sort:n=1 --case sort:key=f64,n=1");
    EXPECT_CONTAINS(printed(), "SKIP  right/sort on sim:1  sort:key=f64,n=1\n      only plain u32\n");
    const json_t *run = run_json();
    const json_t *totals = json_object_get(run, "totals");
    cr_expect(pc_json_count(run, "version") == 1 && json_is_true(json_object_get(run, "finished")));
    cr_expect(pc_json_count(totals, "pass") == 1 && pc_json_count(totals, "skip") == 1);
    cr_expect(pc_json_count(json_array_get(json_object_get(run, "devices"), 0), "wave_size") == 64);
    EXPECT_TEXT(pc_json_text(json_array_get(json_object_get(run, "subjects"), 0), "version"), "1.2.10");
    EXPECT_TEXT(json_string_value(json_array_get(json_object_get(run, "command"), 1)), "run");
}

Test(reports, a_run_that_skips_everything_is_no_pass) {
    EXPECT_EXIT(3, RUN "--subject right/sort --case sort:key=f64,n=1 --case sort:n=2^30");
    EXPECT_CONTAINS(printed(), "every case was skipped");
    EXPECT_EXIT(3, RUN "--subject right/sort --subject less/copy --case sort:n=1");
    EXPECT_CONTAINS(printed(), "nothing was checked of less/copy");
}

Test(reports, a_subjects_text_stays_text) {
    EXPECT_EXIT(1, RUN "--out out --subject wrong/error --subject right/sort --case sort:n=1");
    EXPECT_CONTAINS(printed(), "error: <bad> & \"worse\" ?[31m?\n");
    EXPECT_EXIT(0, "sed -E 's/ (time|file)=\"[^\"]+\"/ \\1/g' out/junit.xml");
    EXPECT_CONTAINS(printed(),
                    "<testsuite name=\"wrong/error on sim:1\" tests=\"1\" failures=\"1\" errors=\"0\" "
                    "skipped=\"0\" time file>\n"
                    "<testcase classname=\"wrong/error on sim:1\" name=\"sort:n=1\" time file>"
                    "<failure message=\"&#60;bad&#62; &#38; &#34;worse&#34; ?[31m?\" type=\"fail: error\">");
    EXPECT_CONTAINS(printed(), "<testcase classname=\"right/sort on sim:1\" name=\"sort:n=1\" time/>");
}

Test(reports, a_label_and_a_commit_reach_every_report_and_outlast_a_resumption) {
#define LABELLED RUN "--out out --subject right/sort --case sort:n=1 "
    EXPECT_EXIT(0,
                LABELLED "--label 'nightly <7>' --commit 3f2a9c1 && cp -r out old && " LABELLED "--resume");
    EXPECT_CONTAINS(printed(), "\nthis run: nightly <7>, commit 3f2a9c1\nPASSED");
    EXPECT_CONTAINS(read_file("out/report.html"),
                    "<p class=\"label\">nightly &#60;7&#62;, commit 3f2a9c1</p>");
    EXPECT_CONTAINS(read_file("out/junit.xml"), "<property name=\"label\" value=\"nightly &#60;7&#62;\"/>"
                                                "<property name=\"commit\" value=\"3f2a9c1\"/>");
    EXPECT_LACKS(read_file("out/junit.xml"), "time=\"0.000000\"");
    EXPECT_EXIT(0, LABELLED "--commit 77aa0e2 && primcheck compare old out");
    EXPECT_CONTAINS(printed(), "  commit: 3f2a9c1 -> 77aa0e2\n");
    EXPECT_EXIT(2, LABELLED "--label 'one\ntwo'");
    EXPECT_CONTAINS(printed(), "--label takes one line of at most 200 bytes");
}

Test(reports, many_results_are_folded_in_junit_and_on_the_screen) {
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 2, seed: 1..8000}}]");
    EXPECT_EXIT(1, RUN "--out out --subject right/sort --subject wrong/nothing --suite suite.yaml");
    const char *first = strstr(printed(), "FAIL  ");
    cr_expect(first != NULL && strstr(first + 1, "FAIL  ") == NULL, "%s", printed());
    EXPECT_CONTAINS(printed(), "  wrong/nothing, reference (8,000 fail): every case\n");
    EXPECT_CONTAINS(read_file("out/junit.xml"), "name=\"passed cases\"");
    EXPECT_CONTAINS(read_file("out/junit.xml"), "name=\"cases that a failure stands for\"");
    EXPECT_EXIT(0, "test $(grep -c '<failure' out/junit.xml) = 1");
    cr_expect(strlen(read_file("out/junit.xml")) < 2 << 20);
}

Test(reports, a_run_replaces_only_a_result_folder) {
#define PASSING RUN "--subject right/sort --case sort:n=1 "
    EXPECT_EXIT(
        0, "mkdir mine && echo '{}' > mine/run.json && echo precious > mine/results.jsonl && touch file");
    EXPECT_EXIT(2, PASSING "--out mine");
    EXPECT_CONTAINS(printed(), "mine is not a result folder");
    EXPECT_TEXT(read_file("mine/results.jsonl"), "precious\n");
    EXPECT_EXIT(2, PASSING "--out file");
    EXPECT_EXIT(0, PASSING "--out out && echo kept > out/notes && " PASSING "--out out");
    cr_expect(count_results("\"case\"") == 1);
    EXPECT_TEXT(read_file("out/notes"), "kept\n");
}
