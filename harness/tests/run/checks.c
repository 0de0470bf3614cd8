/* Each check, on subjects that are wrong on purpose. */
#include "run/check/host_method.h"
#include "tests/support.h"

TestSuite(checks, .init = enter_scratch, .fini = leave_scratch);

#define ON_SIM "primcheck run --out out --backend sim --device 0 --modules " MODULES "/wrong "
#define ON_MOCK "primcheck run --out out --backend cuda --modules " MODULES "/mock "

Test(checks, each_wrong_subject_fails_its_check_on_both_kinds_of_backend) {
    static const char *const rows[][4] = {
        {"loses-key", "sort:n=100", "reference",
         "items lost or invented: 1 of 100 items differ, first at 99"},
        {"unstable", "sort:val=u32,n=100,input=few-distinct", "reference", "not stable"},
        {"nothing", "sort:n=1", "reference", "nothing was written"},
        {"clean-scratch", "sort:n=5", "reference", "nothing was written"},
        {"past-end", "sort:n=100", "bounds", "wrote past the end: keys_out[100] of 100; 4 stray bytes"},
        {"past-end", "sort:n=0,shift=1", "bounds", "wrote past the end: keys_out[0] of 0"},
        {"before-start", "sort:n=9,shift=1", "bounds", "wrote before the start: keys_out[-1]"},
        {"scratch", "sort:n=9,scratch-shift=3", "bounds", "wrote past the end: scratch[40] of 40"},
        {"allocation", "sort:n=13", "bounds", "wrote past the end: allocated scratch[13] of 13"},
        {"past-count", "select:type=u8,n=9,keep=first", "bounds", "wrote past the count: items_out[1] was"},
        {"past-count", "select:type=u8,n=9,keep=first,inplace=yes", "bounds",
         "wrote past the count: items_out[1] was"},
        {"changes-input", "sort:n=9,input=all-zero", "input", "changed its input: keys_in[2] was 0 and is 1"},
        {"twice", "sort:n=100", "bounds", "wrote past the end"},
        {"wrapped-size", "sort:n=9", "error", "it asks for 18446744073709551607 bytes"},
        {"error", "sort:n=9", "error", "<bad> &"},
        {"scratch", "sort:n=13", "error", "while sizing the scratch: no size for 13"},
    };
    for (size_t i = 0; i < 2 * PC_COUNT(rows); i++) {
        const char *const *row = rows[i / 2];
        char *expected = pc_format("\"status\":\"fail\",\"check\":\"%s\",\"detail\":\"%s", row[2], row[3]);
        EXPECT_EXIT(1, "%s --subject wrong/%s --case %s", i % 2 == 0 ? ON_SIM : ON_MOCK, row[0], row[1]);
        EXPECT_CONTAINS(read_file("out/results.jsonl"), expected);
        free(expected);
    }
}

Test(checks, the_same_faults_fail_on_the_device_with_and_without_moats) {
    static const char *const rows[][4] = {
        {"loses-key", "sort:n=100", "reference", "items lost or invented"},
        {"unstable", "sort:val=u32,n=100,input=few-distinct", "reference", "not stable: 95 flaws"},
        {"past-end", "sort:n=100", "bounds", "wrote past the end: keys_out[100] of 100; 4 stray bytes"},
        {"before-start", "sort:n=9,shift=1", "bounds", "wrote before the start: keys_out[-1]"},
        {"scratch", "sort:n=9,scratch-shift=3", "bounds", "wrote past the end: scratch[40] of 40"},
        {"allocation", "sort:n=13", "bounds", "wrote past the end: allocated scratch[13] of 13"},
        {"twice", "sort:n=100", "bounds", "wrote past the end"},
        {"count-alone", "select:type=u8,n=9,keep=first", "reference", "wrong count: expected 1, got 9"},
        {"past-count", "select:type=u8,n=9,keep=first", "bounds", "wrote past the count: items_out[1] was"},
        {"past-count", "select:type=u8,n=9,keep=first,inplace=yes", "bounds",
         "wrote past the count: items_out[1] was 158"},
        {"changes-input", "sort:n=9,input=all-zero", "input", "changed its input: keys_in[2] was 0 and is 1"},
    };
    for (size_t i = 0; i < 2 * PC_COUNT(rows); i++) {
        const char *const *row = rows[i / 2];
        char *expected = pc_format("\"status\":\"fail\",\"check\":\"%s\",\"detail\":\"%s", row[2], row[3]);
        EXPECT_EXIT(1, "%s" ON_MOCK "--verify device --subject wrong/%s --case %s",
                    i % 2 == 0 ? "" : "MOCK_NO_MOATS=1 ", row[0], row[1]);
        cr_expect((strstr(printed(), "without moats") != NULL) == (i % 2 != 0));
        EXPECT_CONTAINS(read_file("out/results.jsonl"), expected);
        free(expected);
    }
}

