/* What becomes of the run that is in a folder when the next one starts there. */
#include "tests/support.h"

#define ON_MOCK "primcheck run --backend cuda --modules " MODULES "/mock "
#define RUN ON_MOCK "--out out --subject right/sort --case sort:n=9 "
#define FAILING ON_MOCK "--out out --subject wrong/loses-key --subject right/sort --case sort:n=9 "

/* The subject sleeps on n=13. */
#define KILLED                                                                                               \
    ON_MOCK "--out out --subject wrong/hang --subject right/sort --case sort:n=1 --case sort:n=13 "          \
            "--timeout 5m >log 2>&1 & until grep -qs 'n=1\"' out/results.jsonl "                             \
            "|| ! kill -0 $!; do sleep 0.02; done; kill -KILL $!; wait; "

static void set_up(void) {
    enter_scratch();
    cr_assert(shell(RUN "&& cp -r out passed") == 0, "%s", printed());
}

TestSuite(earlier, .init = set_up, .fini = leave_scratch);

static void expect_pass_set_aside(void) {
    EXPECT_EXIT(1, "grep -rL '<failure\\|<error' --include='junit*' out | grep .");
    EXPECT_EXIT(1, "cat out/report.html | grep '<h1>PASSED'");
    EXPECT_EXIT(3, "primcheck report out");
    EXPECT_EXIT(0, "cmp passed/results.jsonl out/last-finished/results.jsonl && "
                   "primcheck report out/last-finished && primcheck compare passed out/last-finished");
}

Test(earlier, no_pass_stands_after_a_signal_while_the_modules_load) {
    write_file("slow.c", "#include <stdio.h>\n#include <unistd.h>\n"
                         "__attribute__((constructor)) static void load(void) {\n"
                         "    fclose(fopen(\"loading\", \"w\"));\n"
                         "    while (access(\"loading\", F_OK) == 0) usleep(10000);\n}\n");
    EXPECT_EXIT(0, "mkdir slow && cc -shared -fPIC slow.c -o slow/slow.cuda.so");
    static const char *const signals[] = {"TERM", "KILL"};
    for (size_t i = 0; i < PC_COUNT(signals); i++) {
        EXPECT_EXIT(0,
                    "rm -r out && cp -r passed out; " RUN
                    "--modules slow & until test -e loading || ! kill -0 "
                    "$!; do sleep 0.02; done; kill -%s $!; wait; rm loading",
                    signals[i]);
        EXPECT_CONTAINS(printed(), "the earlier results are kept in out/last-finished\n");
        expect_pass_set_aside();
    }
}

