#include "tests/digest.h"

#include <signal.h>

static void set_up(void) {
    enter_scratch();
    write_file(
        "suite.yaml",
        "version: 1\nstand-ins: true\n"
        "groups: [{op: sort, product: {n: 1..60, key: [u32, u8], seed: 0..1}, drawn: {order: every}}]");
}

TestSuite(resume, .init = set_up, .fini = leave_scratch);

#define RUN_OF(options)                                                                                      \
    "primcheck run --out out --backend sim --modules " MODULES "/wrong --suite suite.yaml " options " "
#define RUN RUN_OF("--subject right/sort --subject wrong/loses-key")
#define ON_MOCK                                                                                              \
    "primcheck run --out out --backend cuda --modules " MODULES                                              \
    "/mock --suite suite.yaml --subject right/sort "
#define SAME_AS_WHOLE "sort out/results.jsonl | cmp - whole"

static void run_whole(void) {
    EXPECT_EXIT(1, RUN);
    cr_assert(shell("sort out/results.jsonl > whole") == 0);
}

/* The moments are spread over the time that a whole run takes here, and no verdict depends on them. */
Test(resume, a_hundred_runs_killed_at_random_moments_end_as_an_undisturbed_one) {
    static const int signals[] = {SIGKILL, SIGKILL, SIGTERM, SIGINT};
    run_whole();
    const double seconds = 0.03 + 1.5 * json_number_value(json_object_get(run_json(), "seconds"));
    uint32_t stopped_midway = 0;
    for (uint32_t round = 0; round < 100; round++) {
        const double moment = 0.001 + seconds * (round * 61 % 100) / 100;
        shell("rm -rf out; timeout -s %d %.4f " RUN, signals[round % PC_COUNT(signals)], moment);
        stopped_midway +=
            shell("test -s out/results.jsonl && grep -q '\"finished\": false' out/run.json") == 0;
        EXPECT_EXIT(1, RUN "--resume");
        EXPECT_EXIT(0, SAME_AS_WHOLE);
    }
    cr_expect(stopped_midway > 0, "no run was stopped while it had some of its results");
}

Test(resume, it_goes_on_from_any_byte) {
    run_whole();
    cr_assert(shell("cp out/results.jsonl all") == 0);
    for (uint32_t bytes = 1; bytes < 200000; bytes = 3 * bytes + 40) {
        forget_digest("out");
        EXPECT_EXIT(1, "head -c %u all > out/results.jsonl && " RUN "--resume", bytes);
        EXPECT_EXIT(0, SAME_AS_WHOLE);
    }
    EXPECT_EXIT(1, RUN "--resume");
    EXPECT_EXIT(0, SAME_AS_WHOLE);
}

Test(resume, a_full_disk_loses_and_invents_nothing) {
    run_whole();
    EXPECT_EXIT(3, "rm -r out; trap '' XFSZ; ulimit -f 64; " RUN);
    EXPECT_CONTAINS(printed(), "cannot write out/results.jsonl");
    EXPECT_EXIT(1, RUN "--resume");
    EXPECT_EXIT(0, SAME_AS_WHOLE);
}

Test(resume, another_gpu_of_the_model_is_taken) {
    EXPECT_EXIT(0, "MOCK_DEVICES=2 " ON_MOCK "--device 0");
    const uint32_t all = count_results("\"case\"");
    forget_digest("out");
    EXPECT_EXIT(0, "sed -i '101,$d' out/results.jsonl && MOCK_DEVICES=2 " ON_MOCK "--device 1 --resume");
    cr_expect(count_results("\"device\":0") == 100 && count_results("\"device\":1") == all - 100);
    cr_expect(json_array_size(json_object_get(run_json(), "devices")) == 2);
}

Test(resume, a_refusal_leaves_the_folder_as_it_was) {
    static const struct {
        const char *command;
        int exit_code;
        const char *cause;
    } rows[] = {
        {ON_MOCK "--repeat 2", 2, "other options"},
        {ON_MOCK "--subject wrong/nothing", 2, "other subjects"},
        {ON_MOCK "--shard 1/2", 2, "another --shard"},
        {"MOCK_DRIVER=2.0 " ON_MOCK, 2, "another driver"},
        {"MOCK_DEVICES=0 " ON_MOCK, 77, "no device"},
        {"cp -r " MODULES "/mock m; echo >> m/wrong.cuda.so; primcheck run --out out --backend cuda "
         "--modules m --suite suite.yaml --subject right/sort",
         2, "another build"},
        {"sed -i s/60/61/ suite.yaml; " ON_MOCK, 2, "other cases"},
    };
    EXPECT_EXIT(0, ON_MOCK "&& sed -i -e 's/\"finished\": true/\"finished\": false/' -e 's/\"exit_code\": "
                           "0/\"exit_code\": 3/' out/run.json && cp -r out before");
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(rows[i].exit_code, "%s --resume", rows[i].command);
        EXPECT_CONTAINS(printed(), rows[i].cause);
        EXPECT_EXIT(0, "diff -r out before");
    }
}

Test(resume, it_does_not_wash_out_a_wrappers_last_words) {
    write_file("tool", "\"$@\"; echo 'ERROR SUMMARY: 3 errors'");
    EXPECT_EXIT(3, ON_MOCK "--wrap 'sh tool'");
    EXPECT_EXIT(2, ON_MOCK "--wrap 'sh tool' --resume");
    EXPECT_CONTAINS(printed(), "would hide it");
}

