/* A subject is checked fully inside its contract, and is never called outside it. */
#include "tests/support.h"

TestSuite(contracts, .init = enter_scratch, .fini = leave_scratch);

#define RUN                                                                                                  \
    "primcheck run --out out --backend sim --device 0 --modules " MODULES "/contracts --subject contract/"

Test(contracts, a_range_of_keys_gets_stand_ins_for_a_whole_suite) {
    EXPECT_EXIT(0, RUN "range");
    cr_expect(count_results("lowest=-3,below=8192") > 300);
    cr_expect(count_results("\"status\":\"pass\"") > 300);
    EXPECT_EXIT(1, "WRONG=1 " RUN "range --fail-fast");
}

Test(contracts, fixed_bins_get_stand_ins_for_a_whole_suite) {
    EXPECT_EXIT(0, RUN "fixed-bins");
    cr_expect(count_results("\"status\":\"pass\"") > 100);
    EXPECT_EXIT(1, "WRONG=1 " RUN "fixed-bins --fail-fast");
}

Test(contracts, keys_outside_the_range_never_reach_the_subject) {
    EXPECT_EXIT(3, RUN "range --case sort:key=i32,n=9");
    EXPECT_EXIT(3, RUN "range --case sort:key=i32,n=9,lowest=-4,below=5");
    EXPECT_CONTAINS(read_file("out/results.jsonl"), "has a range of keys");
    EXPECT_EXIT(0, RUN "range --case sort:key=i32,n=9,lowest=-3,below=5");
    write_file("keys.txt", "8191\n-3\n8192\n");
    EXPECT_EXIT(0, RUN "range --case sort:key=i32,n=2,input=@keys.txt");
    EXPECT_EXIT(3, RUN "range --case sort:key=i32,input=@keys.txt");
    EXPECT_CONTAINS(read_file("out/results.jsonl"), "outside its contract's range");
}

