/* `primcheck bisect`, over copies of modules/release.c. */
#include "tests/support.h"
#include "triage/bisect/evidence.h"

#include <stdlib.h>

TestSuite(bisect, .init = enter_scratch, .fini = leave_scratch);

#define ONE_CASE "primcheck bisect --subject acme/sort --case sort:n=50 "
#define BISECT ONE_CASE "--backend sim --device 0 "
#define ON_MOCK ONE_CASE "--backend cuda "

/* Makes the folders m/1, m/2 and so on, from "COMPILER VERSION FLAGS FAULT" for each, with commas between. */
static void release(const char *builds) {
    cr_assert(shell("rm -rf m && i=0 && echo '%s' | tr , '\\n' | while read -r build; do i=$((i + 1)) && "
                    "mkdir -p m/$i && cp " MODULES "/release/* " MODULES "/mock/backend.cuda.so m/$i && "
                    "echo \"$build\" >m/$i/release; done",
                    builds) == 0);
}

static void expect_answer(const char *builds, const char *answer) {
    release(builds);
    EXPECT_EXIT(0, BISECT "m/*");
    EXPECT_CONTAINS(printed(), answer);
}

Test(bisect, names_the_release_that_broke_a_case) {
    expect_answer("cc 1 -O right, cc 2 -O right, cc 3 -O wrong, cc 4 -O wrong",
                  "\nBroken in m/3 (cc, Acme 3)\n"
                  "  Before that it passes in m/2.\n"
                  "  Responsible: the headers (Acme 2 -> Acme 3).\n");
    EXPECT_CONTAINS(printed(), "PASS  m/1  (cc, Acme 1)\n      20 runs passed\n");
    EXPECT_CONTAINS(printed(), "FAIL  m/4  (cc, Acme 4)\n      4 of 4 runs failed; reference: ");
    EXPECT_LACKS(printed(), "--jit");
}

Test(bisect, names_a_fix_and_a_fault_that_came_and_went) {
    expect_answer("cc 1 -O wrong, cc 2 -O right",
                  "Fixed in m/2 (cc, Acme 2)\n  Before that it fails in m/1.");
    expect_answer("cc 1 -O right, cc 2 -O crashes, cc 3 -O wrong, cc 4 -O right", "Broken in m/2");
    EXPECT_CONTAINS(printed(), "Fixed in m/4");
    EXPECT_CONTAINS(printed(), "CRASH m/2");
    EXPECT_CONTAINS(printed(), "there may be more than one fault");
}

Test(bisect, no_change_is_exit_1) {
    release("cc 1 -O right, cc 2 -O right, cc 3 -O wrong, cc 4 -O wrong");
    EXPECT_EXIT(1, BISECT "m/1 m/2");
    EXPECT_CONTAINS(printed(), "1000 runs passed\n\nNo change: it passes in every folder");
    EXPECT_EXIT(1, BISECT "m/3 m/4");
    EXPECT_CONTAINS(printed(), "No change: it fails in every folder");
}

Test(bisect, steps_over_what_cannot_be_checked_and_says_so) {
    release("cc 1 -O declines, cc 2 -O right, cc 3 -O declines, 4, 5, 6, cc 7 -O wrong");
    EXPECT_EXIT(0,
                "rm m/4/* m/5/* && cp " MODULES "/wrong/* m/5 && echo >m/6/release.sim.so && " BISECT "m/*");
    EXPECT_CONTAINS(printed(), "Broken in m/7 (cc, Acme 7)\n"
                               "  or in m/3, which could not be checked and was stepped over\n"
                               "  or in m/4, which could not be checked and was stepped over\n"
                               "  or in m/5, which could not be checked and was stepped over\n"
                               "  or in m/6, which could not be checked and was stepped over\n"
                               "  Before that it passes in m/2.\n");
    EXPECT_CONTAINS(printed(), "SKIP  m/3  (cc, Acme 3)\n      not in this release\n");
    EXPECT_CONTAINS(printed(), "unknown subject 'acme/sort'");
    EXPECT_CONTAINS(printed(), "cannot load a module");
    EXPECT_EXIT(3, BISECT "m/1 m/7");
    EXPECT_CONTAINS(printed(), "fewer than two folders could be checked");
}

