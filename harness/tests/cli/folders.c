/* What `report`, `compare` and `merge` make of a real run's folder that is damaged, or in use. */
#include "tests/support.h"

#define RUN "primcheck run --backend sim --device 0 --modules " MODULES "/wrong --shard 1/1 "
#define SORTS "--subject right/sort --subject right/unstable --case sort:n=1 --case sort:n=2 "
#define NESTED "$(printf '%2049s' | tr ' ' '[')"

static void set_up(void) {
    enter_scratch();
    cr_assert(shell(RUN SORTS "--out good && primcheck merge good --out merged && cp -r merged kept") == 0,
              "%s", printed());
}

TestSuite(folders, .init = set_up, .fini = leave_scratch);

typedef struct damage {
    const char *command; /* run in a copy of the good folder */
    const char *cause;
    int report, compare, merge;
} damage;

static void expect_refusals(const damage *rows, size_t count) {
    for (const damage *row = rows; row < rows + count; row++) {
        EXPECT_EXIT(0, "rm -rf bad && cp -r good bad && cd bad && %s", row->command);
        EXPECT_EXIT(row->report, "primcheck report bad");
        EXPECT_CONTAINS(printed(), row->cause);
        EXPECT_EXIT(row->compare, "primcheck compare good bad");
        EXPECT_CONTAINS(printed(), row->cause);
        EXPECT_EXIT(row->merge, "primcheck merge bad --out merged");
        EXPECT_CONTAINS(printed(), row->cause);
    }
    EXPECT_EXIT(0, "diff -r -x junit.xml -x '.primcheck-*' merged/last-finished kept");
}

/* Where results are lost, `compare` says so with exit code 1. */
Test(folders, results_that_disagree_with_the_totals_never_pass) {
    static const damage rows[] = {
        {"rm results.jsonl", "bad/results.jsonl: No such file", 2, 2, 3},
        {": >results.jsonl", "results.jsonl has 0 of the 4 results", 3, 1, 3},
        {"sed -i '$d' results.jsonl", "results.jsonl has 3 of the 4 results", 3, 1, 3},
        {"truncate -s -9 results.jsonl", "bad/results.jsonl:4: the last line is cut off", 2, 2, 3},
        {"printf '{\"subj' >>results.jsonl", "bad/results.jsonl:5: the last line is cut off", 2, 2, 3},
        {"sed -i 1p results.jsonl", "results.jsonl has 5 results, but run.json counts 4", 3, 3, 3},
        {"sed -i '1{p;s/right/other/}' results.jsonl", "some are doubled, or from another run", 3, 3, 3},
        {"sed -i 's/right.sort/other/' results.jsonl", "has 0 pass of right/sort, but run.json counts 2", 3,
         1, 3},
        {"sed -i '/right.sort/d;p' results.jsonl", "has 0 pass of right/sort, but run.json counts 2", 3, 1,
         3},
        {"sed -i '/right.sort/s/pass/note/' results.jsonl", "has 0 pass of right/sort", 3, 3, 3},
        {"sed -i '1s/n=./n=7/' results.jsonl", "does not have the digest that run.json holds", 3, 1, 3},
        {"sed -i '1s/\"digest\":\"[^\"]*/\"digest\":\"0123456789abcdef/' results.jsonl", "it was edited", 3,
         3, 3},
        {"sed -i '1{h;d};2G' results.jsonl", "it was edited", 3, 3, 3},
        {"sed -i '2s/$/\\x00/' results.jsonl", "bad/results.jsonl:2: the line has a zero byte", 2, 2, 3},
        {"truncate -s -9 run.json", "bad/run.json:", 2, 2, 2},
        {"sed -i 's/\"version\": 1,/\"version\": 2,/' run.json",
         "bad/run.json has format version 2, and this primcheck reads 1", 2, 2, 2},
    };
    expect_refusals(rows, PC_COUNT(rows));
}