#define MOCK_RUN "primcheck run --out out --backend cuda --modules " MODULES "/mock "
#define UNTIL_DOUBT " & until test -s out/doubts.jsonl; do sleep 0.01; done; kill -KILL $!; wait; "

static void expect_unsettled(const char *fault) {
    EXPECT_CONTAINS(printed(), "did not come again");
    EXPECT_CONTAINS(printed(), fault);
    cr_expect(json_is_true(json_object_get(run_json(), "doubtful")));
}

Test(resume, a_wrong_answer_that_was_seen_is_not_lost_to_a_kill) {
#define RARELY MOCK_RUN "--subject wrong/once-then-slow --case sort:n=9 --repeat 2 "
    EXPECT_EXIT(3, RARELY UNTIL_DOUBT RARELY "--resume");
    expect_unsettled("wrong/once-then-slow on sort:n=9: ");
    EXPECT_EXIT(2, RARELY "--resume");
    EXPECT_EXIT(0, RARELY "&& test ! -e out/doubts.jsonl");
}

Test(resume, a_spent_budget_still_tries_such_a_case_again) {
#define SAMPLED RUN_OF("--subject wrong/loses-key --device 0 --repeat 2 --budget 1h")
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 2..99}}]");
    EXPECT_EXIT(1, SAMPLED);
    forget_digest("out");
    EXPECT_EXIT(1, "sed -i '4,$d' out/results.jsonl; sed -i -E 's/\"seconds\": [^,]*/\"seconds\": "
                   "4000/' out/run.json; " SAMPLED "--resume");
    cr_expect(count_results("\"case\"") == 3);
    EXPECT_EXIT(3, "echo '{\"keys\":[1]}' >out/doubts.jsonl; " SAMPLED "--resume");
    cr_expect(count_results("\"case\"") == 3 + 32);
}

Test(resume, a_known_issue_leaves_no_doubt) {
    write_file("known.yaml",
               "version: 1\nissues: [{subject: wrong/once-then-slow, versions: 1.2.10, check: reference, "
               "cases: {n: 9}, example: 'sort:n=9', intermittent: true, cause: A race.}]");
    EXPECT_EXIT(
        0, RARELY
        "--known known.yaml & until test -e failed; do sleep 0.01; done; sleep 0.3; kill $!; wait; " RARELY
        "--known known.yaml --resume");
}

Test(resume, nor_is_a_crash_whose_culprit_was_still_sought) {
#define CRASHING MOCK_RUN "--subject wrong/crash-then-slow --case sort:n=13 "
    EXPECT_EXIT(3, CRASHING UNTIL_DOUBT "touch quick; " CRASHING "--resume");
    expect_unsettled("wrong/crash-then-slow on sort:n=13");
    EXPECT_EXIT(1, "rm -r out crashed quick; " CRASHING UNTIL_DOUBT "rm crashed; touch quick; " CRASHING
                   "--resume");
    EXPECT_LACKS(printed(), "did not come again");
}

Test(resume, nor_a_crash_that_the_disk_had_no_room_for) {
#define FILLING RUN_OF("--subject wrong/crash-once --device 0")
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: [100..137, 13]}}]");
    EXPECT_EXIT(1, FILLING);
    EXPECT_EXIT(3, "bytes=$(($(wc -c <out/results.jsonl) - 9)); rm -r out crashed; trap '' XFSZ; prlimit "
                   "--fsize=$bytes " FILLING);
    EXPECT_CONTAINS(printed(), "File too large");
    EXPECT_EXIT(3, FILLING "--resume");
    expect_unsettled("wrong/crash-once on sort:n=13");
}

Test(resume, a_device_that_was_found_wrong_stays_so) {
#define PLAIN MOCK_RUN "--subject right/sort --case sort:n=9 "
    EXPECT_EXIT(3, "MOCK_BLIND_FROM=0 " PLAIN);
    EXPECT_EXIT(2, PLAIN "--resume");
#define MISMADE                                                                                              \
    MOCK_RUN "--verify host --subject right/select --case "                                                  \
             "select:type=u8,n=2^22+1,input=all-zero,keep=first "
    EXPECT_EXIT(3, "MOCK_MISMAKES=3000000 " MISMADE);
    EXPECT_EXIT(2, MISMADE "--resume");
    EXPECT_CONTAINS(printed(), "would hide it");
}

Test(resume, a_failure_cannot_hide_behind_an_earlier_skip) {
#define SKIPPED MOCK_RUN "--subject wrong/loses-key --subject right/sort --case sort:n=9 "
    EXPECT_EXIT(1, SKIPPED);
    forget_digest("out");
    EXPECT_EXIT(3, "sed -i -E 's/\"fail\".*/\"skip\"}/' out/results.jsonl && " SKIPPED "--resume");
    EXPECT_CONTAINS(printed(), "wrong/loses-key fails sort:n=9, which it skipped before");
}

Test(resume, a_pasted_command_spares_the_results_of_its_suite) {
    EXPECT_EXIT(0, "primcheck run --backend cuda --modules " MODULES
                   "/mock --subject right/sort --suite suite.yaml && "
                   "cp -r primcheck-out before");
    EXPECT_EXIT(0, "primcheck run --backend cuda --modules " MODULES
                   "/mock --subject right/sort --case sort:n=9");
    EXPECT_EXIT(0, "diff -r primcheck-out before && grep sort:n=9 primcheck-rerun/results.jsonl");
}