Test(bisect, crossings_name_what_is_responsible) {
    expect_answer("old 1 -O wrong, old 2 -O right, new 1 -O wrong, new 2 -O right",
                  "Responsible: the headers (Acme 1 -> Acme 2), and not the compiler.\n");
    EXPECT_LACKS(printed(), "Broken");
    expect_answer("old 1 -O right, old 2 -O right, new 1 -O wrong, new 2 -O wrong",
                  "Responsible: the compiler (old -> new), and not the headers.\n");
    expect_answer(
        "old 1 -O right, old 2 -O right, new 1 -O right, new 2 -O wrong",
        "Responsible: the compiler (old -> new) and the headers (Acme 1 -> Acme 2) together; it takes both.");
    expect_answer(
        "old 1 -O right, new 2 -O wrong, new 1 -O wrong, old 2 -O wrong",
        "Responsible: the compiler (old -> new), or the headers (Acme 1 -> Acme 2); each is enough.");
    expect_answer("old 1 -O2 right, old 1 -O3 wrong, old 2 -O2 right, old 2 -O3 wrong, "
                  "new 1 -O2 right, new 1 -O3 wrong, new 2 -O2 right, new 2 -O3 wrong",
                  "Responsible: the flags (-O2 -> -O3), and not the compiler or the headers.\n");
    EXPECT_LACKS(printed(), "Fixed");
}

Test(bisect, a_crossing_that_fails_alone_is_not_passed_over) {
    expect_answer("old 1 -O right, old 2 -O right, new 1 -O wrong, new 2 -O right",
                  "Broken in m/3 (new, Acme 1)");
}

Test(bisect, a_release_may_go_back_to_earlier_flags) {
    expect_answer("cc 1 -O2 right, cc 2 -O3 right, cc 3 -O2 wrong, cc 4 -O2 wrong, cc 5 -O3 wrong",
                  "Broken in m/3");
}

Test(bisect, without_crossings_it_says_what_to_build) {
    expect_answer(
        "old 1 -O right, new 2 -O wrong",
        "Cannot tell what is responsible: the compiler (old -> new) or the headers (Acme 1 -> Acme 2).\n"
        "  Build these with ci/build-modules, and give their folders after the others:\n"
        "    the compiler new, the headers Acme 1\n"
        "    the compiler old, the headers Acme 2\n");
    expect_answer("old 1 -O right, old 2 -O wrong, new 1 -O declines, new 2 -O wrong",
                  "Responsible: the headers (Acme 1 -> Acme 2).\n");
    expect_answer("old 1 -O right, new 2 -O wrong, old 2 -O wrong", "To change the headers alone is enough.");
    EXPECT_CONTAINS(printed(), "others:\n    the compiler new, the headers Acme 1\n\n");
    expect_answer("cc 1 -O right, cc 1 -O wrong",
                  "folders that state the same compiler, headers and flags disagree");
}

static void record(uint32_t folder, const char *compiler, const char *headers) {
    cr_assert(shell("echo '{\"format\": \"primcheck-build\", \"version\": 1, \"compiler\": \"%s\", "
                    "\"headers\": \"%s\", "
                    "\"flags\": \"\"}' >m/%u/build.json",
                    compiler, headers, folder) == 0);
}

Test(bisect, the_record_of_a_build_tells_checkouts_apart_and_a_compiler_from_its_flags) {
    release("old 1 -a right, old 1 -a right, new 1 -b right, new 1 -b wrong");
    for (uint32_t i = 0; i < 4; i++) {
        record(i + 1, i < 2 ? "/old" : "/new", i % 2 == 0 ? "/monday" : "/friday");
    }
    EXPECT_EXIT(0, BISECT "m/*");
    EXPECT_CONTAINS(printed(), "the compiler (old -> new) and the headers (/monday -> /friday) together");
    EXPECT_EXIT(2, "echo '{}' >m/1/build.json && " BISECT "m/*");
    EXPECT_CONTAINS(printed(), "m/1/build.json: it is not version 1");
}

