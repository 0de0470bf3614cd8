/* No finding of a --wrap tool is lost, and each fails the subject and case that caused it. */
#include "tests/support.h"

static void set_up(void) {
    enter_scratch();
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 1..9}}]");
}

TestSuite(wrapper, .init = set_up, .fini = leave_scratch);

#define RUN                                                                                                  \
    "primcheck run --out out --backend sim --device 0 --suite suite.yaml --modules " MODULES "/watched "
#define THREE RUN "--subject watched/clean --subject watched/leaks --subject watched/misreads "

static void expect_status(const char *subject, int n, const char *status) {
    char *text =
        pc_format("\"watched/%s\",\"case\":\"sort:n=%d\",\"backend\":\"sim\",\"device\":0,\"status\":\"%s\"",
                  subject, n, status);
    EXPECT_CONTAINS(read_file("out/results.jsonl"), text);
    free(text);
}

static void expect_right_blame(const char *wrap) {
    EXPECT_EXIT(1, THREE "--wrap '%s'", wrap);
    expect_status("leaks", 5, "fail");
    expect_status("misreads", 3, "fail");
    expect_status("misreads", 7, "fail");
    cr_expect(count_results("\"pass\"") == 24, "with %s:\n%s", wrap, printed());
    cr_expect(count_results("Leaked 256 bytes") == 1);
}

Test(wrapper, a_leak_fails_its_case_and_the_harness_has_none) {
    EXPECT_EXIT(0, RUN "--subject watched/clean --wrap 'env TOOL=plain'");
    expect_right_blame("env TOOL=plain");
}

Test(wrapper, findings_beyond_the_print_limit_fail_their_cases) {
    EXPECT_EXIT(1, RUN "--subject 'watched/misreads*' --wrap 'env TOOL=plain'");
    expect_status("misreads-too", 3, "fail");
    expect_status("misreads-too", 7, "fail");
    cr_expect(count_results("\"pass\"") == 14);
}

Test(wrapper, every_summary_counts) {
    write_file(
        "tool",
        "\"$@\"; echo '== LEAK SUMMARY: 0 bytes leaked in 0 allocations'; seq 2000; echo \"== $LAST\"");
    EXPECT_EXIT(0, "LAST='ERROR SUMMARY: 0 errors from 0 contexts (suppressed: 4 from 4)' " RUN
                   "--subject watched/clean --wrap 'env TOOL=quiet sh tool'");
    EXPECT_EXIT(3, "LAST='ERROR SUMMARY: 2 errors' " RUN
                   "--subject watched/clean --wrap 'env TOOL=quiet sh tool'");
    EXPECT_CONTAINS(printed(), "a worker that ran no case");
    EXPECT_EXIT(3, "LAST='RACECHECK SUMMARY: 0 hazards displayed (0 errors, 1 warning)' " RUN
                   "--subject watched/clean --wrap 'env TOOL=quiet sh tool'");
}

Test(wrapper, a_finding_in_every_worker_hides_no_subjects_finding) {
    write_file("tool", "TOOL=plain \"$@\"; echo '== RACECHECK SUMMARY: 1 hazard displayed'");
    expect_right_blame("sh tool");
}

Test(wrapper, a_finding_needs_no_summary) {
    expect_right_blame("env TOOL=quiet");
}

Test(wrapper, a_late_finding_is_not_blamed_on_the_next_case) {
    expect_right_blame("env TOOL=late");
}

Test(wrapper, a_log_that_the_command_names_is_read) {
    write_file(
        "tool",
        "log=$(echo \"$1\" | sed s/%p/$$/); shift; text=$(TOOL=plain \"$@\"); echo \"$text\" >\"$log\"");
    expect_right_blame("sh tool log.%p");
    expect_right_blame("sh tool log");
}

Test(wrapper, so_is_one_that_only_the_tool_knows) {
    write_file("tool", "TOOL=quiet TOOL_LOG=hidden exec \"$@\"");
    expect_right_blame("sh tool");
}

Test(wrapper, two_workers_may_not_write_one_log) {
    write_file("tool", "exec 9>\"$1\"; shift; TOOL=plain \"$@\" >&9; sleep 1");
    EXPECT_EXIT(3, RUN "--device 1 --subject watched/clean --wrap 'sh tool shared.log'");
    EXPECT_CONTAINS(printed(), "put %p in its name");
}

Test(wrapper, an_exit_code_alone_fails_the_right_case) {
    write_file("tool", "TOOL=quiet \"$@\" | grep -c Leaked | grep -qx 0");
    EXPECT_EXIT(1, RUN "--subject watched/clean --subject watched/leaks --wrap 'sh tool'");
    expect_status("leaks", 5, "fail");
    cr_expect(count_results("\"pass\"") == 17);
}

Test(wrapper, what_a_tool_always_prints_at_its_end_is_no_finding) {
    write_file("tool", "\"$@\"; echo \"real 0m$$s\"");
    EXPECT_EXIT(0, RUN "--subject watched/clean --wrap 'env TOOL=quiet sh tool'");
    expect_right_blame("env TOOL=quiet sh tool");
}

Test(wrapper, a_finding_that_needs_several_cases_fails_their_subject) {
    EXPECT_EXIT(1, RUN "--subject watched/clean --subject watched/leaks-again --wrap 'env TOOL=plain'");
    EXPECT_CONTAINS(printed(), "after several cases that end with this one");
    for (int n = 1; n <= 9; n++) {
        expect_status("clean", n, "pass");
    }
}

Test(wrapper, a_known_crash_hides_no_earlier_leak) {
    write_file("known.yaml",
               "version: 1\nissues: [{subject: watched/leaks-then-crashes, versions: '*', check: error,"
               " cases: {n: 8}, example: 'sort:n=8', cause: It dies.}]");
    EXPECT_EXIT(1, RUN "--subject watched/leaks-then-crashes --known known.yaml --wrap 'env TOOL=plain'");
    expect_status("leaks-then-crashes", 5, "fail");
    cr_expect(count_results("\"pass\"") == 7);
}

Test(wrapper, cases_beyond_the_tenth_finding_do_not_pass) {
    EXPECT_EXIT(1, "sed -i s/1..9/1..30/ suite.yaml; " RUN
                   "--subject watched/leaks-always --wrap 'env TOOL=plain'");
    cr_expect(count_results("\"fail\"") == 10 && count_results("\"skip\"") == 20);
}

Test(wrapper, a_kill_before_the_tool_ends_loses_no_leak) {
    write_file(
        "tool",
        "TOOL=plain \"$@\" >log; if ! test -e killed; then touch killed; kill -KILL $PPID; fi; cat log");
    EXPECT_EXIT(137, RUN "--subject watched/leaks --wrap 'sh tool'");
    EXPECT_EXIT(1, RUN "--subject watched/leaks --wrap 'sh tool' --resume");
    expect_status("leaks", 5, "fail");
}
