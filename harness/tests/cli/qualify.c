/* On a copy of the program that has small suites, and the mock of a GPU with three families of subjects. */
#include "tests/support.h"

static void write_suite(const char *name, const char *product) {
    char *path = pc_format("share/primcheck/cases/%s.yaml", name);
    char *text = pc_format("version: 1\ngroups: [{op: sort, product: {%s}}]", product);
    write_file(path, text);
    free(text);
    free(path);
}

static void set_up(void) {
    enter_scratch();
    cr_assert(shell("home=$(dirname " PROGRAM ")/.. && mkdir -p bin lib/primcheck share/primcheck/golden && "
                    "cp " PROGRAM " bin && cp -rL \"$home/share/primcheck/cases\" share/primcheck && "
                    "ln -s \"$home\"/share/primcheck/golden/* share/primcheck/golden && "
                    "ln -s " MODULES "/mock/backend.cuda.so " MODULES "/families/* lib/primcheck") == 0);
    write_suite("smoke", "n: 1..4");
    write_suite("regressions", "n: 20, key: [u32, f32]");
    write_suite("standard", "n: 30..35");
    write_suite("large", "n: 5000");
    write_suite("stress", "n: 100, launch: crowded");
    write_file("share/primcheck/cases/known-issues.yaml", "version: 1\nissues: []");
}

TestSuite(qualify, .init = set_up, .fini = leave_scratch);

#define QUALIFY "bin/primcheck qualify --backend cuda --out q "

static const json_t *record(void) {
    static json_t *contents;
    json_decref(contents);
    contents = json_load_file("q/qualification.json", 0, NULL);
    cr_assert(contents != NULL);
    return contents;
}

static uint64_t total(const char *status) {
    return pc_json_count(json_object_get(record(), "totals"), status);
}

static uint64_t member(const char *list, size_t index, const char *key) {
    return pc_json_count(json_array_get(json_object_get(record(), list), index), key);
}

static void expect_verdict(uint64_t exit_code, const char *word, const char *text) {
    EXPECT_CONTAINS(printed(), text);
    cr_expect(pc_json_count(record(), "exit_code") == exit_code);
    char *heading = pc_format("<h1>%s</h1>", word);
    EXPECT_CONTAINS(read_file("q/report.html"), heading);
    free(heading);
}

/* For each device, the three subjects pass 13 cases in each of the two ways. */
enum {
    PASSES = 3 * 13 * 2
};

static void expect_valid(void) {
    EXPECT_EXIT(0, SOURCE_DIR "/harness/tests/frozen/validate " SOURCE_DIR
                              "/reports/qualification.schema.json q/qualification.json");
}

Test(qualify, every_suite_meets_every_device_both_ways) {
    EXPECT_EXIT(0, "MOCK_DEVICES=2 " QUALIFY "--expect-devices 2");
    expect_verdict(0, "PASSED", "PASSED: 156 pass, 12 skip");
    cr_expect(member("subjects", 0, "checked") == 26 && member("subjects", 2, "checked_jit") == 26);
    expect_valid();
    EXPECT_EXIT(0, "echo q/*/");
    EXPECT_TEXT(printed(), "q/large-jit/ q/large/ q/regressions-jit/ q/regressions/ q/smoke-jit/ q/smoke/ "
                           "q/standard-jit/ q/standard/ q/stress-jit/ q/stress/\n");
    EXPECT_CONTAINS(read_file("q/report.html"), "<td>cub/sort</td><td>&#60;Acme&#62;</td>");
    EXPECT_EXIT(0, "mv q/report.html first && bin/primcheck report q && cmp first q/report.html");
}

Test(qualify, a_fault_in_one_way_or_on_one_device_fails_it) {
    EXPECT_EXIT(1, "FAULT='thrust jit' " QUALIFY);
    expect_verdict(1, "FAILED", "--jit --subject thrust/sort");
    cr_expect(member("parts", 4, "exit_code") == 0 && member("parts", 5, "exit_code") == 1);

    EXPECT_EXIT(1, "MOCK_DEVICES=3 FAULT='own device-1' " QUALIFY);
    expect_verdict(1, "FAILED", "failure: own/sort, 2 times, as in sort:n=33\n      fail in standard: ");
    EXPECT_LACKS(printed(), "--resume");
    cr_expect(member("devices", 0, "failures") == 0 && member("devices", 1, "failures") == 2);
    expect_valid();
}