Test(bisect, jit_is_crossed_on_cuda) {
    release("cc 1 -O right, cc 2 -O wrong, cc 3 -O ptxas, cc 4 -O jit");
    EXPECT_EXIT(0, ON_MOCK "m/1 m/2");
    EXPECT_CONTAINS(printed(), "both the toolkit's ptxas and the driver's PTX compiler");
    EXPECT_EXIT(0, ON_MOCK "--wrap 'sh -c \"test -z \\$CUDA_FORCE_PTX_JIT && exec \\$0 \\$1\"' m/1 m/2");
    EXPECT_CONTAINS(printed(), "With --jit, m/2: it could not be tried");
    EXPECT_LACKS(printed(), "ptxas");
    EXPECT_EXIT(0, ON_MOCK "m/1 m/3");
    EXPECT_CONTAINS(
        printed(), "With --jit, m/3: 20 runs passed\n  It fails only in the machine code from the toolkit's");
    EXPECT_EXIT(0, ON_MOCK "m/1 m/4");
    EXPECT_CONTAINS(printed(), "No change: it passes");
    EXPECT_CONTAINS(printed(), "It fails only in the machine code from the driver's PTX compiler");
    EXPECT_EXIT(0, ON_MOCK "--jit m/1 m/4");
    EXPECT_CONTAINS(printed(), "Broken in m/4");
    EXPECT_CONTAINS(
        printed(),
        "Without --jit, m/4: 20 runs passed\n  It fails only in the machine code from the driver's");
}

static unsigned long number_after(const char *lead) {
    const char *place = strstr(printed(), lead);
    cr_assert(place != NULL, "'%s' is not in:\n%s", lead, printed());
    return strtoul(place + strlen(lead), NULL, 10);
}

/* A failure in one run of 100 hides in 688 runs once in 1,000 times, and one in 30 does so in 204. */
Test(bisect, a_rare_failure_is_found_and_raises_the_runs_behind_every_pass) {
    expect_answer("cc 1 -O right, cc 2 -O rarely, cc 3 -O sometimes", "Broken in m/2");
    const unsigned long failures = number_after("FLAKY m/2  (cc, Acme 2)\n");
    char *lead = pc_format("(cc, Acme 2)\n      %lu of", failures);
    cr_expect(failures >= 3 && number_after(lead) / 100 == failures, "%s", printed());
    free(lead);
    cr_expect(number_after("PASS  m/1  (cc, Acme 1)\n") >= 688);
    expect_answer("cc 1 -O right, cc 2 -O right, cc 3 -O rarely", "Broken in m/3");
    expect_answer("cc 1 -O crashes-rarely, cc 2 -O right", "Fixed in m/2");
    cr_expect(number_after("PASS  m/2  (cc, Acme 2)\n") >= 204);
}

Test(bisect, failures_are_counted_whatever_the_subject_says) {
    expect_answer("cc 1 -O right, cc 2 -O boasts", "Broken in m/2");
    EXPECT_CONTAINS(printed(), "6 of 64 runs failed; error: unlucky");
}

Test(bisect, an_answer_that_is_not_sure_is_exit_3) {
    release("cc 1 -O right, cc 2 -O sometimes");
    EXPECT_EXIT(3, BISECT "--budget 0.001ms m/*");
    EXPECT_CONTAINS(printed(),
                    "NOT SURE: Each had at least 20. The chance that so many hide that failure is about 44%");
}

Test(bisect, the_doubt_is_that_of_drawing_without_replacement) {
    const double doubt = pc_doubt(&(pc_evidence){.runs = 5, .failures = 2}, 5);
    cr_expect(doubt > 2 / 9.0 - 1e-9 && doubt < 2 / 9.0 + 1e-9);
}

Test(bisect, known_issues_do_not_apply) {
    release("cc 1 -O right, cc 2 -O wrong");
    cr_assert(shell("home=$(dirname " PROGRAM ")/.. && mkdir -p bin share/primcheck && cp " PROGRAM " bin && "
                    "ln -s \"$home/lib\" . && cp -rL \"$home\"/share/primcheck/cases "
                    "\"$home\"/share/primcheck/golden share/primcheck") == 0);
    write_file("share/primcheck/cases/known-issues.yaml",
               "version: 1\nissues: [{subject: acme/sort, versions: '2', cases: {n: 50}, check: reference, "
               "example: 'sort:n=50', cause: It does not sort.}]");
    EXPECT_EXIT(0, "bin/primcheck run --backend sim --subject acme/sort --case sort:n=50 --modules m/2");
    EXPECT_EXIT(0, "bin/" BISECT "m/*");
    EXPECT_CONTAINS(printed(), "Broken in m/2");
}

