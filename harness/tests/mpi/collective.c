/* An op across ranks, under Open MPI. */
#include "tests/support.h"

TestSuite(collective, .init = enter_scratch, .fini = leave_scratch);

#define RUN " primcheck run --out out --backend sim --modules " MODULES "/ranks "
#define CASES " --case bucketsort:n=12 --case bucketsort:n=13 --case bucketsort:n=14 "

static void expect_result(const char *subject, const char *text) {
    char *start = pc_format("\"subject\":\"ranks/%s\",\"case\":\"bucketsort:n=13\"", subject);
    const char *found = strstr(read_file("out/results.jsonl"), start);
    cr_assert(found != NULL, "%s has no result", subject);
    char *line = pc_format("%.*s", (int)strcspn(found, "\n"), found);
    EXPECT_CONTAINS(line, text);
    free(line);
    free(start);
}

Test(collective, each_way_of_being_wrong_is_told_with_its_rank) {
    EXPECT_EXIT(1, LAUNCH "3" RUN CASES "--subject 'ranks/[rspcimg]*' --op bucketsort");
    expect_result("right", "\"pass\"");
    expect_result("swaps-halves", "not in order across ranks: key 0 of rank 2 is");
    expect_result("swaps-halves", "on rank 0");
    expect_result("past-count", "rank 0 of 3: wrote past the count: keys_out[5]");
    expect_result("changes-a-key", "items lost or invented: 1 of 13 items differ, first at 0");
    expect_result("invents-a-key", "items lost or invented: the ranks hold 14 keys, not 13");
    expect_result("miscounts", "rank 1 of 3: wrong count: it holds -1 of 13 keys");
    expect_result("gives-up", "\"check\":\"error\",\"detail\":\"rank 1 of 3: out of luck");
    cr_expect(count_results("\"case\"") == 3 * 7 && count_results("\"pass\"") == 3 + 3 * 2);
    cr_expect(pc_json_count(run_json(), "ranks") == 3);
    EXPECT_CONTAINS(printed(), "\n      mpiexec -n 3 primcheck run --backend sim --modules ");
    EXPECT_LACKS(printed(), "shrink");
}

Test(collective, the_digest_does_not_depend_on_the_ranks) {
    EXPECT_EXIT(0, RUN CASES "--subject ranks/right --device 0 && mv out alone");
    EXPECT_EXIT(0, LAUNCH "4" RUN CASES "--subject ranks/right && cmp out/results.jsonl alone/results.jsonl");
    cr_expect(count_results("\"digest\"") == 3);
}

Test(collective, repeats_give_the_time_of_each_phase) {
    EXPECT_EXIT(0, LAUNCH "2" RUN "--subject ranks/right --case bucketsort:n=9 --repeat 3");
    cr_expect(count_results("\"phase_ms\":{\"gather\":") == 1 && count_results(",\"sort\":") == 1);
}

static void expect_ended_by_rank_1(void) {
    const json_t *run = run_json();
    cr_expect(json_is_false(json_object_get(run, "finished")) && pc_json_count(run, "exit_code") == 3);
    EXPECT_CONTAINS(read_file("out/run.json"), "rank 1");
    EXPECT_LACKS(read_file("out/run.json"), "rank 2");
    cr_expect(count_results("n=12\",") == 1 && count_results("\"pass\"") == 1);
}

Test(collective, a_rank_that_dies_is_named_and_the_results_are_kept) {
    EXPECT_EXIT(3, LAUNCH "3" RUN CASES "--subject ranks/dies");
    EXPECT_CONTAINS(printed(), "rank 1: the worker died of signal 9");
    expect_ended_by_rank_1();
}

Test(collective, a_rank_that_hangs_is_named_at_the_time_limit) {
    EXPECT_EXIT(3, LAUNCH "3" RUN CASES "--subject ranks/hangs --timeout 4s");
    expect_result("hangs", "it did not finish within 4 s: no answer from rank 1\"");
    expect_ended_by_rank_1();
}

Test(collective, so_is_one_that_hangs_before_its_subject_runs) {
    EXPECT_EXIT(3, LAUNCH "3" RUN CASES "--subject ranks/hesitates --timeout 4s");
    expect_result("hesitates", "it did not finish within 4 s: no answer from rank 1\"");
}

Test(collective, a_wrappers_last_words_on_another_rank_fail_the_job) {
    write_file("tool", "\"$@\" && if [ \"$OMPI_COMM_WORLD_RANK\" = 1 ] && [ -e ran ]; then echo 'ERROR "
                       "SUMMARY: 3 errors'; fi");
    EXPECT_EXIT(0, LAUNCH "2" RUN CASES "--subject ranks/right --wrap 'sh tool'");
    EXPECT_EXIT(3, "touch ran; " LAUNCH "2" RUN CASES "--subject ranks/right --wrap 'sh tool'");
    EXPECT_CONTAINS(printed(), "3 errors");
    cr_expect(pc_json_count(run_json(), "exit_code") == 3);
    EXPECT_CONTAINS(read_file("out/junit.xml"), "3 errors");
    EXPECT_EXIT(3, "primcheck report out");
}

Test(collective, a_spent_budget_still_leaves_time_for_it) {
    write_file("suite.yaml",
               "version: 1\ngroups: [{op: [sort, bucketsort], product: {n: 1, seed: 0..999999}}]");
    EXPECT_EXIT(0,
                LAUNCH "2" RUN "--subject ranks/right --subject ranks/copies --suite suite.yaml --budget 1s");
}

Test(collective, a_fault_on_another_ranks_device_is_a_crash) {
    EXPECT_EXIT(3, LAUNCH "3 primcheck run --out out --backend cuda --modules " MODULES
                          "/mock --modules " MODULES "/ranks" CASES "--subject ranks/faults");
    expect_result("faults", "\"crash\",\"check\":\"error\",\"detail\":\"rank 1: the device faulted");
    expect_ended_by_rank_1();
}
