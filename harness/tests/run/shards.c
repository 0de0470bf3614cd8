/* Runs in parts, and on several devices. */
#include "run/distributed/placement.h"
#include "tests/support.h"

static void set_up(void) {
    enter_scratch();
    write_file("suite.yaml", "version: 1\nstand-ins: true\n"
                             "groups: [{op: sort, product: {n: 1..40, key: [u32, u8, f32], seed: 0..1}}]");
}

TestSuite(shards, .init = set_up, .fini = leave_scratch);

#define RUN "primcheck run --backend sim --modules " MODULES "/wrong --suite suite.yaml --subject right/sort "
#define IN_SHARDS(options) "for i in 1 2 3 4; do " RUN options " --shard $i/4 --out s$i; done; "

Test(shards, merged_they_have_the_results_and_the_verdict_of_the_whole) {
    EXPECT_EXIT(0, RUN "--out whole && sort whole/results.jsonl > sorted");
    EXPECT_EXIT(
        0, IN_SHARDS("") "primcheck merge s3 s1 s4 s2 --out out && sort out/results.jsonl | cmp - sorted");
    cr_expect(count_results("\"pass\"") == 2 * 80 &&
              pc_json_count(json_object_get(run_json(), "totals"), "skip") == 320);
    cr_expect(json_object_get(run_json(), "shard") == NULL &&
              json_array_size(json_object_get(run_json(), "devices")) == 2);
    EXPECT_EXIT(0, "wc -l s?/results.jsonl | awk '/jsonl/ && ($1 < 105 || $1 > 135) { exit 1 }'");
    EXPECT_EXIT(1, IN_SHARDS("--subject wrong/loses-key") "primcheck merge s? --out out");
}

Test(shards, merge_refuses_what_is_not_one_whole_run) {
    static const struct {
        const char *command;
        int exit_code;
        const char *cause;
    } rows[] = {
        {"primcheck merge s1 s3", 3, "these shards are missing: 2/4, 4/4"},
        {"primcheck merge s1 s2 s3 s4 s2", 2, "are both shard 2"},
        {"primcheck merge s1 s2 s3 s4 --out ./s4", 2, "would replace one of the shards"},
        {"primcheck merge s1 nowhere", 2, "nowhere/run.json"},
        {RUN "--out x; primcheck merge x", 2, "x is not from a run with --shard"},
        {RUN "--out x --shard 4/5; primcheck merge s1 s2 s3 x", 2, "another number of shards"},
        {RUN "--out x --shard 4/4 --case sort:n=99; primcheck merge s1 s2 s3 x", 2, "other cases"},
        {"rm -rf x; cp -r s4 x; echo '{\"keys\":[1]}' >x/doubts.jsonl; " RUN
         "--out x --shard 4/4 --resume; primcheck merge s1 s2 s3 x",
         3, "x saw a fault"},
        {RUN "--out x --shard 4/4 --subject wrong/nothing; primcheck merge s1 s2 s3 x", 2, "other subjects"},
        {RUN "--out x --shard 4/4 --repeat 2; primcheck merge s1 s2 s3 x", 2, "other options"},
        {RUN "--out x --shard 4/4 --device 0; primcheck merge s1 s2 s3 x", 2, "another model of device"},
        {"cp -r " MODULES
         "/wrong m; echo >> m/wrong.sim.so; primcheck run --backend sim --modules m --suite suite.yaml "
         "--subject right/sort --out x --shard 4/4; primcheck merge s1 s2 s3 x",
         2, "another build"},
        {"rm -r x; cp -r s4 x; sed -i '$d' x/results.jsonl; primcheck merge s1 s2 s3 x", 3,
         "results that run.json counts"},
        {"sed -i 's/\"finished\": true/\"finished\": false/' s2/run.json; primcheck merge s?", 3,
         "s2 is unfinished"},
        {RUN "--shard 0/4", 2, "--shard takes I/N"},
        {RUN "--shard 5/4", 2, "--shard takes I/N"},
        {RUN "--shard 2", 2, "--shard takes I/N"},
    };
    EXPECT_EXIT(0, IN_SHARDS("") "true");
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(rows[i].exit_code, "%s", rows[i].command);
        EXPECT_CONTAINS(printed(), rows[i].cause);
    }
}

Test(shards, a_shard_that_checked_nothing_is_no_pass_until_it_is_merged) {
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=5']");
    EXPECT_EXIT(0, "for i in 1 2; do " RUN
                   "--shard $i/2 --out s$i; echo \"exit $?\"; done; primcheck merge s? --out out");
    EXPECT_CONTAINS(printed(), "exit 3");
    write_file("suite.yaml", "version: 1\ncases: ['sort:key=u8,n=5']");
    EXPECT_EXIT(3, IN_SHARDS("") "primcheck merge s? --out out");
    EXPECT_CONTAINS(read_file("out/run.json"), "nothing was checked of right/sort");
}

