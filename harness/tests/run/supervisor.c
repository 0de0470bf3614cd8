/* Crashes, hangs and faults, with one thread (sim) and with several (the mock of a GPU). */
#include "tests/support.h"

static void set_up(void) {
    enter_scratch();
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 1..40}}]");
}

TestSuite(supervisor, .init = set_up, .fini = leave_scratch);

#define ON_SIM "primcheck run --out out --backend sim --device 0 --modules " MODULES "/wrong "
#define ON_MOCK "primcheck run --out out --backend cuda --modules " MODULES "/mock "

static void expect_blame(const char *backend, const char *subject, const char *status, const char *detail) {
    EXPECT_EXIT(1, "%s --suite suite.yaml --subject right/sort --subject %s",
                strcmp(backend, "sim") == 0 ? ON_SIM : ON_MOCK, subject);
    char *expected = pc_format(
        "\"case\":\"sort:n=13\",\"backend\":\"%s\",\"device\":0,\"status\":\"%s\",\"check\":\"error\","
        "\"detail\":\"%s",
        backend, status, detail);
    EXPECT_CONTAINS(read_file("out/results.jsonl"), expected);
    free(expected);
    cr_expect(count_results("\"pass\"") == 79 && count_results("\"case\"") == 80);
    cr_expect(count_results("right/sort\",\"case\":\"sort:n=13\"") == 1);
    cr_expect(json_is_true(json_object_get(run_json(), "finished")));
}

Test(supervisor, a_crash_costs_its_one_case) {
    expect_blame("sim", "wrong/crash", "crash", "the worker died of signal 9");
    expect_blame("cuda", "wrong/crash", "crash", "the worker died of signal 9");
}

Test(supervisor, a_hang_costs_its_one_case) {
    expect_blame("sim", "wrong/hang --timeout 2s", "timeout", "it did not finish within 2 s");
    expect_blame("cuda", "wrong/hang --timeout 2s", "timeout", "it did not finish within 2 s");
}

Test(supervisor, a_device_fault_is_not_blamed_on_the_case_that_noticed_it) {
    expect_blame("cuda", "wrong/fault", "crash", "the device faulted: an illegal memory access");
}

Test(supervisor, a_crash_that_does_not_repeat_still_fails_the_run) {
    EXPECT_EXIT(1, ON_MOCK "--subject wrong/crash-once --suite suite.yaml");
    cr_expect(count_results("sort:n=13\",\"backend\":\"cuda\",\"device\":0,\"status\":\"flaky\"") == 1);
    cr_expect(count_results("\"case\"") == 40);
    EXPECT_CONTAINS(printed(), "1 group of failures:\n  an incident on cuda:0 (");
    EXPECT_CONTAINS(printed(), "\n        wrong/crash-once  sort:n=13\n");
    cr_expect(count_results("\"incident\"") == count_results("\"flaky\""));
}

Test(supervisor, input_outside_a_contract_excuses_no_other_subjects_crash) {
    EXPECT_EXIT(1, ON_MOCK "--subject 'slow/l*' --subject wrong/crash-once --case "
                           "sort:key=f32,n=99,input=float-specials --case sort:n=13");
    cr_expect(count_results("\"status\":\"flaky\"") == 1 && count_results("\"note\"") == 0);
}

Test(supervisor, a_failure_is_not_forgotten_when_its_worker_dies) {
    write_file("known.yaml", "version: 1\nissues: [{subject: wrong/then-crash, versions: '*', check: error,"
                             " cases: {n: 13}, example: 'sort:n=13', cause: It dies., intermittent: true}]");
    EXPECT_EXIT(1, ON_MOCK "--subject wrong/then-crash --case sort:n=13 --known known.yaml --repeat 2");
    EXPECT_CONTAINS(printed(), "nothing was written");
    EXPECT_EXIT(0, "rm -f crashed; sed -i 's/check: error/check: [error, reference]/' known.yaml; " ON_MOCK
                   "--subject wrong/then-crash --case sort:n=13 --known known.yaml --repeat 2");
    cr_expect(count_results("\"known\"") == 1);
}

Test(supervisor, the_command_for_a_crash_keeps_its_repeats) {
    EXPECT_EXIT(1, ON_SIM "--subject wrong/crash --case sort:n=13 --repeat 5");
    EXPECT_CONTAINS(printed(), " --repeat 5 ");
}

