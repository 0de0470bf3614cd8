/* A known issue excuses what it describes, and nothing that goes wrong beside it. */
#include "tests/support.h"

#include <stdlib.h>

TestSuite(known_issues, .init = enter_scratch, .fini = leave_scratch);

#define LISTED " --out out --modules " MODULES "/listed "
#define ON_SIM "primcheck run --backend sim --device 0" LISTED
#define ON_MOCK "primcheck run --backend cuda --modules " MODULES "/mock" LISTED

/* The host checks, the device checks a case that the host can fetch, and the device checks alone. */
static const char *const ways[] = {
    ON_SIM "--case heads:key=u8,n=100",
    ON_MOCK "--verify device --case heads:key=u8,n=100",
    ON_MOCK "--case heads:key=u8,n=2^22+1,shift=1",
};

static void write_entry(const char *rest) {
    char *text =
        pc_format("version: 1\nissues:\n- {subject: listed/heads, versions: '1.0', cases: {key: u8}, "
                  "example: 'heads:key=u8,n=5', cause: It is known., %s}",
                  rest);
    write_file("known.yaml", text);
    free(text);
}

/* `stored` is what the result has after its status. */
static void expect_in_each_way(const char *faults, int code, const char *stored) {
    for (size_t way = 0; way < PC_COUNT(ways); way++) {
        EXPECT_EXIT(code, "FAULTS='%s' %s --subject listed/heads --known known.yaml", faults, ways[way]);
        EXPECT_CONTAINS(read_file("out/results.jsonl"), stored);
    }
}

#define KNOWN "\"status\":\"known\""
#define FAILS(check) "\"status\":\"fail\",\"check\":\"" check "\""

Test(known_issues, a_known_stray_write_hides_no_other_fault) {
    write_entry("check: bounds, detail: 'wrote past the end*'");
    expect_in_each_way("past", 0, KNOWN);
    expect_in_each_way("past zeros", 1, "\"other_checks\":[\"bounds\"]");
    cr_expect(count_results(FAILS("reference")) == 1);
    expect_in_each_way("past before", 1, "wrote before the start");
    expect_in_each_way("past input", 1, "\"other_checks\":[\"bounds\"]");
}

Test(known_issues, an_entry_that_names_no_place_excuses_one_stray_write) {
    write_entry("check: bounds");
    expect_in_each_way("past", 0, KNOWN);
    expect_in_each_way("past before", 1, FAILS("bounds"));
}

Test(known_issues, an_entry_that_does_not_say_how_excuses_its_example_or_one_wrong_item) {
    static const char *const entries[] = {"check: reference", "check: reference, detail: 'wrong result*'"};
    for (size_t i = 0; i < PC_COUNT(entries); i++) {
        write_entry(entries[i]);
        expect_in_each_way("first", 0, KNOWN);
        expect_in_each_way("zeros", 1, FAILS("reference"));
        EXPECT_EXIT(0, "FAULTS=zeros " ON_SIM "--known known.yaml --case heads:key=u8,n=5");
    }
}

Test(known_issues, a_reason_for_a_skip_carries_no_value_of_a_variable) {
    EXPECT_EXIT(3, "FAULTS=quotes TOKEN=sesame %s --subject listed/heads", ways[0]);
    cr_expect(count_results("$TOKEN") == 1);
    EXPECT_EXIT(1, "grep -r sesame out");
}

Test(known_issues, a_known_error_hides_no_stray_write) {
    write_entry("check: error");
    expect_in_each_way("error zeros", 0, KNOWN);
    expect_in_each_way("error past", 1, "\"other_checks\":[\"error\"]");
}

Test(known_issues, a_known_wrong_item_hides_no_other) {
    static const char *const entries[] = {
        "check: reference, wrong: {array: flags_out, at: 0}",
        "check: reference, wrong: {array: flags_out, at-most: 1}",
        "check: reference, wrong: {array: flags_out, expected: 1, got: [7, 8]}",
    };
    for (size_t i = 0; i < PC_COUNT(entries); i++) {
        write_entry(entries[i]);
        expect_in_each_way("first", 0, KNOWN);
        expect_in_each_way("first middle", 1,
                           "known.yaml:3 does not describe this reference failure, of up to 2 items");
    }
}

Test(known_issues, an_entry_that_quotes_one_item_excuses_only_that) {
    write_entry("check: reference, detail: '*> 0 +( )1 +( )7*'");
    expect_in_each_way("first", 0, KNOWN);
    expect_in_each_way("first middle", 1, FAILS("reference"));
    EXPECT_EXIT(1, "FAULTS='first middle' " ON_SIM "--known known.yaml --case heads:key=u8,n=5");
}

Test(known_issues, indices_may_count_from_the_end) {
    write_entry("check: reference, wrong: {array: flags_out, at: -2..-1}");
    expect_in_each_way("unwritten", 0, KNOWN);
    expect_in_each_way("middle", 1, FAILS("reference"));
}