Test(checks, both_methods_give_a_right_subject_the_frozen_digests) {
    write_file("suite.yaml",
               "version: 1\ngroups:\n"
               "  - {op: sort, product: {n: [1, 256, 300], val: [none, u32], input: every}}\n"
               "  - {op: select, product: {n: [0, 3000], type: u8, keep: every, inplace: every}}");
    EXPECT_EXIT(0, "primcheck golden update --suite suite.yaml --golden golden");
    EXPECT_EXIT(0, ON_MOCK "--subject 'right/*' --suite suite.yaml --golden golden --verify host && sort "
                           "out/results.jsonl > host");
    EXPECT_EXIT(0, ON_MOCK "--subject 'right/*' --suite suite.yaml --golden golden --verify device && sort "
                           "out/results.jsonl | cmp - host");
    cr_expect(count_results("\"pass\"") == 4 * 114 + 40);
    EXPECT_EXIT(3, "sed -i '2s/input=[0-9a-f]* a/input=0123456789abcdef a/' golden/digests.txt && " ON_MOCK
                   "--subject 'right/*' --suite suite.yaml --golden golden --verify device");
    EXPECT_CONTAINS(printed(), "the input that the device made is not the frozen one");
    EXPECT_EXIT(3, "sed -i '3s/answer=.*/answer=0123456789abcdef/' golden/digests.txt && " ON_MOCK
                   "--subject 'right/*' --suite suite.yaml --golden golden --verify device");
    EXPECT_CONTAINS(printed(), "a certified output is not the frozen answer");
}

Test(checks, an_entry_for_a_wrong_order_excuses_no_lost_key) {
    static const char *const ways[] = {ON_SIM, ON_MOCK "--verify device "};
    write_file("known.yaml",
               "version: 1\nissues:\n- {subject: wrong/*, versions: '*', cases: {n: 100}, cause: x, "
               "check: reference, wrong: {array: [keys_out, values_out], only: ties}, "
               "example: 'sort:n=100,seed=9'}");
    for (size_t way = 0; way < PC_COUNT(ways); way++) {
        EXPECT_EXIT(1,
                    "%s --known known.yaml --subject wrong/unstable --subject wrong/loses-key "
                    "--case sort:val=u32,n=100,input=few-distinct --case sort:val=u32,n=100",
                    ways[way]);
        cr_expect(count_results("\"status\":\"known\"") == 1 && count_results("\"status\":\"fail\"") >= 1);
    }
}

Test(checks, a_read_one_item_out_and_a_distant_write_fall_into_a_moat) {
    EXPECT_EXIT(1, ON_MOCK
                "--subject wrong/reads-past-end --subject wrong/far-away --case sort:n=512 --repeat 8");
    cr_expect(count_results("\"status\":\"crash\"") == 2);
    EXPECT_EXIT(0, "MOCK_NO_MOATS=1 " ON_MOCK "--subject wrong/reads-past-end --case sort:n=512");
}

Test(checks, a_device_that_cannot_see_flaws_is_not_believed) {
    EXPECT_EXIT(3, "MOCK_BLIND_FROM=0 " ON_MOCK "--subject right/sort --case sort:n=9");
    EXPECT_CONTAINS(printed(), "its checks are wrong about a known corruption");
    EXPECT_EXIT(3, "MOCK_BLIND_FROM=6000 " ON_MOCK
                   "--subject wrong/unstable --verify device --case sort:val=u32,n=6000,input=all-zero");
    EXPECT_CONTAINS(printed(), "the device and the CPU disagree");
    EXPECT_EXIT(1, "MOCK_BLIND_FROM=0 " ON_MOCK
                   "--subject wrong/unstable --verify host --case sort:val=u32,n=6000,input=all-zero");
}

Test(checks, a_crowded_launch_shows_a_subject_that_cannot_share) {
    EXPECT_EXIT(0, ON_MOCK "--subject wrong/not-in-company --case sort:n=1024");
    EXPECT_EXIT(1, ON_MOCK
                "--subject right/sort --subject wrong/not-in-company --case sort:n=1024,launch=crowded");
    EXPECT_CONTAINS(printed(), "called from two threads at once");
    cr_expect(count_results("\"pass\"") == 1);
    EXPECT_EXIT(0, ON_SIM "--subject right/sort --case sort:n=1024,launch=crowded");
}

Test(checks, an_argsort_does_not_pass_a_case_without_indices) {
    EXPECT_EXIT(3, ON_SIM "--subject wrong/no-indices --case sort:n=9");
    EXPECT_EXIT(1, ON_SIM "--subject wrong/no-indices --case sort:n=9,val=u32");
}

