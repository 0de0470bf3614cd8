#include "tests/triage/made_up.h"

TestSuite(compare, .init = enter_scratch, .fini = leave_scratch);

#define DIGEST(text) PASSES ", 'digest': '" text "'"
#define FILED(members, text) members ", 'file_digest': '" text "'"
#define KNOWN "'status': 'known', 'check': 'reference'"
#define SKIPS "'status': 'skip', 'detail': 'too little memory'"
#define TWO_MODELS(first, second)                                                                            \
    "'devices': [{'index': 0, 'model': '" first "'}, {'index': 1, 'model': '" second "'}]"

Test(compare, each_change_of_one_result_has_its_name_and_exit_code) {
    static const struct {
        const char *old;
        const char *new;
        int exit_code;
        const char *verdict;
    } rows[] = {
        {PASSES, PASSES, 0, "PASSED: 2 passing as before"},
        {PASSES, FAILS, 1, "FAILED: 1 newly failing, 1 passing"},
        {PASSES, "'status': 'flaky', 'check': 'reference'", 1, "1 newly failing"},
        {PASSES, KNOWN, 1, "which passed before: 1\n"},
        {KNOWN, FAILS, 1, "which were known issues before: 1\n"},
        {NULL, FAILS, 1, "on input that was not checked before: 1\n"},
        {SKIPS, FAILS, 1, "on input that was not checked before: 1\n"},
        {PASSES, NULL, 1, "FAILED: 1 lost, "},
        {FAILS, NULL, 1, "FAILED: 1 lost, "},
        {PASSES, SKIPS, 1, "such as scan:n=2 on cuda:0: too little memory\n\nFAILED: 1 newly skipped, "},
        {FAILS, "'status': 'note'", 1, "FAILED: 1 newly skipped, "},
        {FAILS, PASSES, 0, "PASSED: 1 fixed, "},
        {KNOWN, "'status': 'fixed'", 0, "PASSED: 1 fixed, "},
        {FAILS, FAILS, 0, "PASSED: 1 failing as before, "},
        {FAILS, KNOWN, 0, "PASSED: 1 failing as before, "},
        {FAILS, "'status': 'crash', 'check': 'error'", 1, "which failed in another way before: 1\n"},
        {DIGEST("a"), DIGEST("b"), 0, "PASSED: 1 with another output, "},
        {DIGEST("a"), "'status': 'note', 'digest': 'a'", 0, "PASSED: 1 with a new note, "},
        {FILED(DIGEST("a"), "1"), FILED(DIGEST("b"), "2"), 0, "PASSED: 1 with another input, "},
        {FILED(FAILS, "1"), FILED(PASSES, "2"), 0, "PASSED: 1 with another input, "},
        {FILED(PASSES, "1"), FILED(FAILS, "2"), 1, "on input that was not checked before: 1\n"},
        {SKIPS, PASSES, 0, "PASSED: 1 added, "},
        {SKIPS, NULL, 0, "PASSED: 1 passing as before"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        for (size_t run = 0; run < 2; run++) {
            const char *members = run == 0 ? rows[i].old : rows[i].new;
            begin_run(run == 0 ? "old" : "new", "");
            add_scans("a/scan", 0, PASSES, 1, 1);
            add_scans("a/scan", 0, members, 2, members != NULL ? 2 : 0);
            end_run();
        }
        EXPECT_EXIT(rows[i].exit_code, "primcheck compare old new");
        EXPECT_CONTAINS(printed(), rows[i].verdict);
    }
}

static void run_scans(const char *folder, const char *members, uint32_t last) {
    begin_run(folder, members);
    add_scans("a/scan", 0, PASSES, 1, last);
    end_run();
}

Test(compare, results_are_matched_by_model_and_not_by_index) {
    begin_run("old", TWO_MODELS("H100", "A100"));
    add_scans("a/scan", 0, PASSES, 1, 100);
    add_scans("a/scan", 1, FAILS, 1, 100);
    end_run();
    begin_run("swapped", TWO_MODELS("A100", "H100"));
    add_scans("a/scan", 0, FAILS, 1, 100);
    add_scans("a/scan", 1, PASSES, 1, 100);
    end_run();
    EXPECT_EXIT(0, "primcheck compare old swapped");
    EXPECT_TEXT(printed(),
                "environment: no change\n\nPASSED: 100 failing as before, 100 passing as before\n");

    begin_run("twins", TWO_MODELS("H100", "H100"));
    add_scans("a/scan", 1, PASSES, 51, 100);
    add_scans("a/scan", 0, PASSES, 1, 50);
    end_run();
    run_scans("single", "", 100);
    EXPECT_EXIT(0, "primcheck compare twins single && primcheck compare single twins");
    EXPECT_EXIT(1, "primcheck compare old twins");
    EXPECT_CONTAINS(printed(), "FAILED: 100 lost, 100 passing as before\n");

    begin_run("other", "'devices': [{'index': 5, 'model': 'H200'}]");
    add_scans("a/scan", 5, PASSES, 1, 64);
    add_scans("a/scan", 5, FAILS, 65, 100);
    end_run();
    EXPECT_EXIT(1, "primcheck compare single other");
    EXPECT_CONTAINS(printed(), "  model: H100 -> H200\n");
    EXPECT_CONTAINS(printed(), "which passed before: 36\n  a/scan, reference (36 fail): n from 65 to 100\n");
    EXPECT_CONTAINS(printed(), "primcheck run --backend cuda --device 5 --subject a/scan --case scan:n=65\n");
}

Test(compare, the_environment_is_given_by_what_differs) {
#define SETTING(driver, version, path, compiler, flags, third)                                               \
    "'devices': [{'index': 0, 'model': 'H100', 'driver': '" driver "'}], "                                   \
    "'modules': [{'path': '" path "', 'compiler': '" compiler "', 'flags': '" flags "'}], 'subjects': ["     \
    "{'name': 'a/scan', 'library': 'CUB', 'version': '" version "', 'module': '" path "'}, "                 \
    "{'name': 'a/sort', 'library': 'CUB', 'version': '" version "', 'module': '" path "'}, {'name': '" third \
    "'}]"
    run_scans("old", SETTING("570.1", "2.8.5", "x/a.so", "nvcc 12.4", "-g -O2", "b/gone"), 1);
    run_scans(
        "new",
        SETTING("580.2", "3.0.1", "y/a.so", "nvcc 13.0", "-g -O3", "b/come") ", 'rerun_options': ['--jit']",
        1);
    EXPECT_EXIT(0, "primcheck compare old new");
    EXPECT_TEXT(printed(), "environment:\n"
                           "  options: (none) -> --jit\n"
                           "  driver: 570.1 -> 580.2\n"
                           "  library: CUB 2.8.5 -> CUB 3.0.1, for a/scan, a/sort\n"
                           "  compiler: nvcc 12.4 -> nvcc 13.0, for a/scan, a/sort\n"
                           "  flags that differ: -O2 -> -O3, for a/scan, a/sort\n"
                           "  subject: present -> absent, for b/gone\n"
                           "  subject: absent -> present, for b/come\n"
                           "\nPASSED: 1 passing as before\n");
}

Test(compare, only_between_two_samples_is_a_shorter_reach_no_loss) {
#define SAMPLE "'budget_seconds': 9, 'share': 0.5"
    run_scans("whole", "", 100);
    run_scans("sample", SAMPLE, 50);
    run_scans("shorter", SAMPLE, 40);
    run_scans("shard", SAMPLE ", 'shard': {'index': 1, 'count': 4}", 40);
    EXPECT_EXIT(0, "primcheck compare sample shorter");
    EXPECT_CONTAINS(printed(), "10 outside the new sample");
    EXPECT_EXIT(1, "primcheck compare whole sample");
    EXPECT_CONTAINS(printed(), "sample: the budget reached 50% of the suite\n");
    EXPECT_EXIT(1, "primcheck compare sample shard");
    EXPECT_CONTAINS(printed(), "  shard: (none) -> 1/4\n");
    begin_run("more-ops", SAMPLE);
    add_scans("a/scan", 0, PASSES, 1, 50);
    add_result("a/scan", 0, PASSES, "keyscan:n=1");
    end_run();
    EXPECT_EXIT(1, "primcheck compare more-ops sample");
}

Test(compare, runs_that_prove_nothing_do_not_pass) {
    run_scans("whole", "", 3);
    run_scans("cut", "'finished': false, 'problems': ['interrupted']", 3);
    run_scans("hasty", "'finished': false, 'exit_code': 1", 3);
    run_scans("short", "'totals': {'pass': 4}", 3);
    run_scans("empty", "", 0);
    EXPECT_EXIT(3, "primcheck compare whole cut");
    EXPECT_TEXT(printed(), "primcheck: cut: the run did not finish: interrupted\n");
    EXPECT_EXIT(3, "primcheck compare hasty whole");
    EXPECT_CONTAINS(printed(), "hasty: the run did not finish: it stopped at its first failure");
    EXPECT_EXIT(3, "primcheck compare short whole");
    EXPECT_CONTAINS(printed(), "short: results.jsonl has 3 of the 4");
    EXPECT_EXIT(3, "primcheck compare empty whole");
    EXPECT_CONTAINS(printed(), "no subject checked the same case in both runs");
    EXPECT_EXIT(2, "primcheck compare whole nowhere");
}

Test(compare, two_real_runs_differ_in_nothing) {
    EXPECT_EXIT(0, "for out in old new; do primcheck run --backend sim --modules " MODULES
                   "/wrong --subject right/sort "
                   "--subject wrong/unstable --case sort:val=u32,n=9,input=all-zero --out $out >log; done; "
                   "primcheck compare old new");
    EXPECT_TEXT(printed(), "environment: no change\n\nPASSED: 2 failing as before, 2 passing as before\n");
}

Test(compare, an_intermittent_issue_is_new_only_if_the_old_run_lacks_it) {
    static const struct {
        const char *old;
        const char *new;
        int exit_code;
        const char *verdict;
    } rows[] = {
        {KNOWN ", 'intermittent': true", KNOWN ", 'intermittent': true", 0, "PASSED: 2 failing as before"},
        {PASSES, KNOWN ", 'intermittent': true", 1, "FAILED: 1 newly failing"},
        {KNOWN ", 'intermittent': true", FAILS, 1, "FAILED: 1 newly failing"},
        {KNOWN, KNOWN, 1, "FAILED: 1 newly failing"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        for (size_t run = 0; run < 2; run++) {
            begin_run(run == 0 ? "old" : "new", "");
            add_scans("a/scan", 0, run == 0 ? rows[i].old : PASSES, 1, 1);
            add_scans("a/scan", 0, run == 0 ? PASSES : rows[i].new, 2, 2);
            end_run();
        }
        EXPECT_EXIT(rows[i].exit_code, "primcheck compare old new");
        EXPECT_CONTAINS(printed(), rows[i].verdict);
    }
}
