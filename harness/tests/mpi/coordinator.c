/* Ranks that share a suite, under Open MPI. */
#include "tests/digest.h"

#include <signal.h>

static void set_up(void) {
    enter_scratch();
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 0..1, seed: 0..99}}]");
}

TestSuite(coordinator, .init = set_up, .fini = leave_scratch);

#define ON_SIM " primcheck run --out out --backend sim --modules " MODULES "/ranks --subject ranks/copies "
#define ON_MOCK " primcheck run --out out --backend cuda --modules " MODULES "/mock --suite suite.yaml "

static const json_t *device_at(size_t place) {
    return json_array_get(json_object_get(run_json(), "devices"), place);
}

Test(coordinator, each_model_of_device_meets_every_case_once) {
    EXPECT_EXIT(0, ON_SIM "--suite suite.yaml && sort out/results.jsonl > alone");
    EXPECT_EXIT(0, LAUNCH "3" ON_SIM "--suite suite.yaml && sort out/results.jsonl | cmp - alone");
    cr_expect(count_results("\"pass\"") == 400);
    cr_expect(json_array_size(json_object_get(device_at(0), "ranks")) == 2);
    cr_expect(json_array_size(json_object_get(device_at(1), "ranks")) == 1);
    cr_expect(strstr(strstr(printed(), "PASSED") + 1, "PASSED") == NULL, "%s", printed());
}

Test(coordinator, ranks_take_gpus_in_turn_and_share_the_cases) {
    EXPECT_EXIT(0, "MOCK_DEVICES=4 " LAUNCH "2" ON_MOCK "--subject right/sort");
    cr_expect(count_results("\"device\":0") == 100 && count_results("\"device\":1") == 100 &&
              device_at(2) == NULL);
    EXPECT_EXIT(0, "MOCK_DEVICES=3 " LAUNCH "2" ON_MOCK "--subject right/sort --every-device");
    cr_expect(count_results("\"device\":2") == 200 && count_results("\"pass\"") == 600);
}

Test(coordinator, a_failure_on_any_rank_is_rank_0s_verdict) {
    EXPECT_EXIT(1, LAUNCH "2" ON_SIM "--device 0 --case sort:n=1 --case sort:n=1,seed=1 --case sort:n=60");
    cr_expect(count_results("\"fail\"") == 1 && count_results("\"pass\"") == 2);
    EXPECT_EXIT(1, LAUNCH "2" ON_MOCK "--subject wrong/nothing --fail-fast");
    cr_expect(count_results("\"fail\"") >= 1 && json_is_false(json_object_get(run_json(), "finished")));
}

static void expect_rank_1_lost(void) {
    cr_expect(json_is_false(json_object_get(run_json(), "finished")) &&
              pc_json_count(run_json(), "exit_code") == 3);
    EXPECT_CONTAINS(read_file("out/run.json"), "\"rank 1 on ");
    EXPECT_LACKS(read_file("out/run.json"), "rank 2");
    cr_expect(count_results("\"device\":0") == 200 && count_results("\"device\":1") == 4);
}

Test(coordinator, a_rank_that_is_killed_is_named_and_the_results_are_kept) {
    cr_expect(shell("RANKS_SIGNAL=%d " LAUNCH "3" ON_SIM "--suite suite.yaml", SIGKILL) != 0);
    expect_rank_1_lost();
}

Test(coordinator, another_number_of_ranks_resumes_a_job) {
    EXPECT_EXIT(0, ON_SIM "--suite suite.yaml && sort out/results.jsonl > alone");
    forget_digest("out");
    /* Rank 1 would kill itself if it came to a fifth case. */
    EXPECT_EXIT(0, "grep -v 'n=1,seed=9[67]' alone > out/results.jsonl && RANKS_SIGNAL=9 " LAUNCH "2" ON_SIM
                   "--suite suite.yaml --resume");
    EXPECT_EXIT(0, "sort out/results.jsonl | cmp - alone");
}

Test(coordinator, a_rank_that_is_frozen_is_named_at_the_time_limit) {
    EXPECT_EXIT(3, "RANKS_SIGNAL=%d " LAUNCH "3" ON_SIM "--suite suite.yaml --timeout 5s", SIGSTOP);
    expect_rank_1_lost();
}

Test(coordinator, ranks_with_different_commands_do_not_run) {
    EXPECT_EXIT(3, LAUNCH "1" ON_SIM "--case sort:n=1 : -n 1" ON_SIM "--case sort:n=0");
    EXPECT_CONTAINS(printed(), "rank 1 has other cases");
}

Test(coordinator, another_mpis_launcher_is_refused) {
    EXPECT_EXIT(3, "ASAN_OPTIONS=detect_leaks=0 OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_btl=self "
                   "OMPI_MCA_pml=ob1 PMI_RANK=0 PMI_SIZE=4" ON_SIM "--case sort:n=1");
    EXPECT_CONTAINS(printed(), "the launcher started 4 ranks, but MPI sees 1");
}