Test(folders, a_file_past_a_limit_is_refused) {
    static const damage rows[] = {
        {"truncate -s 33M run.json", "bad/run.json is larger than the limit of 32 MiB", 2, 2, 2},
        {"truncate -s 65G results.jsonl", "bad/results.jsonl is larger than the limit of 65536 MiB", 2, 2, 3},
        {"printf '%1048577s\\n' >>results.jsonl", "jsonl:5: the line is longer than the limit of 1 MiB", 2, 2,
         3},
        {"sed -i \"1s/n=./$(printf '%4096s')/\" results.jsonl", "'case' is longer than 4096 bytes", 2, 2, 3},
        {"echo " NESTED " >run.json", "bad/run.json:1: maximum parsing depth reached", 2, 2, 2},
        {"echo '{\"a\":'" NESTED " >results.jsonl", "jsonl:1: maximum parsing depth reached", 2, 2, 3},
        {"rm run.json && mkfifo run.json", "bad/run.json is not a regular file", 2, 2, 2},
        {"rm run.json && mkdir run.json", "bad/run.json is not a regular file", 2, 2, 2},
        {"ln -sf /dev/zero run.json", "bad/run.json is not a regular file", 2, 2, 2},
        {"rm results.jsonl && mkfifo results.jsonl", "bad/results.jsonl is not a regular file", 2, 2, 3},
        {"rm results.jsonl && mkdir results.jsonl", "bad/results.jsonl is not a regular file", 2, 2, 3},
        {"ln -sf /dev/zero results.jsonl", "bad/results.jsonl is not a regular file", 2, 2, 3},
    };
    expect_refusals(rows, PC_COUNT(rows));
    EXPECT_EXIT(0, "printf '%%1048576s\\n' >>good/results.jsonl && primcheck report good");
}

Test(folders, a_run_that_checked_nothing_never_passes) {
    EXPECT_EXIT(3, RUN "--subject 'right/s*' --case sort:key=f64,n=1 --out skipped");
    EXPECT_EXIT(3, "primcheck report skipped");
    EXPECT_CONTAINS(printed(), "every case was skipped");
    EXPECT_EXIT(3, "primcheck compare skipped skipped");
    EXPECT_CONTAINS(printed(), "every case was skipped");
    EXPECT_EXIT(3, "primcheck compare skipped good");
    EXPECT_CONTAINS(printed(), "no subject checked the same case in both runs");

    EXPECT_EXIT(3, RUN SORTS "--subject less/copy --out partly");
    EXPECT_EXIT(3, "primcheck compare good partly");
    EXPECT_CONTAINS(printed(), "partly: nothing was checked of less/copy");

    EXPECT_EXIT(1, RUN "--subject right/sort --case sort:n=3 --out other && primcheck compare good other");
    EXPECT_CONTAINS(printed(), "no subject checked the same case in both runs");
}

Test(folders, reports_on_one_folder_take_turns) {
    EXPECT_EXIT(0, "seq 20 | xargs -P 8 -I {} primcheck report merged && diff -r merged kept");
}

/* The subject sleeps on n=13, so the run stays in its folder until it is ended. */
Test(folders, a_folder_that_a_run_is_writing_comes_to_no_harm) {
    EXPECT_EXIT(0, RUN "--subject wrong/hang --case sort:n=13 --timeout 5m --out out >log 2>&1 & run=$!; "
                       "until test -e out/results.jsonl || ! kill -0 $run; do sleep 0.02; done; "
                       "primcheck merge good --out out; echo merge $?; primcheck report out; echo report $?; "
                       "grep -c right/ out/run.json; kill $run; wait $run; echo run $?; LC_ALL=C ls -A out");
    EXPECT_CONTAINS(printed(), "cannot lock out, which another run may be writing");
    EXPECT_CONTAINS(printed(), "\nmerge 2\n");
    EXPECT_CONTAINS(printed(), "it was killed, or is still going");
    EXPECT_CONTAINS(
        printed(),
        "\nreport 3\n0\nrun 3\n.primcheck-files\njunit.xml\nreport.html\nresults.jsonl\nrun.json\n");
    EXPECT_LACKS(read_file("out/junit.xml"), "still going");
}