Test(qualify, a_flaky_failure_says_how_it_passed) {
    EXPECT_EXIT(1, "MOCK_DEVICES=2 FAULT='own device-1' " QUALIFY);
    EXPECT_EXIT(1, "sed -i -E '/\"fail\"/{s/\"fail\"/\"flaky\"/; "
                   "s/\"detail\":\"[^\"]*/\"detail\":\"first\\\\nrow\\\\nlast/}' "
                   "q/standard/results.jsonl && sed -i -z -E 's/\"fail\": 1,(\\s*)\"flaky\": 0/\"fail\": "
                   "0,\\1\"flaky\": 1/g; s/\"results\":/\"unused\":/' "
                   "q/standard/run.json && bin/primcheck report q");
    expect_verdict(1, "FAILED", "flaky in standard: first; last\n");
    EXPECT_CONTAINS(read_file("q/report.html"), "<b>flaky</b>: first; last<br>");
}

Test(qualify, a_known_issue_is_listed_and_fails_only_if_strict) {
    write_file("known.yaml",
               "version: 1\nissues: [{subject: cub/sort, versions: 1.0, check: reference, cases: {n: 33}, "
               "example: 'sort:n=33', intermittent: true, cause: It <b>forgets</b>.}]");
    EXPECT_EXIT(0, "MOCK_DEVICES=2 FAULT='cub device-1' " QUALIFY "--known known.yaml");
    EXPECT_CONTAINS(read_file("q/report.html"), "It &#60;b&#62;forgets&#60;/b&#62;.");
    EXPECT_CONTAINS(read_file("q/standard/results.jsonl"), "\"intermittent\":true");
    EXPECT_EXIT(1, "MOCK_DEVICES=2 FAULT='cub device-1' " QUALIFY "--known known.yaml --strict");
}

Test(qualify, a_missing_device_or_family_leaves_no_earlier_pass_standing) {
    static const struct {
        int32_t exit_code;
        const char *command;
        const char *cause;
    } refusals[] = {
        {3, QUALIFY "--expect-devices 2", "--expect-devices is 2, but cuda has 1"},
        {3, "MOCK_DEVICES=0 " QUALIFY "--expect-devices 1", "no device"},
        {77, "MOCK_DEVICES=0 " QUALIFY, "no device"},
        {3, "rm lib/primcheck/thrust.cuda.so && " QUALIFY, "thrust/* are missing"},
    };
    EXPECT_EXIT(0, QUALIFY "&& mv q passed");
    for (size_t i = 0; i < PC_COUNT(refusals); i++) {
        EXPECT_EXIT(refusals[i].exit_code, "rm -rf q && cp -r passed q && %s", refusals[i].command);
        expect_verdict(3, "INCOMPLETE", refusals[i].cause);
        EXPECT_EXIT(3, "bin/primcheck report q");
        EXPECT_EXIT(1, "find q -name junit.xml | grep .");
        EXPECT_EXIT(0, "diff -r -x junit.xml -x '.primcheck-*' passed q/last-finished");
    }
    expect_valid();
    EXPECT_EXIT(0, QUALIFY "--subject 'own/*' --subject 'cub/*'");
    expect_verdict(0, "PASSED", "not covered: subjects other than own/* cub/*");
}

Test(qualify, a_driver_older_than_the_toolkit_leaves_it_incomplete) {
    EXPECT_EXIT(3, "MOCK_PTX=9.0 " QUALIFY);
    expect_verdict(3, "INCOMPLETE", "cannot compile the PTX 9.2");
    cr_expect(pc_json_count(json_object_get(record(), "totals"), "fail") == 0);
    cr_expect(member("parts", 4, "exit_code") == 0 && member("parts", 5, "exit_code") == 3);
    expect_valid();
}

Test(qualify, a_device_or_subject_that_checks_nothing_is_no_pass) {
    EXPECT_EXIT(3, "MOCK_DEVICES=2 MOCK_FULL=1 " QUALIFY "--allow-memory-skips");
    expect_verdict(3, "INCOMPLETE", "problem: smoke: ");
    EXPECT_EXIT(3, "FAULT='cub declines' " QUALIFY);
    expect_verdict(3, "INCOMPLETE", "nothing was checked of cub/sort");
    EXPECT_EXIT(3, "FAULT='cub declines-jit' " QUALIFY);
    expect_verdict(3, "INCOMPLETE", "nothing was checked of cub/* with --jit");
    EXPECT_EXIT(3, "FAULT='cub declines' " QUALIFY "--subject 'cub/*'");
    EXPECT_EXIT(0, "FAULT='cub synchronous' " QUALIFY "--subject cub/sort");
    expect_verdict(0, "PASSED", "not covered: stress, whose cases the chosen subjects decline");
    write_suite("stress", "n: 1..999, launch: crowded");
    EXPECT_EXIT(0, "FAULT='cub synchronous' " QUALIFY "--subject cub/sort --budget 0.001ms");
    cr_expect(total("skip") > UINT64_C(2) * 990);
}

