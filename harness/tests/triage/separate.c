/* One fault is one entry, and two faults are two. */
#include "ops/op.h"
#include "tests/triage/made_up.h"
#include "triage/analysis/traits.h"

#include <stdlib.h>

TestSuite(separate, .init = enter_scratch, .fini = leave_scratch);

#define FAULT(check, detail) "'status': 'fail', 'check': '" check "', 'detail': '" detail "'"
#define RACE_TEXT(array, read, write)                                                                        \
    "unordered accesses to " array "[3]\\nread by thread 1 at " read "\\nwrite by thread 2 at " write
#define RACE(array, read, write) FAULT("race", RACE_TEXT(array, read, write))
#define STRAY_TEXT(array, line) "out of bounds: write at " array "[9]\\nby thread 0 at " line
#define WRONG(kind, digest) FAULT("reference", kind ": 1 of 5 items differ") ", 'digest': '" digest "'"
#define SUSPECT(members)                                                                                     \
    "'status': 'flaky', 'check': 'error', " members "'detail': 'the device faulted\\nthis was one of 3 "     \
    "cases on the device at the time, and none does it alone'"

static uint32_t count_in(const char *text, const char *part) {
    uint32_t count = 0;
    for (const char *at = text; (at = strstr(at, part)) != NULL; at++) {
        count++;
    }
    return count;
}

/* Ends the run, and leaves its report in `printed`. */
static void expect_entries(uint32_t count) {
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    char *heading = pc_format("\n%u group%s of failures:\n", count, count == 1 ? "" : "s");
    EXPECT_CONTAINS(printed(), heading);
    free(heading);
    cr_expect(count_in(read_file("out/junit.xml"), "<failure") == count, "%s", read_file("out/junit.xml"));
    cr_expect(count_in(read_file("out/report.html"), "<details class=\"group") == count);
}

Test(separate, the_symptoms_of_one_subject_are_held_against_each_other) {
    static const struct {
        const char *first;
        const char *second;
        uint32_t entries;
    } rows[] = {
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6"), RACE("scratch", "a/k.cu:6", "a/k.cu:8"), 1},
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6"), RACE("scratch", "a/k.cu:50", "a/k.cu:60"), 2},
        {RACE("scratch", "my a/k.cu:5", "my a/k.cu:6"), RACE("scratch", "my a/k.cu:50", "my a/k.cu:60"), 2},
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6"),
         FAULT("uninit", "read of scratch[1]\\nby thread 0 at a/k.cu:5"), 1},
        {RACE("scratch", "a/k.h:5, from a/k.cu:9", "a/k.h:6, from a/k.cu:9"),
         FAULT("barrier", "thread 0 waits at a/k.h:5\\nthread 1 waits at a/k.h:7"), 1},
        {FAULT("bounds", STRAY_TEXT("keys_in", "a/io.h:1, from a/k.cu:9")),
         FAULT("bounds", STRAY_TEXT("keys_out", "a/io.h:2, from a/k.cu:9")), 1},
        {FAULT("bounds", STRAY_TEXT("keys_out", "a/io.h:1, from a/k.cu:9")),
         FAULT("bounds", STRAY_TEXT("scratch", "a/io.h:1, from a/k.cu:70")), 2},
        {FAULT("bounds", STRAY_TEXT("keys_out", "a/k.cu:9")),
         FAULT("bounds", "wrote past the count: keys_out[2]"), 1},
        {FAULT("bounds", "wrote past the end: scratch[7]"),
         FAULT("bounds", "wrote past the count: keys_out[2]"), 2},
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6"), WRONG("wrong result", "1"), 2},
        {WRONG("not in order", "1"), WRONG("items lost or invented", "2"), 1},
        {WRONG("not in order", "1"), WRONG("not stable", "2"), 2},
        {FAULT("error", "cannot hold 12 items at 0x7f00"), FAULT("error", "cannot hold 9 items at 0x1a"), 1},
        {FAULT("error", "cannot hold 12 items"), FAULT("error", "invalid argument"), 2},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        begin_run("out", "");
        add_scans("a/scan", 0, rows[i].first, 1, 9);
        add_scans("a/scan", 0, rows[i].second, 10, 14);
        expect_entries(rows[i].entries);
    }
}

Test(separate, a_later_symptom_is_a_fault_unless_it_may_follow_from_the_first) {
    begin_run("out", "");
    add_scans("a/scan", 0,
              FAULT("race", RACE_TEXT("scratch", "a/k.cu:5", "a/k.cu:6") "\\nalso bounds: " STRAY_TEXT(
                                "scratch", "a/k.cu:7") "\\nalso bounds: " STRAY_TEXT("scratch", "a/k.cu:7")),
              1, 9);
    expect_entries(1);
    EXPECT_CONTAINS(printed(), "      It may also explain bounds at a/k.cu:7 in scan:n=1\n");
    begin_run("out", "");
    add_scans("a/scan", 0,
              FAULT("race", RACE_TEXT("scratch", "a/k.cu:5",
                                      "a/k.cu:6") "\\nalso bounds: " STRAY_TEXT("items_out", "a/k.cu:70")),
              1, 9);
    expect_entries(2);
    EXPECT_CONTAINS(
        printed(),
        "  a/scan, bounds (9 fail): every case\n      All 9 cases fail.\n      out of bounds: write at "
        "items_out[9]\n      at a/k.cu:70\n");
    EXPECT_CONTAINS(
        read_file("out/junit.xml"),
        "name=\"scan:n=1, also bounds at a/k.cu:70\" time=\"0.000000\" file=\"a/k.cu\" line=\"70\">");
}

