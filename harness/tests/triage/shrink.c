#include "tests/support.h"

#define SHRINK "primcheck shrink --backend sim --modules " MODULES "/shrinkable "

TestSuite(shrink, .init = enter_scratch, .fini = leave_scratch);

/* Shrinks into `small`, and pastes the last line into a shell. */
static void expect_shrunk(const char *options, const char *expected, const char *detail) {
    EXPECT_EXIT(0, SHRINK "%s --out small >log", options);
    EXPECT_EXIT(0, "sed -E 's/shrunk-[0-9a-f]+/DATA/' small/shrunk.case | tr -d '\\n'");
    EXPECT_TEXT(printed(), expected);
    EXPECT_CONTAINS(read_file("log"), detail);
    EXPECT_EXIT(1, "tail -n 1 log | sh");
    EXPECT_CONTAINS(printed(), detail);
}

static void expect_items(const char *file, const char *type, const char *expected) {
    EXPECT_EXIT(0, "od -An -v -j 128 -t %s small/%s | xargs | tr -d '\\n'", type, file);
    EXPECT_TEXT(printed(), expected);
}

Test(shrink, n_need_not_be_monotonic) {
    expect_shrunk("--subject size/past-tiles --case scan:type=i32,n=102401",
                  "scan:type=i32,n=257,input=all-zero", "257 of 257 items differ");
    expect_shrunk("--subject size/past-odd-tiles --case scan:type=i32,n=61047 --budget 1h",
                  "scan:type=i32,n=47,input=all-zero", "47 of 47 items differ");
    expect_shrunk("--subject size/near-limit --case scan:type=i32,n=2^17-3",
                  "scan:type=i32,n=131032,input=all-zero", "131032 items differ");
}

Test(shrink, only_the_parameters_that_matter_stay) {
    expect_shrunk(
        "--subject size/some-parameters --case scan:type=i32,n=5000,input=nas-is,keybits=9,kind=exclusive,"
        "init=-9,seed=7,count=i32,shift=37,scratch-shift=5,inplace=yes",
        "scan:type=i32,n=70,input=all-zero,kind=exclusive,shift=1", "wrong result");
}

Test(shrink, segments_and_inputs_get_simpler) {
    EXPECT_EXIT(0, SHRINK "--subject data/segment --case segreduce:type=i32,n=900,segments=0+1+1+7+1,seed=5");
    EXPECT_CONTAINS(printed(), "from n=900 to n=2 ");
    EXPECT_LACKS(strstr(printed(), "FAIL"), "0+1+1");
}

Test(shrink, it_keeps_to_one_kind_of_failure) {
    expect_shrunk("--subject size/three-faults --case scan:type=i32,n=999",
                  "scan:type=i32,n=200,input=all-zero", "wrong result");
    expect_shrunk("--subject size/three-faults --case scan:type=i32,n=199",
                  "scan:type=i32,n=100,input=all-zero", "died of signal 9");
    expect_shrunk("--subject size/three-faults --case scan:type=i32,n=99", "scan:type=i32,n=0,input=all-zero",
                  "too few");
}

Test(shrink, a_hang_is_shrunk) {
    expect_shrunk("--subject size/hang --case scan:type=i32,n=99,input=all-zero --device 0 --timeout 500ms",
                  "scan:type=i32,n=6,input=all-zero", "did not finish within 0.5 s");
}

Test(shrink, a_flaky_failure_gets_repeats) {
    expect_shrunk("--subject size/sometimes --case scan:type=i32,n=513,seed=3 --repeat 8",
                  "scan:type=i32,n=513,input=all-zero", "FLAKY");
    EXPECT_CONTAINS(read_file("log"), "--repeat 100 ");
    EXPECT_EXIT(0, SHRINK "--subject size/sometimes --case scan:type=i32,n=513");
}

Test(shrink, its_command_for_a_reproducer_works) {
    EXPECT_EXIT(0, SHRINK "--subject size/past-tiles --case scan:type=i32,n=1025 >log");
    EXPECT_EXIT(0, "grep 'primcheck repro' log | sh");
    EXPECT_EXIT(1, "sh primcheck-repro/repro.sh");
    EXPECT_CONTAINS(printed(), "  scan:type=i32,n=257,input=all-zero\n");
}

Test(shrink, a_step_that_does_not_fail_again_is_taken_back) {
    expect_shrunk("--subject size/once --case scan:type=i32,n=1000", "scan:type=i32,n=1000",
                  "1000 items differ");
    EXPECT_CONTAINS(read_file("log"), "a later step did not fail again");
}

