/* calls=N, on subjects that keep something from one call to the next. */
#include "tests/support.h"

TestSuite(sequences, .init = enter_scratch, .fini = leave_scratch);

#define KEPT "--backend cuda --modules " MODULES "/stateful --subject kept/"
#define RUN "primcheck run --out out " KEPT

static const char *results(void) {
    return read_file("out/results.jsonl");
}

Test(sequences, a_counter_that_wraps_fails_only_a_sequence_that_is_long_enough) {
    static const char *const counters[] = {
        "PERIOD=1024",         "PERIOD=1023",         "PERIOD=1024 STEP=3",       "PERIOD=1023 STEP=2",
        "PERIOD=1024 APART=1", "PERIOD=1023 APART=1", "PERIOD=1024 TAKES=powers", "PERIOD=1023 TAKES=powers",
    };
    for (size_t i = 0; i < PC_COUNT(counters); i++) {
        EXPECT_EXIT(1, "%s " RUN "epoch --case gather:n=4096,calls=1030", counters[i]);
        EXPECT_CONTAINS(results(), "\"status\":\"fail\",\"check\":\"reference\"");
        EXPECT_EXIT(0, "%s " RUN "epoch --case gather:n=4096,calls=1000", counters[i]);
    }
    EXPECT_EXIT(0, RUN "epoch --case gather:n=4096,calls=1030");
}

Test(sequences, narrower_counters_and_other_sizes_are_caught_too) {
    EXPECT_EXIT(1, "PERIOD=256 " RUN "epoch --case gather:n=2^14,calls=262");
    EXPECT_EXIT(1, "PERIOD=255 " RUN "epoch --case gather:n=2^14,calls=261");
    EXPECT_EXIT(1, "PERIOD=1023 TAKES=threes " RUN "epoch --case gather:n=3072,calls=1030");
    EXPECT_EXIT(0, "TAKES=threes " RUN "epoch --case gather:n=3072,calls=1030");
}

Test(sequences, a_subject_of_small_cases_gets_a_smaller_sequence_as_its_stand_in) {
    write_file("suite.yaml",
               "version: 1\nstand-ins: true\ngroups: [{op: gather, product: {n: 4096, calls: 1030}}]");
    EXPECT_EXIT(1, "PERIOD=1024 TAKES=small " RUN "epoch --suite suite.yaml");
    EXPECT_CONTAINS(results(), "\"gather:n=1024,calls=1030\"");
}

Test(sequences, a_failure_names_its_call_and_the_shortest_sequence) {
    EXPECT_EXIT(1, "STALE=size " RUN "plan --case gather:n=500,calls=100");
    EXPECT_CONTAINS(results(), " of 100, which is gather:n=");
    EXPECT_CONTAINS(results(),
                    "that call passes alone\\nthe shortest failing sequence found is gather:n=500,calls=2\"");
    EXPECT_EXIT(1, "WRONG_N=500 " RUN "count --case gather:n=500,calls=100");
    EXPECT_CONTAINS(results(), "in call 95 of 100, which is gather:n=500,seed=5\\ncall 95 fails alone too\"");
}

Test(sequences, shrink_finds_the_fewest_calls_that_fail_in_a_new_worker) {
    EXPECT_EXIT(0, "STALE=size primcheck shrink --budget 20s " KEPT "plan --case gather:n=50,calls=100");
    EXPECT_CONTAINS(printed(), ",calls=2\n");
    EXPECT_EXIT(0, "CRASH_AT=21 primcheck shrink --budget 20s " KEPT "count --case gather:n=1,calls=100");
    EXPECT_CONTAINS(printed(), ",calls=21\n");
}

Test(sequences, calls_are_enqueued_with_no_wait_between_them_and_share_a_graph) {
    static const char *const launches[] = {"plain", "graph"};
    for (size_t i = 0; i < PC_COUNT(launches); i++) {
        EXPECT_EXIT(0, RUN "later --case gather:n=300,launch=%s,calls=20", launches[i]);
        EXPECT_EXIT(0, "STAGED=1 " RUN "later --case gather:n=300,launch=%s", launches[i]);
        EXPECT_EXIT(1, "STAGED=1 " RUN "later --case gather:n=300,launch=%s,calls=20", launches[i]);
        EXPECT_CONTAINS(results(), "nothing was written");
        EXPECT_CONTAINS(results(), "calls=2\"");
    }
    EXPECT_EXIT(0, "SYNCHRONOUS=1 STAGED=1 " RUN "later --case gather:n=300,calls=20");
}

