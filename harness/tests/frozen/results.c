/* Result folders that earlier releases wrote. */
#include "tests/frozen/samples.h"

TestSuite(results, .init = enter_samples, .fini = leave_scratch);

Test(results, each_opens_whole_with_its_verdict) {
    static const struct {
        const char *folder;
        int exit_code;
        const char *totals;
        const char *finding;
    } rows[] = {
        {"ops", 1, "FAILED: 51 pass, 39 fail, 23 skip",
         "changed its input: items_in[0] was 2219120097 and is 0"},
        {"suite", 0, "PASSED: 64 pass, 46 skip", "in 0.1 s"},
        {"statuses", 1,
         "FAILED: 8 pass, 2 fail, 1 flaky, 1 crash, 1 timeout, 1 known, 1 fixed, 1 note, 1 skip",
         "--repeat 2"},
        {"bench", 0, "PASSED: 2 pass", " 9.0634 "},
        {"shard-1", 0, "PASSED: 8 pass, 2 skip", "shard 1 of 2"},
        {"merged", 0, "PASSED: 14 pass, 4 skip", "in 0.0 s"},
        {"ranks", 0, "PASSED: 5 pass", "none of the 2 devices disagrees"},
        {"unfinished", 3, "INCOMPLETE: 3 pass", "did not finish"},
        {"doubtful", 3, "INCOMPLETE: 1 pass", "the worker exited with code 9"},
        {"refused", 3, "INCOMPLETE: 0 pass", "no device for the backend cuda"},
        {"earlier", 1, "FAILED: 6 pass, 2 fail, 4 skip", "--subject wrong/unstable"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(rows[i].exit_code, "primcheck report results/%s", rows[i].folder);
        EXPECT_CONTAINS(printed(), rows[i].totals);
        EXPECT_CONTAINS(printed(), rows[i].finding);
    }
}

Test(results, a_merge_keeps_every_member) {
    EXPECT_EXIT(0, "primcheck merge results/shard-2 results/shard-1 --out out");
    cr_expect(pc_json_count(run_json(), "merged_shards") == 2);
    EXPECT_TEXT(pc_json_text(json_array_get(json_object_get(run_json(), "devices"), 3), "host"), "node2");
    EXPECT_EXIT(0, "diff results/merged/results.jsonl out/results.jsonl");
    EXPECT_EXIT(1, "primcheck merge results/statuses --out out");
    EXPECT_EXIT(0, "diff results/statuses/results.jsonl out/results.jsonl");
}

Test(results, they_compare_with_each_other_and_with_a_fresh_run) {
    EXPECT_EXIT(0, RUN "--subject frozen/strict --suite ops.yaml --op sort --op scan --out out >log && "
                       "primcheck compare results/merged out");
    EXPECT_CONTAINS(printed(), "PASSED: 14 passing as before\n");
    EXPECT_EXIT(1, "primcheck compare results/merged results/shard-1");
    EXPECT_CONTAINS(printed(), "FAILED: 6 lost, 8 passing as before\n");
    EXPECT_EXIT(0, "primcheck compare results/earlier results/earlier");
    EXPECT_CONTAINS(printed(), "PASSED: 2 failing as before, 6 passing as before\n");
    EXPECT_EXIT(1, "cp -r results/bench slow && sed -i -E '1s/(\\[|,)0[.]01/\\10.91/g' slow/results.jsonl && "
                   "primcheck compare results/bench slow");
    EXPECT_CONTAINS(printed(), "1 slower");
}

Test(results, a_new_run_may_take_their_folder) {
    EXPECT_EXIT(0, "mv results/earlier out && " RUN "--subject frozen/strict --case sort:n=1 --out out");
    cr_expect(count_results("\"case\"") == 2);
}

Test(results, a_qualification_opens_whole_with_its_verdict) {
    EXPECT_EXIT(1, "primcheck report qualification");
    EXPECT_CONTAINS(printed(), "not covered: large, which needs a GPU");
    EXPECT_CONTAINS(printed(),
                    "failure: frozen/undeclared, 2 times, as in sort:val=u32,n=50,input=all-equal\n"
                    "      fail in standard: not stable: 50 of 50 items differ, first at 0\n"
                    "FAILED: 12 pass, 2 fail, 2 known, 4 skip");
    EXPECT_EXIT(0, "primcheck compare qualification qualification");
    EXPECT_CONTAINS(printed(), "PASSED: 0 of 3 parts are worse");
}