Test(shrink, a_spent_budget_or_an_interruption_gives_the_best_so_far) {
    expect_shrunk("--subject size/slowly --case scan:type=i32,n=9000 --budget 50ms", "scan:type=i32,n=9000",
                  "9000 items differ");
    EXPECT_CONTAINS(read_file("log"), "the budget is spent");
    EXPECT_EXIT(3, SHRINK "--subject size/slowly --case scan:type=i32,n=9000 >log2 & "
                          "until grep -qs n=9000 log2; do sleep 0.05; done; kill $!; wait $!");
    EXPECT_EXIT(1, "tail -n 1 log2 | sh");
}

Test(shrink, a_file_is_cut_down_to_the_items_that_matter) {
    shell("(seq -300 700; echo 70000; seq 999; echo -77; seq 500) >'my data.txt'; cp 'my data.txt' kept");
    expect_shrunk("--subject data/needles --case 'scan:type=i32,input=@my data.txt,kind=exclusive'",
                  "scan:type=i32,n=2,input=@small/DATA.npy", "2 of 2 items differ");
    expect_items("*.npy", "d4", "65536 -1");
    EXPECT_EXIT(0, "cmp kept 'my data.txt' && ls small | wc -l");
    EXPECT_TEXT(printed(), "2\n");
    /* Its own result, into the same folder. */
    EXPECT_EXIT(0, SHRINK "--subject data/needles --case $(cat small/shrunk.case) --out small");
    expect_items("*.npy", "d4", "65536 -1");
}

Test(shrink, segments_follow_their_items) {
    shell("mkdir d; cd d; (seq 40; echo 5000; seq 9; echo -3; seq 49) >in_items.txt;"
          "echo 70 5 30 20 >in_begins.txt; echo 99 20 60 20 >in_ends.txt");
    expect_shrunk("--subject data/segment --case segreduce:type=i32,input=@d,segments=one",
                  "segreduce:type=i32,n=2,input=@small/DATA", "1 of 1 items differ");
    expect_items("*/in_items.npy", "d4", "4096 -1");
    expect_items("*/in_begins.npy", "d8", "0");
    expect_items("*/in_ends.npy", "d8", "2");
}

Test(shrink, indices_follow_their_items) {
    shell("(seq 300; echo -5; seq 99) >items.txt");
    expect_shrunk("--subject data/gather --case gather:type=i32,input=@items.txt,indices=reversed",
                  "gather:type=i32,n=2,input=@small/DATA", "1 of 2 items differ");
    expect_items("*/in_items.npy", "d4", "0 -1");
    expect_items("*/in_indices.npy", "d8", "1 0");
}

Test(shrink, arrays_of_other_lengths_are_cut_apart) {
    shell("mkdir d; cd d; seq 10 10 900 >in_keys.txt; (seq 5 10 395; seq 400 409) >in_second_keys.txt;"
          "(seq -20 9; echo 901; seq -9 9) >in_queries.txt");
    expect_shrunk("--subject data/merge --case merge:key=i32,val=u32,input=@d",
                  "merge:key=i32,val=u32,n=2,input=@small/DATA", "not stable");
    expect_items("*/in_keys.npy", "d4", "0");
    expect_items("*/in_second_keys.npy", "d4", "0");
    shell("rm -r small");
    expect_shrunk("--subject data/search --case search:key=i32,input=@d",
                  "search:key=i32,n=1,input=@small/DATA", "1 of 1 items differ");
    expect_items("*/in_keys.npy", "d4", "0");
    expect_items("*/in_queries.npy", "d4", "1");
}

Test(shrink, the_command_works_after_a_shrink_into_the_default_result_folder) {
    EXPECT_EXIT(0, SHRINK "--subject size/past-tiles --case scan:type=i32,n=257 --out primcheck-out >log");
    EXPECT_EXIT(1, "tail -n 1 log | sh");
}

Test(shrink, it_says_why_there_is_nothing_to_do) {
    static const struct {
        int exit_code;
        const char *options;
        const char *message;
    } refusals[] = {
        {2, "--subject size/past-tiles --case scan:type=i32,n=9",
         "nothing to shrink: the case does not fail on sim"},
        {3, "--subject size/past-tiles --case scan:n=9", "size/past-tiles skips this case: only i32 sums"},
        {2, "--subject 'size/*' --case scan:n=9", "shrink takes one subject"},
        {2, "--case scan:n=9", "needs one --subject and one --case"},
        {2, "--subject size/hang --case scan:n=9 --budget soon", "--budget takes a time"},
        {2, "--subject size/hang --case scan:n=9,input=@gone", "cannot read gone"},
        {2, "--subject size/hang --case scan:n=9 --out /dev/null/small", "cannot make the folder"},
    };
    for (size_t i = 0; i < PC_COUNT(refusals); i++) {
        EXPECT_EXIT(refusals[i].exit_code, SHRINK "%s", refusals[i].options);
        EXPECT_CONTAINS(printed(), refusals[i].message);
    }
}