Test(supervisor, a_pause_of_the_whole_run_is_no_timeout) {
    EXPECT_EXIT(0, ON_SIM "--subject slow/paused --case sort:n=9 --timeout 3s");
}

Test(supervisor, what_a_wrapper_prints_fails_the_case_that_was_running) {
    write_file("tool",
               "echo '== Hello'; errors=$1; shift; \"$@\"; echo \"== ERROR SUMMARY: $errors errors\"");
    expect_blame("cuda", "tool/printing --wrap 'sh tool 1'", "fail",
                 "the wrapper reports:\\n== Invalid read");
    expect_blame("cuda", "wrong/hang --timeout 2s --wrap 'sh tool 0'", "timeout", "it did not finish");
    EXPECT_EXIT(0, ON_MOCK "--subject right/sort --case sort:n=1 --wrap 'sh tool 0'");
    EXPECT_EXIT(3, ON_MOCK "--subject right/sort --case sort:n=1 --wrap 'sh tool 2'");
    EXPECT_CONTAINS(printed(), "ERROR SUMMARY: 2 errors");
    EXPECT_EXIT(3, ON_MOCK "--subject right/sort --case sort:n=1 --wrap no-such-tool");
    EXPECT_CONTAINS(printed(), "no-such-tool: not found");
}

Test(supervisor, jit_reaches_the_driver_and_only_on_cuda) {
    EXPECT_EXIT(1, ON_MOCK "--subject tool/jit --case sort:n=1");
    EXPECT_EXIT(0, ON_MOCK "--subject tool/jit --case sort:n=1 --jit");
    EXPECT_EXIT(2, ON_SIM "--subject tool/jit --case sort:n=1 --jit");
}

Test(supervisor, a_subject_is_stopped_after_twenty_crashes) {
    EXPECT_EXIT(3, ON_MOCK "--subject wrong/always-crash --subject right/sort --suite suite.yaml");
    EXPECT_CONTAINS(printed(), "wrong/always-crash was stopped after 20 crashes");
    EXPECT_EXIT(3, ON_SIM "--subject wrong/always-crash --subject right/sort --suite suite.yaml");
    cr_expect(count_results("\"status\":\"crash\"") == 20 && count_results("\"pass\"") == 40);
    cr_expect(json_is_false(json_object_get(run_json(), "finished")));
    EXPECT_CONTAINS(read_file("out/junit.xml"), "type=\"incomplete\"");
}

Test(supervisor, expected_crashes_do_not_stop_a_subject) {
    write_file("known.yaml",
               "version: 1\nissues: [{subject: wrong/always-crash, versions: 1.2.10, check: error,"
               " cases: {n: 1..40}, example: 'sort:n=1', cause: It exits.}]");
    EXPECT_EXIT(0, ON_SIM "--subject wrong/always-crash --suite suite.yaml --known known.yaml");
    cr_expect(count_results("\"status\":\"known\"") == 40);
    EXPECT_EXIT(1, ON_SIM "--subject wrong/always-crash --case sort:n=2 --known known.yaml --strict");
}

Test(supervisor, a_failure_that_comes_and_goes_is_flaky) {
    EXPECT_EXIT(1, ON_SIM "--subject wrong/second-call --case sort:n=9 --repeat 4");
    EXPECT_CONTAINS(printed(), "it failed 1 of 4 repeats");
    EXPECT_CONTAINS(printed(), " --repeat 4 ");
    EXPECT_EXIT(1, ON_MOCK "--subject wrong/second-call --suite suite.yaml");
    cr_expect(count_results("\"status\":\"flaky\"") == 1 && count_results("\"pass\"") == 39);
}

Test(supervisor, a_synchronous_subject_has_the_device_to_itself) {
    EXPECT_EXIT(0, ON_MOCK "--subject right/synchronous --suite suite.yaml");
    cr_expect(count_results("\"pass\"") == 40);
}