Test(contracts, a_top_k_that_is_built_for_one_shape_gets_stand_ins) {
    static const char *const rows[][2] = {
        {"one-k", "n: 9000, input: ties"},
        {"one-row-length", "n: 256, input: ties, segments: rows-128"},
        {"short-rows", "n: 256, input: ties, segments: rows-2, k: 1"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        char suite[200];
        snprintf(suite, sizeof suite, "version: 1\nstand-ins: true\ngroups: [{op: topk, product: {%s}}]\n",
                 rows[i][1]);
        write_file("suite.yaml", suite);
        EXPECT_EXIT(0, RUN "%s --suite suite.yaml", rows[i][0]);
        EXPECT_EXIT(1, "WRONG=1 " RUN "%s --suite suite.yaml", rows[i][0]);
    }
}

Test(contracts, a_range_that_makes_no_sense_is_refused) {
    static const char *const rows[][2] = {
        {"sort:n=9,lowest=5", "lowest needs below"},
        {"sort:n=9,lowest=5,below=5", "less than below"},
        {"sort:key=u8,n=9,below=257", "from 0 to 256"},
        {"sort:n=9,lowest=-1,below=5", "from 0 to 4294967296"},
        {"sort:key=f16,n=9,lowest=2049,below=4000", "holds exactly"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(2, RUN "range --case %s", rows[i][0]);
        EXPECT_CONTAINS(printed(), rows[i][1]);
    }
}

Test(contracts, subjects_get_no_new_kind_of_call_that_they_could_not_decline) {
    EXPECT_EXIT(0, RUN "any-argsort");
    EXPECT_EXIT(3, RUN "any-argsort --case sort:key=i32,val=index64,n=9");
    cr_expect(count_results("does not have allows_index64") == 1);
    EXPECT_EXIT(0, RUN "indices-only");
    EXPECT_EXIT(3, RUN "indices-only --case sort:key=i32,val=u32,values=mixed,n=9");
    EXPECT_CONTAINS(read_file("out/results.jsonl"), "values are not positions");
}

Test(contracts, any_order_keeps_values_with_their_keys) {
    EXPECT_EXIT(0, RUN "unordered");
    EXPECT_EXIT(1, "WRONG=1 " RUN "unordered --case unique:val=u32,n=99");
    EXPECT_CONTAINS(printed(), "values not paired with their keys");
}

Test(contracts, a_deterministic_subject_must_give_the_same_bits_again) {
    EXPECT_EXIT(0, RUN "scan");
    EXPECT_EXIT(1, "WRONG=1 " RUN "scan --case scan:type=f32,n=99,input=rounding");
    cr_expect(count_results("\"check\":\"deterministic\"") == 1);
}

Test(contracts, a_nan_is_outside_the_contract_of_a_maximum_that_does_not_pass_it_on) {
    EXPECT_EXIT(3, RUN "scan --case scan:type=f32,n=99,input=nans,with=max");
    EXPECT_CONTAINS(read_file("out/results.jsonl"), "does not declare propagates_nans");
}

Test(contracts, measured_data_is_held_to_the_bound_and_told_where_that_says_little) {
    write_file("items.txt", "0.1\n0.7\n1e-3\n-2.5e4\nnan\n");
    EXPECT_EXIT(0, RUN "scan --case scan:type=f32,input=@items.txt");
    cr_expect(count_results("\"status\":\"pass\"") == 1);
    EXPECT_EXIT(0, "seq 0.13 0.13 30 >long.txt");
    EXPECT_EXIT(0, "primcheck run --out out --backend sim --device 0 --subject own/level-scan --case "
                   "scan:type=bf16,input=@long.txt");
    cr_expect(count_results("\"status\":\"note\"") == 1);
    EXPECT_CONTAINS(read_file("out/results.jsonl"), "140 outputs were hardly checked");
}

Test(contracts, a_group_may_have_its_own_sim_limit) {
    write_file("suite.yaml", "version: 1\nsim-limit: 10\ngroups:\n"
                             "  - {op: scan, product: {type: f32, n: [10, 11]}}\n"
                             "  - {op: scan, sim-limit: 20, product: {type: f32, n: [20, 21]}}\n");
    EXPECT_EXIT(0, RUN "scan --suite suite.yaml");
    cr_expect(count_results("too large for sim") == 2);
    cr_expect(count_results("\"status\":\"pass\"") == 2);
}

Test(contracts, a_known_need_for_aligned_scratch_hides_no_wrong_answer) {
#define SHIFTED "sort:key=i32,n=99,input=extremes,below=8192,scratch-shift=1"
    write_file("known.yaml",
               "version: 1\nissues:\n"
               "  - {subject: contract/aligned, versions: '1.0', cases: {scratch-shift: 1}, check: error,\n"
               "     example: '" SHIFTED "', cause: It does not align it.}\n");
    EXPECT_EXIT(0, RUN "aligned --known known.yaml --case " SHIFTED);
    EXPECT_EXIT(1, "WRONG=1 " RUN "aligned --known known.yaml --case " SHIFTED);
}

#ifdef HEAVY_KERNEL
Test(contracts, a_suite_skips_a_grid_that_is_too_slow_but_not_one_that_hangs) {
#define RUN_HEAVY "primcheck run --out out --backend sim --modules " HEAVY_KERNEL " --suite suite.yaml"
    write_file("suite.yaml", "version: 1\nsim-limit: 2^17\n"
                             "groups: [{op: segreduce, product: {n: [9, 66001], segments: singletons}}]\n");
    EXPECT_EXIT(0, RUN_HEAVY);
    cr_expect(count_results("too slow for sim") == 1 && count_results("\"status\":\"pass\"") == 1);
    EXPECT_EXIT(1, "HANG=1 " RUN_HEAVY " --timeout 2s");
    cr_expect(count_results("\"status\":\"timeout\"") == 2);
}

Test(contracts, a_suite_skips_a_slow_grid_of_strided_lines_too) {
    write_file("suite.yaml", "version: 1\nsim-limit: 2^17\ngroups:\n"
                             "- {op: segscan, product: {n: 9, segments: one, stride: 9}}\n"
                             "- {op: segscan, product: {n: 66001, segments: one, stride: 66001}}\n");
    EXPECT_EXIT(0, RUN_HEAVY);
    cr_expect(count_results("too slow for sim") == 1 && count_results("\"status\":\"pass\"") == 1);
}
#endif