Test(checks, what_a_contract_allows_passes) {
    EXPECT_EXIT(0, ON_MOCK
                "--subject 'right/*' --subject tail/declared --subject wrong/allocation "
                "--case sort:val=u32,n=100,input=few-distinct --case select:type=u8,n=50,inplace=yes");
    cr_expect(count_results("\"status\":\"pass\"") == 7);
}

Test(checks, dirt_never_stands_in_for_a_byte_that_was_not_written) {
    write_file("suite.yaml",
               "version: 1\ngroups: [{op: select, product: {type: u8, n: 1, keep: all, seed: 0..1999}}]");
    EXPECT_EXIT(1, ON_SIM "--subject wrong/count-alone --suite suite.yaml");
    cr_expect(count_results("\"status\":\"fail\"") == 2000);
}

Test(checks, work_that_a_graph_does_not_hold_is_missed_at_its_replay) {
    EXPECT_EXIT(1, ON_SIM "--subject wrong/outside-graph --case sort:n=9,launch=graph");
    EXPECT_CONTAINS(printed(), "nothing was written");
}

Test(checks, input_outside_the_contract_is_never_a_pass_or_a_failure) {
    EXPECT_EXIT(3, ON_MOCK "--subject 'less/*' --case sort:key=f32,n=99,input=float-specials");
    cr_expect(count_results("\"status\":\"skip\",\"detail\":\"outside its contract (a key is NaN)") == 1);
    cr_expect(count_results("\"status\":\"note\",\"check\":\"reference\"") == 1);
    cr_expect(count_results("\"status\":\"note\",\"check\":\"error\"") == 1);
    write_file("suite.yaml",
               "version: 1\ncases: ['sort:key=f32,n=99,input=float-specials', 'sort:key=f32,n=1']");
    EXPECT_EXIT(0, ON_MOCK "--subject less/copy --suite suite.yaml");
    EXPECT_EXIT(1, ON_MOCK "--subject less/copy --case sort:key=f32,n=99,input=extremes");
}

Test(checks, a_reference_that_disagrees_with_a_golden_file_blames_the_harness) {
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=5', 'sort:n=6']");
    EXPECT_EXIT(0, "primcheck golden update --suite suite.yaml --golden golden");
    EXPECT_EXIT(0, ON_SIM "--subject right/sort --suite suite.yaml --golden golden");
    static const char *const parts[] = {"input", "answer"};
    for (size_t i = 0; i < PC_COUNT(parts); i++) {
        EXPECT_EXIT(0,
                    "mkdir -p edited && sed '2s/%s=[0-9a-f]*/%s=0123456789abcdef/' golden/digests.txt > "
                    "edited/digests.txt",
                    parts[i], parts[i]);
        EXPECT_EXIT(3, ON_SIM "--subject right/sort --suite suite.yaml --golden edited");
        EXPECT_CONTAINS(printed(), "sort:n=5: the harness or its golden file is broken");
        cr_expect(count_results("\"status\":\"skip\",\"check\":\"golden\"") == 1 &&
                  count_results("\"pass\"") == 1);
    }
}

static bool always(const pc_call *answer, const pc_contract *contract, uint64_t i) {
    return answer != NULL && contract != NULL && i > 0;
}

Test(checks, the_golden_digest_catches_what_a_broken_comparison_lets_through) {
    static pc_case_data data;
    static uint32_t memory[2][4];
    pc_job job = {.frozen = true};
    const pc_case named = parse_case("sort:n=2,inplace=yes");
    pc_case_data_begin(&data, &named, &job);
    pc_op lenient = *data.shape.op;
    lenient.may_swap = always;
    data.shape.op = &lenient;

    pc_verdict verdict;
    pc_thread thread = {.guarded = {.buffers = {{"keys_out", &data.shape.arrays[1], 0, 8}},
                                    .buffer_count = 1,
                                    .used = 8,
                                    .before = (uint8_t *)memory[0],
                                    .after = (uint8_t *)memory[1]}};
    pc_execution execution = {.thread = &thread, .data = &data, .verdict = &verdict};
    execution.answer = pc_case_data_answer(&data, &execution.contract);
    job.golden.answer = execution.answer->digest;
    for (size_t swapped = 0; swapped < 2; swapped++) {
        memory[1][swapped] = ((const uint32_t *)execution.answer->call.keys_out)[0];
        memory[1][1 - swapped] = ((const uint32_t *)execution.answer->call.keys_out)[1];
        pc_judge_on_host(&execution);
        EXPECT_TEXT(verdict.check, swapped ? "golden" : "");
    }
    pc_case_data_end(&data);
}