Test(separate, races_in_two_shared_variables_are_two_faults_though_they_come_together) {
    begin_run("out", "");
    add_scans(
        "a/scan", 0,
        FAULT("race", RACE_TEXT("shared variable sums", "a/k.cu:5", "a/k.cu:6") "\\nalso race: " RACE_TEXT(
                          "shared variable tile", "a/k.cu:50", "a/k.cu:60")),
        1, 9);
    expect_entries(2);
}

Test(separate, a_rare_kind_of_wrong_answer_is_listed_in_the_common_one) {
    begin_run("out", "");
    add_scans("a/scan", 0, WRONG("not stable", "2"), 1, 1);
    add_scans("a/scan", 0, WRONG("not in order", "1"), 2, 30);
    expect_entries(1);
    EXPECT_CONTAINS(printed(), "All 30 cases fail.\n      not in order");
    EXPECT_CONTAINS(printed(), "explain reference (not stable) in scan:n=1\n");
}

#define IN_FILE(digest) ", 'sources': {'a/k.cu:5': {'file_digest': '" digest "'}}"

Test(separate, subjects_share_an_entry_only_on_evidence) {
    static const struct {
        const char *first;
        const char *second;
        const char *link;
    } rows[] = {
        {WRONG("wrong result", "1"), WRONG("wrong result", "1"),
         "b/scan has the same wrong outputs (5 fail)"},
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6") IN_FILE("1"),
         RACE("scratch", "a/k.cu:5", "a/k.cu:6") IN_FILE("1"),
         "b/scan has the same findings on the same lines (5 fail)"},
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6") IN_FILE("1"),
         RACE("scratch", "a/k.cu:5", "a/k.cu:6") IN_FILE("2"), NULL},
        {WRONG("wrong result", "1"), WRONG("wrong result", "2"), NULL},
        {FAILS, FAILS, NULL},
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6"), WRONG("wrong result", "1"), NULL},
        {RACE("scratch", "a/k.cu:5", "a/k.cu:6"), RACE("scratch", "b/k.cu:5", "b/k.cu:6"), NULL},
        {FAULT("error", "the worker died of signal 11"), FAULT("error", "the worker died of signal 11"),
         NULL},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        begin_run("out", "");
        add_scans("b/scan", 0, rows[i].second, 1, 5);
        add_scans("a/scan", 0, rows[i].first, 1, 5);
        expect_entries(rows[i].link != NULL ? 1 : 2);
        if (rows[i].link != NULL) {
            EXPECT_CONTAINS(printed(), rows[i].link);
            EXPECT_CONTAINS(read_file("out/report.html"), rows[i].link);
            EXPECT_CONTAINS(read_file("out/junit.xml"), rows[i].link);
        }
    }
}

Test(separate, an_overlap_with_a_wider_fault_is_no_sign_of_a_shared_one) {
    static const char *const faults[] = {WRONG("wrong result", "1"), RACE("scratch", "a/k.cu:5", "a/k.cu:6")};
    for (size_t i = 0; i < PC_COUNT(faults); i++) {
        begin_run("out", "");
        add_scans("a/narrow", 0, PASSES, 1, 40);
        add_scans("a/narrow", 0, faults[i], 41, 45);
        add_scans("b/wide", 0, faults[i], 1, 45);
        expect_entries(2);
    }
}

Test(separate, an_incident_is_one_entry_that_lists_its_suspects) {
    /* The first is as release 0.1 stored it. */
    static const char *const suspects[] = {SUSPECT(""), SUSPECT("'incident': '00000000000000a1', ")};
    for (size_t i = 0; i < PC_COUNT(suspects); i++) {
        begin_run("out", "");
        add_scans("a/scan", 0, suspects[i], 1, 2);
        add_scans("b/scan", 0, suspects[i], 7, 7);
        expect_entries(1);
        EXPECT_CONTAINS(printed(), "  an incident on cuda:0 (3 flaky)\n      the device faulted\n");
        EXPECT_CONTAINS(printed(), "        a/scan  scan:n=2\n        b/scan  scan:n=7\n");
        EXPECT_CONTAINS(read_file("out/report.html"), "<li><b>b/scan</b> <code>scan:n=7</code>");
        EXPECT_CONTAINS(read_file("out/junit.xml"),
                        "<testsuite name=\"primcheck\" tests=\"1\" failures=\"1\"");
        EXPECT_CONTAINS(read_file("out/junit.xml"), "  b/scan  scan:n=7\n");
    }
    begin_run("out", "");
    add_scans("a/scan", 0, SUSPECT("'incident': '00000000000000a1', "), 1, 3);
    add_scans("a/scan", 0, SUSPECT("'incident': '00000000000000a2', "), 4, 6);
    expect_entries(2);
}

Test(separate, every_parameter_can_describe_a_group) {
    pc_vocabulary vocabulary = {0};
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        pc_read_traits(&vocabulary, (*grammar)->op, &(pc_traits){0});
    }
    cr_expect(vocabulary.traits.count <= PC_MOST_TRAITS, "%u parameters", vocabulary.traits.count);
    pc_vocabulary_free(&vocabulary);
}
