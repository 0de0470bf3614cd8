/* The schemas in reports/, against real output. */
#include "tests/frozen/samples.h"

TestSuite(schema, .init = enter_samples, .fini = leave_scratch);

#define VALIDATE SOURCE_DIR "/harness/tests/frozen/validate "
#define RUN_SCHEMA SOURCE_DIR "/reports/run.schema.json "
#define RESULT_SCHEMA SOURCE_DIR "/reports/result.schema.json "
#define STRICT "--subject frozen/strict --suite ops.yaml --op sort --op bucketsort "

Test(schema, it_describes_every_member_of_fresh_and_frozen_folders) {
    static const struct {
        const char *folder;
        const char *command;
        int exit_code;
    } rows[] = {
        {"plain", RUN STRICT "--budget 1m --repeat 2 --every-device --strict --label a --commit b", 0},
        {"failing", RUN "--subject frozen/undeclared --suite ops.yaml --known known.yaml --case sort:n=1", 1},
        {"moody",
         RUN
         "--device 0 --subject frozen/moody --repeat 2 --case sort:n=101 --case sort:n=103 --case sort:n=104 "
         "--case sort:key=f32,n=40,input=float-specials --case sort:key=f32,input=@data/keys.npy",
         1},
        {"skipped", RUN "--subject frozen/strict --case sort:key=u8,n=1", 3},
        {"refused",
         "mkdir bad && echo >bad/a.sim.so && cp -r fresh/plain fresh/refused && " RUN "--modules bad", 3},
        {"shard-1", RUN STRICT "--shard 1/2", 0},
        {"shard-2", RUN STRICT "--shard 2/2", 0},
        {"merged", "primcheck merge fresh/shard-?", 0},
        {"bench", "primcheck bench --backend sim --modules modules --subject frozen/strict --case sort:n=9",
         0},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(rows[i].exit_code, "%s --out fresh/%s", rows[i].command, rows[i].folder);
    }
    EXPECT_LACKS(read_file("fresh/refused/run.json"), "totals");
    EXPECT_EXIT(0, VALIDATE RUN_SCHEMA "fresh/*/run.json results/*/run.json");
    EXPECT_TEXT(printed(), "21 checked, 0 faults\n");
    EXPECT_EXIT(0, VALIDATE RESULT_SCHEMA "fresh/*/results.jsonl results/*/results.jsonl");
}

Test(schema, it_describes_the_frozen_and_the_published_qualification) {
    EXPECT_EXIT(0, VALIDATE SOURCE_DIR
                "/reports/qualification.schema.json qualification/qualification.json " SOURCE_DIR
                "/reports/h100/qualification.json");
    EXPECT_TEXT(printed(), "2 checked, 0 faults\n");
}

Test(schema, a_later_member_is_allowed_but_must_be_described) {
    EXPECT_EXIT(0, "sed 's/\"moats\"/\"later\": 1, &/' results/bench/run.json >run.json");
    EXPECT_EXIT(0, VALIDATE "--as-published " RUN_SCHEMA "run.json");
    EXPECT_EXIT(1, VALIDATE RUN_SCHEMA "run.json");
    EXPECT_CONTAINS(printed(),
                    "$.devices[0]: Additional properties are not allowed ('later' was unexpected)");

    EXPECT_EXIT(
        0, "sed '1s/{/{\"later\":1,/; 2s/\"pass\"/\"good\"/' results/bench/results.jsonl >results.jsonl");
    EXPECT_EXIT(1, VALIDATE RESULT_SCHEMA "results.jsonl");
    EXPECT_CONTAINS(printed(), "results.jsonl:1: $: Additional properties are not allowed ('later'");
    EXPECT_CONTAINS(printed(), "results.jsonl:2: $.status: 'good' is not one of");
}