Test(qualify, a_skip_for_lack_of_memory_must_be_allowed) {
    write_suite("large", "n: [5000, 2^24]");
    EXPECT_EXIT(3, QUALIFY);
    expect_verdict(3, "INCOMPLETE", "problem: 6 skipped for lack of memory");
    EXPECT_EXIT(0, QUALIFY "--resume --allow-memory-skips");
    expect_verdict(0, "PASSED", "too large for the memory (6 skipped)");
    EXPECT_LACKS(printed(), "primcheck: smoke");
}

Test(qualify, it_resumes_after_an_interrupt_and_a_kill_and_takes_nothing_from_before) {
    EXPECT_EXIT(1, "FAULT='cub jit' " QUALIFY);
    EXPECT_EXIT(3, "FAULT='own kills' " QUALIFY);
    expect_verdict(3, "INCOMPLETE", "problem: large: it has not run");
    EXPECT_CONTAINS(printed(), "the same qualify command with --resume");
    expect_valid();
    EXPECT_EXIT(0, SOURCE_DIR "/harness/tests/frozen/validate " SOURCE_DIR
                              "/reports/run.schema.json q/*/run.json");
    EXPECT_EXIT(0, "cp -r q before");
    EXPECT_EXIT(2, "MOCK_DRIVER=2.0 " QUALIFY "--resume");
    EXPECT_CONTAINS(printed(), "another driver");
    EXPECT_EXIT(2, QUALIFY "--resume --budget 2m");
    EXPECT_EXIT(77, "MOCK_DEVICES=0 " QUALIFY "--resume");
    EXPECT_EXIT(0, "diff -r before q");
    EXPECT_EXIT(0, QUALIFY "--resume");
    cr_expect(total("pass") == PASSES && total("fail") == 0);

    EXPECT_EXIT(0, "rm -r q/*-jit && cp before/qualification.json q");
    shell("FAULT='own kills' " QUALIFY "--resume");
    cr_expect(pc_json_count(record(), "exit_code") == 3 && total("pass") == PASSES / 2);
    EXPECT_EXIT(0, QUALIFY "--resume");
    cr_expect(total("pass") == PASSES);
}

Test(qualify, a_part_that_was_lost_cut_or_swapped_is_no_pass) {
    static const char *const damage[][2] = {
        {"rm -r q/large", "large: cannot read"},
        {"sed -i 1d q/standard/results.jsonl", "problem: standard: "},
        {"sed -i 1s/n=3/n=4/ q/standard/results.jsonl", "standard: results.jsonl does not have the digest"},
        {"cp q/smoke/* q/smoke-jit", "smoke-jit: the run in its folder has other options"},
        {"cp other/large/* q/large", "large: the run in its folder has results for another qualification"},
        {"cp q/smoke/* q/standard", "standard: the run in its folder has other cases"},
    };
    EXPECT_EXIT(0, QUALIFY "&& mv q passed && " QUALIFY "&& mv q other");
    for (size_t i = 0; i < PC_COUNT(damage); i++) {
        EXPECT_EXIT(3, "rm -rf q && cp -r passed q && %s && bin/primcheck report q", damage[i][0]);
        EXPECT_CONTAINS(printed(), damage[i][1]);
        EXPECT_EXIT(3, "bin/primcheck compare passed q");
        EXPECT_EXIT(i == 0 ? 0 : 3, QUALIFY "--resume");
    }
}

Test(qualify, it_takes_only_a_folder_of_its_own) {
    EXPECT_EXIT(2, "bin/primcheck run --backend cuda --out q && " QUALIFY);
    EXPECT_CONTAINS(printed(), "q is not a qualification folder");
    EXPECT_EXIT(2, "rm -r q && " QUALIFY "&& bin/primcheck run --backend cuda --out q");
    EXPECT_EXIT(2, "flock q " QUALIFY);
    EXPECT_EXIT(3, "flock q bin/primcheck report q");
    EXPECT_EXIT(0, "rm q/stress/* && echo mine > q/stress/notes && " QUALIFY "&& " QUALIFY "&& " QUALIFY);
    EXPECT_TEXT(read_file("q/last-unfinished/stress/notes"), "mine\n");
}

