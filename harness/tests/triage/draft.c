/* `draft`, and `report --known`, which is held to what a new run gives. */
#include "tests/support.h"

#include <stdlib.h>

TestSuite(draft, .init = enter_scratch, .fini = leave_scratch);

#define DRAFTED " --known primcheck-draft/known-issues.yaml "
#define PLANTED "primcheck run --backend sim --device 0 --modules " MODULES "/planted --suite suite.yaml "
#define SEVERAL                                                                                              \
    "primcheck run --backend sim --sim-rules spec --modules " SEVERAL_FAULTS " --subject several/old "
#define LISTED "primcheck run --backend cuda --modules " MODULES "/mock --modules " MODULES "/listed "

static void run_five_faults(void) {
    write_file("suite.yaml", "version: 1\ngroups:\n- {op: sort, product: {key: u8, n: [50, 200, 1000]}}\n"
                             "- {op: heads, product: {key: u8, n: [50, 200, 1000]}}");
    EXPECT_EXIT(1, PLANTED "--out out");
}

/* The statuses that the trial counts must be those of the new run. */
static void expect_as_a_new_run(int code, const char *run, const char *known) {
    EXPECT_EXIT(code, "primcheck report %s out >trial", known);
    EXPECT_EXIT(code, "%s %s --out new", run, known);
    EXPECT_EXIT(0, "tail -n 1 trial | cut -d : -f 2 | tr , '\\n' | awk '{print $1, $2}' | sort >tried && "
                   "grep -o '\"status\":\"[a-z]*' new/results.jsonl | cut -d '\"' -f 4 | sort | uniq -c | "
                   "awk '{print $1, $2}' | sort | diff - tried");
}

Test(draft, five_faults_turn_green_and_a_sixth_turns_them_red) {
    static const char *const sixths[] = {"last middle",    "last small",   "last before", "overrun further",
                                         "overrun middle", "input middle", "error other", "error otherwise",
                                         "error before",   "crash middle"};
    run_five_faults();
    EXPECT_EXIT(0, "primcheck draft out");
    EXPECT_CONTAINS(printed(), " for 5 faults\n");
    expect_as_a_new_run(0, PLANTED, DRAFTED);
    EXPECT_CONTAINS(read_file("trial"), "PASSED: 15 pass, 15 known\n");
    for (size_t i = 0; i < PC_COUNT(sixths); i++) {
        cr_expect(shell("SIXTH='%s' " PLANTED DRAFTED "--subject planted/%.*s --out new", sixths[i],
                        (int)strcspn(sixths[i], " "), sixths[i]) == 1,
                  "%s is hidden:\n%s", sixths[i], printed());
    }
    EXPECT_EXIT(1, PLANTED DRAFTED "--subject planted/last --case sort:key=u8,n=201 --out new");
}

#define ENTRY(cases, example)                                                                                \
    "version: 1\nissues:\n- {subject: planted/last, versions: '1.10', check: reference, cause: x, "          \
    "cases: " cases ", example: '" example "'}"

Test(draft, a_trial_gives_what_a_new_run_does_and_changes_no_file) {
    run_five_faults();
    EXPECT_EXIT(0, "cp -a out before");
    write_file("ops.yaml", ENTRY("{op: [sort, heads], n: 200}", "sort:key=u8,n=200"));
    expect_as_a_new_run(1, PLANTED, "--known ops.yaml");
    EXPECT_CONTAINS(read_file("trial"), "\n2 would go from fail to known\n");
    write_file("fixed.yaml", ENTRY("[{n: 50..}, 'heads:n=200,key=u8']", "sort:key=u8,n=50"));
    expect_as_a_new_run(1, PLANTED, "--known fixed.yaml");
    EXPECT_CONTAINS(read_file("trial"), "\n1 would go from pass to fixed\n3 would go from fail to known\n");
    EXPECT_EXIT(0, "diff -r before out && rm -r out && mv new out");
    expect_as_a_new_run(1, PLANTED, "--known ops.yaml");
    EXPECT_CONTAINS(read_file("trial"), "1 would go from known to fail\n1 would go from fixed to pass\n");
}

Test(draft, what_follows_a_finding_is_drafted_and_tried_too) {
    const char *const run = SEVERAL "--case gather:n=1 --case gather:n=33";
    EXPECT_EXIT(1, "%s --out out", run);
    EXPECT_LACKS(printed(), "reference");
    write_file("race.yaml",
               "version: 1\nissues: {subject: several/old, versions: '1.9', check: race, cause: x, "
               "cases: {n: 1..}, example: 'gather:n=1'}");
    expect_as_a_new_run(1, run, "--known race.yaml");
    EXPECT_CONTAINS(read_file("trial"), "does not describe this reference failure");
    EXPECT_EXIT(0, "primcheck draft out");
    expect_as_a_new_run(0, run, DRAFTED);
}

Test(draft, suppressions_are_for_findings_with_a_right_output) {
    EXPECT_EXIT(1, SEVERAL "--case gather:n=5 --out out");
    EXPECT_EXIT(0, "primcheck draft out");
    EXPECT_EXIT(0, SEVERAL "--case gather:n=5 --suppress primcheck-draft/suppressions.yaml --out out");
    EXPECT_EXIT(1, SEVERAL "--case gather:n=7 --suppress primcheck-draft/suppressions.yaml --out out");
    EXPECT_EXIT(1, SEVERAL "--case gather:n=33 --out out");
    EXPECT_EXIT(0, "primcheck draft out");
    EXPECT_CONTAINS(printed(), "suppressions.yaml: 0 entries");
}

Test(draft, a_trial_names_what_it_cannot_judge) {
    static const char *const cases[] = {"--verify device --case heads:key=u8,n=100",
                                        "--case heads:key=u8,n=100,calls=3"};
    for (size_t i = 0; i < PC_COUNT(cases); i++) {
        EXPECT_EXIT(1, "FAULTS=first " LISTED "--subject listed/heads %s --out out", cases[i]);
        EXPECT_EXIT(0, "primcheck draft out");
        EXPECT_CONTAINS(printed(), "looks further into 1 failure");
        EXPECT_EXIT(3, "primcheck report" DRAFTED "out");
        EXPECT_CONTAINS(printed(), "cannot judge listed/heads on cuda:0  heads:key=u8,n=100");
    }
}

Test(draft, a_run_that_stopped_early_cannot_turn_green) {
    write_file("suite.yaml", "version: 1\ngroups: {op: sort, product: {key: u8, n: 200..900}}");
    EXPECT_EXIT(1, PLANTED "--subject planted/last --fail-fast --out out");
    EXPECT_EXIT(0, "primcheck draft out");
    EXPECT_EXIT(3, "primcheck report" DRAFTED "out");
}

Test(draft, results_without_their_faults_are_neither_drafted_nor_judged) {
    run_five_faults();
    EXPECT_EXIT(0, "primcheck draft out && sed -i 's/,\"faults\":/,\"other\":/' out/results.jsonl");
    EXPECT_EXIT(3, "primcheck report" DRAFTED "out");
    EXPECT_CONTAINS(printed(), "its faults were not stored");
    EXPECT_EXIT(0, "primcheck draft out");
    EXPECT_CONTAINS(printed(), "no entry for 15 failures");
}

Test(draft, an_edited_draft_is_not_replaced) {
    run_five_faults();
    EXPECT_EXIT(0, "primcheck draft out && echo '# mine' >>primcheck-draft/known-issues.yaml");
    EXPECT_EXIT(2, "primcheck draft out");
    EXPECT_CONTAINS(read_file("primcheck-draft/known-issues.yaml"), "# mine");
}