Test(known_issues, a_known_failure_hides_nothing_in_a_later_repeat) {
    write_entry("check: reference, wrong: {array: flags_out, at: 0}");
    EXPECT_EXIT(0, "FAULTS=first %s --subject listed/heads --known known.yaml --repeat 20", ways[0]);
    EXPECT_EXIT(1, "FAULTS='first later' %s --subject listed/heads --known known.yaml --repeat 3", ways[0]);
    write_entry("check: error");
    EXPECT_EXIT(1, "FAULTS='first dies' %s --subject listed/heads --known known.yaml --repeat 3", ways[0]);
    cr_expect(count_results("\"status\":\"crash\"") == 1 &&
              count_results("\"other_checks\":[\"reference\"]") == 1);
}

Test(known_issues, an_entry_for_other_versions_is_named_wherever_the_answer_is_checked) {
    write_file("known.yaml",
               "version: 1\nissues:\n- {subject: listed/heads, versions: 2.0.., cases: {key: u8}, "
               "example: 'heads:key=u8,n=5', cause: It is known., check: reference, "
               "wrong: {array: flags_out, expected: 1, got: [7, 8]}}");
    expect_in_each_way("first", 1, "but for its versions, this fits the entry at known.yaml:3");
}

Test(known_issues, the_built_in_entry_for_the_sign_of_zero_excuses_only_that) {
    static const char *const others[][2] = {
        {"key", "items of keys_out"}, {"length", "items of lengths_out"}, {"tail", "wrote past the count"}};
    static const char *const runs[] = {ON_SIM, ON_MOCK "--verify device"};
    static const char example[] =
        "--subject cub/run-length --case rle:key=f32,n=257,input=extremes,runs=dense";
    for (size_t way = 0; way < PC_COUNT(runs); way++) {
        EXPECT_EXIT(0, "%s %s", runs[way], example);
        cr_expect(count_results(KNOWN) == 1);
        for (size_t i = 0; i < PC_COUNT(others); i++) {
            EXPECT_EXIT(1, "FAULTS=%s %s %s", others[i][0], runs[way], example);
            EXPECT_CONTAINS(printed(), others[i][1]);
        }
    }
}

static void write_kernel_entry(void) {
    write_file("known.yaml",
               "version: 1\nissues:\n- {subject: listed/kernel, versions: '1.0', cases: {n: 40..42}, "
               "check: uninit, detail: '*listed_kernel.cu:7*', example: 'gather:n=40', cause: x}");
}

Test(known_issues, a_known_finding_of_sim_hides_nothing_after_it) {
    write_kernel_entry();
    static const char run[] =
        "primcheck run --backend sim --sim-rules spec --out out --known known.yaml --modules " LISTED_KERNEL;
    EXPECT_EXIT(0, "%s --case gather:n=40 --repeat 2", run);
    cr_expect(count_results(KNOWN) == 1);
    EXPECT_EXIT(1, "%s --case gather:n=41 --case gather:n=42 --case gather:n=43", run);
    cr_expect(count_results(FAILS("uninit") ",\"detail\":\"read of scratch[4]") == 1);
    cr_expect(count_results("\"other_checks\":[\"uninit\"]") == 1);
    cr_expect(count_results(FAILS("uninit") ",\"detail\":\"read of scratch[0]") == 1);
}

Test(known_issues, a_device_that_no_subject_is_built_for_is_not_covered) {
    write_kernel_entry();
    EXPECT_EXIT(0, "primcheck run --backend sim --device 0 --device 1 --out out --known known.yaml "
                   "--sim-rules spec --case gather:n=40 --modules " LISTED_KERNEL);
    EXPECT_CONTAINS(printed(), "not covered");
}

Test(known_issues, a_pattern_that_backtracking_could_not_finish_is_matched) {
    write_entry("check: reference, detail: '+(*[0-9 ])Z'");
    EXPECT_EXIT(1, "FAULTS=zeros timeout -s KILL 60 %s --subject listed/heads --known known.yaml", ways[0]);
}

Test(known_issues, dirt_on_the_device_never_stands_in_for_a_byte_that_was_not_written) {
    write_file("suite.yaml", "version: 1\ngroups: [{op: heads, product: {key: u8, n: 1, seed: 0..1499}}]");
    EXPECT_EXIT(1, "FAULTS=unwritten " ON_MOCK "--subject listed/heads --suite suite.yaml --verify device");
    cr_expect(count_results("\"status\":\"pass\"") == 0 && count_results("\"check\":\"reference\"") == 1500);
}

Test(known_issues, a_skip_says_whether_the_subject_could_run_in_another_way) {
    static const char run[] = ON_MOCK "--subject listed/heads --case heads:key=u8,n=9";
    EXPECT_EXIT(3, "FAULTS=no-ptx %s --jit", run);
    cr_expect(count_results("\"cannot_run\":true") == 1);
    EXPECT_EXIT(3, "FAULTS=declines %s --jit", run);
    cr_expect(count_results("\"skip\"") == 1 && count_results("cannot_run") == 0);
}