Test(shards, devices_of_other_machines_get_numbers_of_their_own) {
    EXPECT_EXIT(
        0,
        IN_SHARDS(
            "") "sed -i 's/\"host\": \".*\"/\"host\": \"far\"/' s2/run.json && primcheck merge s? --out out");
    const pc_device_record far =
        pc_device_from_json(json_array_get(json_object_get(run_json(), "devices"), 3));
    EXPECT_TEXT(far.host, "far");
    cr_expect(far.index == 3 && pc_local_index(&far) < 2);
    cr_expect(count_results("\"device\":3") > 50 &&
              count_results("\"device\":3") + count_results("\"device\":1") == 240);
}

Test(shards, a_merge_keeps_members_that_it_does_not_know) {
    EXPECT_EXIT(
        0, IN_SHARDS(
               "") "sed -i 's/\"wave_size\":/\"novel\": 7, &/' s?/run.json && primcheck merge s? --out out");
    cr_expect(pc_json_count(json_array_get(json_object_get(run_json(), "devices"), 0), "novel") == 7);
    cr_expect(pc_json_count(json_array_get(json_object_get(run_json(), "modules"), 0), "novel") == 7);
}

Test(shards, ranks_that_each_see_one_gpu_as_number_0_do_not_share_it) {
    json_t *visible = json_loads(
        "[[{\"index\":0,\"uuid\":\"a\",\"model\":\"m\"}], [{\"index\":0,\"uuid\":\"b\",\"model\":\"m\"}]]", 0,
        NULL);
    pc_rank_devices ranks[] = {{.visible = pc_devices_from_json(json_array_get(visible, 0))},
                               {.visible = pc_devices_from_json(json_array_get(visible, 1))}};
    pc_devices used = pc_place_ranks(ranks, PC_COUNT(ranks), false, false);
    const pc_assignment *second = &ranks[1].assignment;
    cr_expect(used.count == 2 && second->devices.items[0].index == 1 &&
              pc_local_index(&second->devices.items[0]) == 0);
    cr_expect(second->shares[0].index == 1 && second->shares[0].count == 2);
    pc_devices_free(&used);
    pc_rank_devices_free(&ranks[0]);
    pc_rank_devices_free(&ranks[1]);
    json_decref(visible);
}

Test(shards, ctest_allots_a_gpu) {
    EXPECT_EXIT(0, "MOCK_DEVICES=3 CTEST_RESOURCE_GROUP_0_GPUS=id:2,slots:1 primcheck run --out out "
                   "--backend cuda --modules " MODULES "/mock --suite suite.yaml --subject right/sort");
    cr_expect(count_results("\"device\":2") == 240 && count_results("\"case\"") == 240);
}

Test(shards, ctest_shares_out_gpus_of_one_model) {
    EXPECT_EXIT(0,
                "home=$(dirname " PROGRAM ")/.. && mkdir -p bin lib/primcheck share && cp " PROGRAM " bin && "
                "cp -rL \"$home/share/primcheck\" share && cp " MODULES "/mock/backend.cuda.so " MODULES
                "/timed/timed.cuda.so lib/primcheck && "
                "echo \"include($PWD/share/primcheck/ctest.cmake)\" > CTestTestfile.cmake");
    write_file("share/primcheck/cases/smoke.yaml", "version: 1\ncases: ['sort:n=2,input=reversed']");
    EXPECT_EXIT(0, "MOCK_DEVICES=3 ctest -j3 -L cuda && cat primcheck-out/cuda/timed/*/run.json");
    EXPECT_CONTAINS(printed(), "0 tests failed out of 3");
    cr_expect(strstr(printed(), "GPU-0") != NULL && strstr(printed(), "GPU-1") != NULL &&
              strstr(printed(), "GPU-2") != NULL);
}

Test(shards, a_device_that_checked_nothing_does_not_pass_the_screen) {
    EXPECT_EXIT(3, "MOCK_DEVICES=2 MOCK_FULL=1 primcheck run --out out --backend cuda --modules " MODULES
                   "/mock --subject right/sort --case sort:n=9 --verify host --every-device");
    EXPECT_CONTAINS(printed(), "nothing was checked on cuda:1");
}

Test(shards, a_launcher_without_mpi_is_told_of_shards) {
    EXPECT_EXIT(3, "home=$(dirname " PROGRAM ")/.. && mkdir -p bin lib/primcheck && cp " PROGRAM
                   " bin && ln -s \"$home/share\" . && "
                   "ln -s \"$home/lib/primcheck/backend.sim.so\" lib/primcheck && SLURM_PROCID=0 "
                   "SLURM_STEP_NUM_TASKS=2 bin/" RUN);
    EXPECT_CONTAINS(printed(), "built without MPI; give each task its own --shard");
    EXPECT_EXIT(0, "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2 bin/" RUN "--shard 1/2");
}

Test(shards, every_device_names_the_one_that_computes_wrongly) {
    EXPECT_EXIT(1, RUN "--modules " MODULES "/sick --every-device --out out");
    EXPECT_CONTAINS(printed(), "1 of 4 devices disagrees with the others");
    EXPECT_CONTAINS(printed(), "UUID card-2");
    EXPECT_LACKS(printed(), "UUID card-1");
    cr_expect(count_results("\"fail\"") == 16 && count_results("\"device\":2,\"status\":\"fail\"") == 16);
}