Test(earlier, a_command_that_cannot_begin_leaves_no_pass_and_destroys_none) {
    static const struct {
        int exit_code;
        const char *command;
        const char *cause;
    } rows[] = {
        {77, "MOCK_DEVICES=0 " RUN, "no device"},
        {77, "MOCK_DEVICES=0 " RUN "--resume", "no device"},
        {2, RUN "--resume --repeat 2", "other options"},
        {2, RUN "--suite absent.yaml", "absent.yaml"},
        {2, "echo [ >known.yaml; " RUN "--known known.yaml", "known.yaml"},
        {2, "primcheck bench --out out --samples 0", "--samples"},
        {2, "primcheck merge absent --out out", "absent/run.json"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(rows[i].exit_code, "rm -r out && cp -r passed out && %s", rows[i].command);
        EXPECT_CONTAINS(read_file("out/junit.xml"), rows[i].cause);
        EXPECT_EXIT(rows[i].exit_code, "%s; %s", rows[i].command, rows[i].command);
        expect_pass_set_aside();
    }
}

Test(earlier, any_rank_retracts_the_pass) {
    EXPECT_EXIT(3, "PMI_RANK=1 PMI_SIZE=2 MOCK_DEVICES=0 " RUN);
    expect_pass_set_aside();
}

Test(earlier, a_resumption_that_could_not_begin_can_be_tried_again) {
    EXPECT_EXIT(77, "MOCK_DEVICES=0 " RUN "--resume");
    EXPECT_EXIT(0, RUN "--resume && cmp passed/results.jsonl out/results.jsonl");
    EXPECT_EXIT(1, "find out -name '*.kept-*' | grep .");
}

Test(earlier, runs_that_stop_or_check_nothing_do_not_push_it_out) {
    EXPECT_EXIT(0, KILLED "cp out/results.jsonl stopped");
    EXPECT_EXIT(0, "MOCK_DEVICES=0 " RUN "; cmp stopped out/results.jsonl");
    EXPECT_EXIT(3, ON_MOCK "--out out --subject right/sort --case sort:key=f64,n=1");
    EXPECT_CONTAINS(printed(), "kept in out/last-unfinished\n");
    EXPECT_EXIT(0, "cmp stopped out/last-unfinished/results.jsonl");
    EXPECT_EXIT(77, "MOCK_DEVICES=0 " RUN);
    expect_pass_set_aside();
    EXPECT_EXIT(1, "find out -name '*.kept-*' | grep .");
}

Test(earlier, a_later_finished_run_takes_its_place_unless_the_user_added_to_it) {
    EXPECT_EXIT(0, FAILING "; " RUN "&& LC_ALL=C ls out >listing");
    EXPECT_TEXT(read_file("listing"), "junit.xml\nlast-finished\nreport.html\nresults.jsonl\nrun.json\n");
    EXPECT_EXIT(1, "primcheck report out/last-finished");
    EXPECT_EXIT(0, "echo mine >out/last-finished/notes && " RUN);
    EXPECT_CONTAINS(printed(), "is kept as out/last-finished.kept-1\n");
    EXPECT_TEXT(read_file("out/last-finished.kept-1/notes"), "mine\n");
    EXPECT_EXIT(0, "test \"$(find out -name junit.xml)\" = out/junit.xml");
}

Test(earlier, a_move_that_was_cut_short_is_completed) {
    EXPECT_EXIT(77,
                "mkdir out/.primcheck-aside && mv out/run.json out/.primcheck-aside && MOCK_DEVICES=0 " RUN);
    expect_pass_set_aside();
}

Test(earlier, a_pasted_command_retracts_only_its_own_folder) {
#define PASTED ON_MOCK "--subject right/sort --case sort:n=9 "
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=5']");
    EXPECT_EXIT(0, ON_MOCK "--subject right/sort --suite suite.yaml && cp -r primcheck-out suite && " PASTED);
    EXPECT_EXIT(2, PASTED "--known absent.yaml");
    EXPECT_EXIT(0, "diff -r suite primcheck-out");
    EXPECT_EXIT(3, "primcheck report primcheck-rerun");
}

Test(earlier, swapped_statuses_show_to_every_reader) {
#define MIXED                                                                                                \
    ON_MOCK "--out out --subject wrong/unstable --case sort:val=u32,n=50,input=all-equal --case "            \
            "sort:val=u32,n=1 --shard 1/1 "
    EXPECT_EXIT(1, MIXED);
    EXPECT_EXIT(1,
                "cp -r out before && sed -i 's/$/\\r/' out/results.jsonl && sed -i 's/^ *//' out/run.json && "
                "primcheck compare before out && " MIXED "--resume");
    EXPECT_EXIT(0, "sed -i 's/\"pass\"/\"x\"/; s/\"fail\"/\"pass\"/; s/\"x\"/\"fail\"/' out/results.jsonl");
    static const struct {
        int exit_code;
        const char *command;
    } readers[] = {{2, MIXED "--resume"},
                   {3, "primcheck report out"},
                   {3, "primcheck compare out out"},
                   {3, "primcheck merge out --out merged"}};
    for (size_t i = 0; i < PC_COUNT(readers); i++) {
        EXPECT_EXIT(readers[i].exit_code, "%s", readers[i].command);
        EXPECT_CONTAINS(printed(), "it was edited");
    }
}

/* run.json is put back to what it was as the run began, as after an early kill. */
Test(earlier, a_pass_that_no_digest_covers_is_checked_again_and_a_failure_is_kept) {
#define AS_IF_KILLED                                                                                         \
    "sed -i -z -E 's/\"results\": \\{[^}]*/\"results\": {\"count\": 0, \"digest\": \"0000000000000000\"/; "  \
    "s/\"finished\": true/\"finished\": false/' out/run.json; "
    EXPECT_EXIT(1, FAILING "; " AS_IF_KILLED "sed -i 's/\"fail\"/\"pass\"/' out/results.jsonl; " FAILING
                           "--resume");
    cr_expect(count_results("\"fail\"") == 1 && count_results("\"pass\"") == 1);
    EXPECT_EXIT(1, RUN "; " AS_IF_KILLED "sed -i 's/\"pass\"/\"fail\"/' out/results.jsonl; " RUN "--resume");
}