Test(supervisor, so_has_one_that_is_known_to_fail_in_a_crowd) {
    write_file("known.yaml",
               "version: 1\nissues: [{subject: wrong/not-in-company, versions: 1.2.10, check: error, "
               "cases: {launch: crowded, n: 1..40}, example: 'sort:n=9,launch=crowded', intermittent: true, "
               "cause: A race.}]");
    EXPECT_EXIT(0, ON_MOCK "--subject wrong/not-in-company --suite suite.yaml --known known.yaml");
    cr_expect(count_results("\"pass\"") == 40);
    EXPECT_EXIT(1, "sed -i s/1..40/1..9/ known.yaml && " ON_MOCK
                   "--subject wrong/not-in-company --suite suite.yaml --known known.yaml --repeat 5");
}

Test(supervisor, devices_of_one_model_share_the_cases_and_other_models_do_not) {
    EXPECT_EXIT(0, "MOCK_DEVICES=2 " ON_MOCK "--subject right/sort --suite suite.yaml");
    cr_expect(count_results("\"pass\"") == 40);
    EXPECT_EXIT(0, "MOCK_DEVICES=2 " ON_MOCK "--subject right/sort --suite suite.yaml --every-device");
    cr_expect(count_results("\"device\":0") == 40 && count_results("\"device\":1") == 40);
    EXPECT_EXIT(0, ON_SIM "--device 1 --subject right/sort --suite suite.yaml");
    cr_expect(count_results("\"device\":0") == 40 && count_results("\"device\":1") == 40);
}

Test(supervisor, too_little_memory_is_a_skip_that_can_be_allowed_and_that_strict_fails) {
    EXPECT_EXIT(0, ON_MOCK "--subject right/sort --subject 'wrong/greedy*' --case sort:n=3 --case "
                           "sort:n=2^30 --allow-memory-skips");
    cr_expect(count_results("\"short_of_memory\":true") == 3);
    EXPECT_CONTAINS(printed(), "it needs 8193 MiB, and the device has 64 MiB");
    EXPECT_EXIT(1, ON_MOCK "--subject right/sort --case sort:n=3 --case sort:n=2^30 --strict");
}

Test(supervisor, fail_fast_stops_at_the_first_failure) {
    EXPECT_EXIT(1, ON_SIM "--subject wrong/nothing --suite suite.yaml --fail-fast");
    cr_expect(count_results("\"case\"") == 1);
}

Test(supervisor, a_spent_budget_is_a_complete_run) {
    write_file("endless.yaml", "version: 1\ngroups: [{op: sort, product: {n: 14..99, seed: 1..100000}}]");
    EXPECT_EXIT(0, ON_MOCK "--subject wrong/crash --suite endless.yaml --budget 2s");
    EXPECT_CONTAINS(printed(), "the budget reached 0.");
    cr_expect(json_is_true(json_object_get(run_json(), "finished")));
}

Test(supervisor, an_interrupted_run_keeps_its_results_and_is_no_pass) {
    EXPECT_EXIT(3, ON_SIM "--subject wrong/hang --suite suite.yaml & "
                          "until grep -qs n=12 out/results.jsonl; do sleep 0.1; done; " ON_SIM
                          "--subject right/sort --case sort:n=1; kill $!; wait $!");
    EXPECT_CONTAINS(printed(), "which another run may be writing");
    EXPECT_CONTAINS(printed(), "the run was interrupted; to go on, give the same command with --resume");
    cr_expect(count_results("\"pass\"") == 12);
}

Test(supervisor, a_narrow_subject_still_meets_every_pattern_and_size) {
    write_file("wide.yaml",
               "version: 1\nstand-ins: true\n"
               "groups: [{op: select, product: {n: [5, 300], input: every, type: [f32, i64], by: predicate,"
               " shift: 1, launch: graph}}]");
    EXPECT_EXIT(0, ON_SIM "--subject right/select --suite wide.yaml");
    cr_expect(count_results("\"skip\"") == 2 * 2 * 19 && count_results("\"pass\"") == 2 * 19);
    cr_expect(count_results("select:type=u8,n=300,input=spliced,shift=1\"") == 1);
}

Test(supervisor, a_slow_start_does_not_use_up_a_budget) {
    EXPECT_EXIT(
        0, ON_MOCK
        "--subject right/sort --suite suite.yaml --budget 1.5s --wrap 'sh -c \"sleep 2; exec \\$0 \\$1\"'");
    cr_expect(count_results("\"pass\"") > 1);
}