Test(bisect, a_broken_device_blames_no_release) {
    release("cc 1 -O right, cc 2 -O wrong");
    EXPECT_EXIT(3, "MOCK_DEVICES=closed " ON_MOCK "m/*");
    EXPECT_CONTAINS(printed(), "the device cannot be used");
    EXPECT_LACKS(printed(), "Broken");
    EXPECT_EXIT(77, "MOCK_DEVICES=0 " ON_MOCK "m/*");
}

Test(bisect, bad_usage_gives_exit_2_and_the_cause) {
    static const char *const pairs[][2] = {
        {BISECT "m/1", "two or more module folders"},
        {BISECT "m/1 m/9", "cannot read the module folder m/9: No such file"},
        {BISECT "m/1 m/2/release", "Not a directory"},
        {BISECT "--case sort:n=1 m/*", "one --subject and one --case"},
        {BISECT "--jit m/*", "only cuda has PTX"},
        {BISECT "--repeat 0 m/*", "--repeat takes"},
        {BISECT "--budget soon m/*", "--budget takes"},
        {ONE_CASE "--backend sim --device 7 m/*", "the devices of sim are"},
        {"primcheck bisect m/*", "one --subject and one --case"},
        {"primcheck bisect --backend sim --subject 'acme/*' --case sort:n=1 m/*", "matches both"},
        {"primcheck bisect --backend sim --subject acme/srot --case sort:n=1 m/*",
         "did you mean 'acme/sort'"},
        {"primcheck bisect --backend sim --subject acme/sort --case scan:n=1 m/*", "does scan"},
        {"primcheck bisect --backend sim --subject acme/sort --case sort m/*", "case 'sort'"},
    };
    release("cc 1 -O right, cc 2 -O wrong");
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        EXPECT_EXIT(2, "%s", pairs[i][0]);
        EXPECT_CONTAINS(printed(), pairs[i][1]);
    }
}

#define BY_SPEED "MOCK_TIMER=1 " ON_MOCK "--speed "

Test(bisect, names_the_release_that_made_a_case_slower) {
    release("cc 1 -O 1ms, cc 2 -O 1.01ms, cc 3 -O wrong, cc 4 -O 1.303ms, cc 5 -O 1.303ms, cc 6 -O 0.5ms");
    EXPECT_EXIT(0, BY_SPEED "m/*");
    EXPECT_CONTAINS(printed(), "\nSlower in m/4 (cc, Acme 4)\n"
                               "  or in m/3, which could not be checked and was stepped over\n"
                               "  Against m/2 its time changes by +29.0% (+29.0% to +29.0%).\n"
                               "  Responsible: the headers (Acme 2 -> Acme 4).\n\nFaster in m/6");
    EXPECT_CONTAINS(printed(), "FAIL  m/3  (cc, Acme 3)\n      reference: not in order");
    EXPECT_LACKS(printed(), "in m/2 (");
    EXPECT_EXIT(1, BY_SPEED "--threshold 40 m/[1-5]");
    EXPECT_CONTAINS(printed(), "No change");
    EXPECT_EXIT(3, BY_SPEED "m/3 m/4");
    EXPECT_CONTAINS(printed(), "fewer than two releases could be timed");
}

Test(bisect, tells_a_slower_compiler_from_slower_headers) {
    release("old 1 -O 1ms, old 2 -O 1ms, new 1 -O 2ms, new 2 -O 2ms");
    EXPECT_EXIT(0, BY_SPEED "m/*");
    EXPECT_CONTAINS(printed(), "Responsible: the compiler (old -> new), and not the headers.");
}

Test(bisect, small_steps_add_up) {
    release("cc 1 -O 1ms, cc 2 -O 1.015ms, cc 3 -O 1.03ms");
    EXPECT_EXIT(0, BY_SPEED "m/*");
    EXPECT_CONTAINS(printed(), "Slower by degrees up to m/3");
}

Test(bisect, unsteady_times_name_no_release) {
    release("cc 1 -O 1ms, cc 2 -O noisy, cc 3 -O moody");
    EXPECT_EXIT(3, BY_SPEED "m/1 m/2");
    EXPECT_LACKS(printed(), "Slower");
    EXPECT_EXIT(3, "touch mood && " BY_SPEED "m/1 m/3");
    EXPECT_CONTAINS(printed(), "Unclear in m/3");
    EXPECT_EXIT(2, ON_MOCK "--threshold 5 m/*");
    EXPECT_EXIT(2, BY_SPEED "--budget 1s m/*");
}