Test(sequences, calls_of_other_ops_types_and_sizes_share_a_scratch_that_fits_them_all) {
    static const char *const rows[][2] = {
        {"op", "\"check\":\"reference\""},
        {"type", "\"check\":\"reference\""},
        {"size", "\"check\":\"reference\""},
        {"stray", "\"check\":\"bounds\",\"detail\":\"wrote before the start: scratch[-1]"},
    };
    EXPECT_EXIT(0, RUN "plan --case gather:n=300,scratch-shift=8,calls=20");
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(0, "STALE=%s " RUN "plan --case gather:n=300", rows[i][0]);
        EXPECT_EXIT(1, "STALE=%s " RUN "plan --case gather:n=300,calls=6", rows[i][0]);
        EXPECT_CONTAINS(results(), rows[i][1]);
    }
    EXPECT_EXIT(1, "STALE=sizing " RUN "plan --case gather:n=300,calls=6");
    EXPECT_CONTAINS(results(), "no size for this type\\nin call 5 of 6, which is heads:");
}

Test(sequences, a_failure_that_does_not_come_back_stands) {
    EXPECT_EXIT(1, "WRONG_AT=7 " RUN "count --case gather:n=300,calls=20");
    EXPECT_CONTAINS(results(), "\"status\":\"flaky\"");
    EXPECT_EXIT(1, "SYNCHRONOUS=1 WRONG_AT=7 " RUN "count --case gather:n=300,calls=20");
    EXPECT_CONTAINS(results(), "\"status\":\"fail\"");
    EXPECT_CONTAINS(results(), "in call 7 of 20");
    EXPECT_CONTAINS(results(), "found is gather:n=300,calls=20\"");
    EXPECT_EXIT(1, "SYNCHRONOUS=1 WRONG_AT=7 CRASH_AT=25 " RUN "count --case gather:n=300,calls=20");
    EXPECT_CONTAINS(results(), "in call 7 of 20");
}

Test(sequences, a_crash_names_its_batch) {
    EXPECT_EXIT(1, "CRASH_AT=7 " RUN "count --case gather:n=300,calls=20");
    EXPECT_CONTAINS(results(), "\"status\":\"crash\"");
    EXPECT_CONTAINS(results(), "in calls 5 to 12 of 20");
}

Test(sequences, a_known_issue_hides_no_fault_of_a_later_call) {
    write_file("known.yaml",
               "version: 1\nissues:\n- {subject: kept/count, versions: '*', cases: {calls: 20}, cause: x, "
               "check: reference, example: 'gather:n=9,calls=20'}");
    EXPECT_EXIT(0, "SYNCHRONOUS=1 WRONG_AT=2 " RUN "count --known known.yaml --case gather:n=300,calls=20");
    EXPECT_EXIT(1, "SYNCHRONOUS=1 WRONG_AT=2 WRONG_AGAIN_AT=19 " RUN
                   "count --known known.yaml --case gather:n=300,calls=20");
    EXPECT_CONTAINS(results(), "a later fault");
}

Test(sequences, the_digest_is_that_of_the_named_case_at_any_size) {
    EXPECT_EXIT(0, RUN "later --case gather:n=70000 --case gather:n=70000,calls=9 && "
                       "test $(grep -o '\"digest\":\"[0-9a-f]*' out/results.jsonl | uniq -d | wc -l) = 1");
}

Test(sequences, no_call_is_outside_the_contract_and_files_and_work_in_place_are_taken) {
    write_file("keys.txt", "3 1 2 -5 8\n");
    EXPECT_EXIT(0, RUN
                "numbers --case sort:key=f32,n=1,input=float-specials,seed=1,calls=100 "
                "--case sort:key=f32,input=@keys.txt,calls=20 --case sort:key=f32,n=99,inplace=yes,calls=20");
    cr_expect(count_results("\"status\":\"pass\"") == 3, "%s", results());
}

Test(sequences, each_call_may_allocate_and_a_lack_of_memory_is_a_skip) {
    EXPECT_EXIT(0, RUN "memory --case gather:n=300,calls=20");
    EXPECT_EXIT(3, "BYTES=40000000 " RUN "memory --case gather:n=300,calls=20");
    EXPECT_CONTAINS(results(), "too little memory");
}

Test(sequences, bench_checks_sequences_and_refusals_but_does_not_time_them) {
    EXPECT_EXIT(0, "primcheck bench --out out " KEPT "memory --case gather:n=300 --case gather:n=300,calls=9 "
                   "--case gather:n=300,refuse=3");
    cr_expect(count_results("\"status\":\"pass\"") == 3 && count_results("\"samples") == 1, "%s", results());
}