Test(qualify, the_last_finished_one_outlives_bad_starts_and_interruptions) {
    EXPECT_EXIT(0, QUALIFY "&& cp -r q passed");
    EXPECT_EXIT(2, "CUDA_FORCE_PTX_JIT=1 " QUALIFY);
    expect_verdict(3, "INCOMPLETE", "kept in q/last-finished\n");
    EXPECT_EXIT(3, "FAULT='own kills' " QUALIFY);
    EXPECT_EXIT(2, QUALIFY "--known absent.yaml");
    EXPECT_EXIT(1, "find q -name junit.xml | grep .");
    EXPECT_EXIT(3, "FAULT='own kills' " QUALIFY);
    EXPECT_CONTAINS(printed(), "kept in q/last-unfinished\n");
    EXPECT_EXIT(0, "bin/primcheck compare passed q/last-finished && bin/primcheck report q/last-finished");
    EXPECT_EXIT(0, QUALIFY "--resume && " QUALIFY "&& test -z \"$(find q -name '*.kept-*')\"");
}

Test(qualify, a_resumption_that_cannot_begin_leaves_no_pass_and_can_be_tried_again) {
    EXPECT_EXIT(2, QUALIFY "&& MOCK_DRIVER=2.0 " QUALIFY "--resume");
    expect_verdict(3, "INCOMPLETE", "another driver");
    EXPECT_EXIT(1, "find q -name junit.xml | grep .");
    EXPECT_EXIT(0, "bin/primcheck report q/last-finished");
    EXPECT_EXIT(0, QUALIFY "--resume");
    EXPECT_LACKS(printed(), "primcheck: smoke");
    cr_expect(total("pass") == PASSES);
}

Test(qualify, a_signed_page_is_never_replaced) {
    EXPECT_EXIT(0, QUALIFY "&& echo A. Signer >>q/report.html && bin/primcheck report q");
    EXPECT_CONTAINS(read_file("q/report.html.kept-1"), "A. Signer");
    EXPECT_EXIT(0, "echo B. Signer >>q/report.html && " QUALIFY "&& " QUALIFY);
    EXPECT_CONTAINS(read_file("q/last-finished.kept-1/report.html"), "B. Signer");
    EXPECT_EXIT(0, "bin/primcheck report q/last-finished.kept-1");
}

Test(qualify, bad_usage_names_the_cause) {
    static const char *const refusals[][2] = {
        {"bin/primcheck qualify", "needs --backend"},
        {QUALIFY "--strict --allow-memory-skips", "only one of them"},
        {QUALIFY "--expect-devices 0", "from 1 to"},
        {QUALIFY "--subject 'acme/*'", "unknown subject"},
        {"CUDA_FORCE_PTX_JIT=1 " QUALIFY, "machine code would go unchecked"},
        {"PMI_RANK=0 PMI_SIZE=2 " QUALIFY, "without a launcher"},
        {"rm share/primcheck/cases/large.yaml && " QUALIFY, "large.yaml"},
    };
    for (size_t i = 0; i < PC_COUNT(refusals); i++) {
        EXPECT_EXIT(2, "%s", refusals[i][0]);
        EXPECT_CONTAINS(printed(), refusals[i][1]);
    }
    EXPECT_EXIT(1, "test -e q");
}

Test(qualify, on_sim_it_says_what_needs_a_gpu) {
    EXPECT_EXIT(0,
                "ln -s $(dirname " PROGRAM ")/../lib/primcheck/backend.sim.so lib/primcheck && bin/primcheck "
                "qualify --backend sim --out q --expect-devices 2 --modules " MODULES
                "/wrong --subject right/sort");
    expect_verdict(0, "PASSED", "not covered: large, which needs a GPU");
    cr_expect(json_array_size(json_object_get(record(), "parts")) == 3 && total("pass") == 22);
}

Test(qualify, two_compare_part_by_part) {
    EXPECT_EXIT(0, QUALIFY "&& mv q old && MOCK_DRIVER=2.0 " QUALIFY "&& bin/primcheck compare old q");
    EXPECT_CONTAINS(printed(), "driver: 1.0 -> 2.0");
    EXPECT_CONTAINS(printed(), "PASSED: 0 of 10 parts are worse");
    EXPECT_EXIT(1, "FAULT='cub jit' " QUALIFY "; bin/primcheck compare old q");
    EXPECT_CONTAINS(printed(), "the new qualification: FAILED on 1 device\nFAILED: 5 of 10 parts are worse");
    EXPECT_EXIT(0, "bin/primcheck compare q old");
    EXPECT_EXIT(2, "bin/primcheck compare old q/smoke");

    EXPECT_EXIT(0, QUALIFY "--subject cub/sort && rm -r old && mv q old");
    EXPECT_EXIT(1, "FAULT='cub synchronous' " QUALIFY "--subject cub/sort && bin/primcheck compare old q");
    EXPECT_CONTAINS(printed(), "== stress\nlost");
    EXPECT_EXIT(0, "bin/primcheck compare q old");
}
