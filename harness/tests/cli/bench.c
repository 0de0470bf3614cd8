/* `bench`, and `compare` on its results. No test here depends on how long anything takes. */
#include "result/timing.h"
#include "tests/digest.h"

TestSuite(bench, .init = enter_scratch, .fini = leave_scratch);

#define BENCH "primcheck bench --out out --backend cuda --modules " MODULES "/mock --samples 9 "

Test(bench, only_what_passes_gets_a_time) {
    EXPECT_EXIT(1, BENCH
                "--subject right/sort --subject wrong/loses-key --subject right/select --case sort:n=100 "
                "--case sort:n=200 --case select:type=u8,n=100,keep=first,inplace=yes");
    cr_expect(count_results("\"median_ms\"") == 3 && count_results("\"fail\"") == 2);
    cr_expect(count_results("\"bytes\":800,") == 1 && count_results("\"bytes\":209,") == 1);
    EXPECT_CONTAINS(printed(), "sort:n=200\n  right/sort ");
    EXPECT_EXIT(0,
                "grep -c -E '\"samples_ms\":\\[([0-9.e-]+,){8}[0-9.e-]+\\]' out/results.jsonl | grep -x 3");
    EXPECT_CONTAINS(read_file("out/report.html"), "<figcaption>sort <small>Mock");
    EXPECT_CONTAINS(read_file("out/report.html"),
                    "<figcaption>select:type=u8,keep=first,inplace=yes <small>");
    EXPECT_CONTAINS(read_file("out/report.html"), "right/sort, n = 200: ");
}

Test(bench, it_keeps_to_one_card_of_a_model) {
    EXPECT_EXIT(0, "MOCK_DEVICES=3 " BENCH
                   "--subject right/sort --case sort:n=1 --case sort:n=2 --case sort:n=3");
    cr_expect(count_results("\"device\":0") == 3 &&
              json_array_size(json_object_get(run_json(), "devices")) == 1);
}

Test(bench, subjects_take_turns_on_fresh_input) {
    EXPECT_EXIT(0, BENCH "--modules " MODULES
                         "/timed --subject 'timed/[ab]' --case sort:n=2,input=reversed 2> calls");
    EXPECT_TEXT(read_file("calls"), "ab"
                                    "ab"
                                    "ba"
                                    "ab"
                                    "ba"
                                    "ab"
                                    "ba"
                                    "ab"
                                    "ba"
                                    "ab"
                                    "ba"
                                    "ab\n");
    EXPECT_EXIT(0,
                "primcheck bench --out out --backend sim --device 0 --samples 8 --modules " MODULES "/timed "
                "--subject timed/a --case sort:n=2,input=reversed");
    cr_expect(count_results("\"median_ms\"") == 1);
}

Test(bench, a_subject_that_fails_while_it_is_timed_gets_no_time) {
    EXPECT_EXIT(1, BENCH "--modules " MODULES "/timed --subject timed/tires --case sort:n=2,input=reversed");
    cr_expect(count_results("\"flaky\",\"check\":\"error\",\"detail\":\"while it was timed: tired\"") == 1);
    cr_expect(count_results("\"median_ms\"") == 0);
}

Test(bench, a_stand_in_across_ranks_has_its_phases_timed) {
    write_file("suite.yaml",
               "version: 1\nstand-ins: true\ngroups: [{op: bucketsort, product: {n: 9, key: u64}}]");
    EXPECT_EXIT(0, "primcheck bench --out out --backend sim --device 0 --samples 8 --modules " MODULES
                   "/ranks --subject ranks/right --suite suite.yaml");
    cr_expect(count_results("\"pass\"") == 1 && count_results("\"phase_ms\":{\"gather\":") == 1);
}

Test(bench, the_interval_of_a_median_is_that_of_the_binomial) {
    static const uint32_t rows[][2] = {{8, 1}, {11, 1}, {12, 2}, {21, 5}, {99, 37}};
    float samples[PC_MOST_SAMPLES];
    for (size_t r = 0; r < PC_COUNT(rows); r++) {
        const uint32_t count = rows[r][0];
        for (uint32_t i = 0; i < count; i++) {
            samples[i] = (float)(count - i);
        }
        const pc_estimate found = pc_estimate_median(samples, count);
        cr_expect(found.low == rows[r][1] && found.high == count + 1 - rows[r][1] &&
                      2 * found.median == count + 1,
                  "%u", count);
    }
}

/* A copy of `out` with these samples. */
static void fake(const char *folder, const char *samples) {
    cr_assert(shell("rm -rf %s && cp -r out %s && sed -i 's/\"samples_ms\":[^]]*/\"samples_ms\":[%s/' "
                    "%s/results.jsonl",
                    folder, folder, samples, folder) == 0);
}

#define NINE(time) time "," time "," time "," time "," time "," time "," time "," time "," time

Test(bench, compare_needs_the_whole_interval_past_the_threshold) {
    static const struct {
        const char *old;
        const char *new;
        const char *options;
        int exit_code;
        const char *text;
    } rows[] = {
        {NINE("10"), NINE("10.5"), "", 1,
         "slower   right/sort  sort:n=100: 10.0000 ms -> 10.5000 ms, +5.0% (+5.0% to +5.0%)"},
        {NINE("10"), NINE("10.5"), "--threshold 6%", 0, "0 slower, 1 same"},
        {NINE("10"), NINE("10.1"), "", 0, "0 slower, 1 same"},
        {NINE("10"), NINE("9"), "", 0, "faster   right/sort"},
        {NINE("10"), "10," NINE("11"), "", 0,
         "+10.0% (+0.0% to +10.0%)\nspeed, at a threshold of 2%: 0 slower, 1 unclear"},
        {NINE("0.01"), NINE("0.012"), "", 0, "0 slower, 1 same"},
        {NINE("0.01"), NINE("0.014"), "", 1, "1 slower"},
        {NINE("10"), "", "", 1, "untimed  right/sort"},
        {NINE("10"), NINE("10"), "--threshold fast", 2, "--threshold takes a percentage"},
    };
    EXPECT_EXIT(0, BENCH "--subject right/sort --case sort:n=100");
    forget_digest("out");
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        fake("old", rows[i].old);
        fake("new", rows[i].new);
        EXPECT_EXIT(rows[i].exit_code, "primcheck compare old new %s", rows[i].options);
        EXPECT_CONTAINS(printed(), rows[i].text);
    }
}
