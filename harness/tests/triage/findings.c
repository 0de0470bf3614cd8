/* What `report` makes of a folder. */
#include "tests/triage/made_up.h"

#include <stdlib.h>
#include <sys/stat.h>

TestSuite(findings, .init = enter_scratch, .fini = leave_scratch);

#define FOUR_DEVICES                                                                                         \
    "'every_device': true, 'devices': [{'index': 0, 'model': 'H100', 'host': 'a'}, "                         \
    "{'index': 1, 'model': 'H100', 'host': 'a'}, "                                                           \
    "{'index': 2, 'local_index': 0, 'model': 'H100', 'host': 'b', 'uuid': 'GPU-77', 'pci': "                 \
    "'0000:3b:00.0'}, "                                                                                      \
    "{'index': 3, 'model': 'A100', 'host': 'b'}]"
#define KNOWN(line)                                                                                          \
    "'status': 'known', 'check': 'reference', 'detail': 'wrong\\nknown issue at k.yaml:" line ": Why.'"

Test(findings, a_group_says_what_other_subjects_did_on_the_same_device) {
    begin_run("out", FOUR_DEVICES ", 'every_device': false");
    add_scans("cub/alone", 0, FAILS, 1, 9);
    add_scans("own/scan", 0, PASSES, 1, 7);
    add_scans("own/scan", 1, FAILS, 8, 9);
    add_scans("cub/both", 0, FAILS, 20, 24);
    add_scans("acme/both", 0, KNOWN("3"), 20, 24);
    add_scans("acme/both", 0, KNOWN("9"), 30, 30);
    add_scans("cub/kin", 0, FAILS, 40, 41);
    add_scans("cub/twin", 0, FAILS, 40, 41);
    add_scans("own/scan", 0, PASSES, 40, 41);
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(), "Other subjects passed 7 of these cases on the same device.\n");
    EXPECT_CONTAINS(printed(), "No other subject passed these cases on the same device.\n");
    EXPECT_CONTAINS(printed(), "Other subjects passed these cases on the same device.\n");
    EXPECT_CONTAINS(printed(), "No other subject checked these cases on the same device.\n");
    EXPECT_CONTAINS(printed(), "2 groups of known issues:\n  acme/both, reference (5 known)");
    EXPECT_CONTAINS(printed(), "5 groups of failures:\n  cub/alone, reference (9 fail)");
    EXPECT_LACKS(printed(), "disagree");
}

static void run_on_devices(const char *outcomes) {
    begin_run("out", FOUR_DEVICES);
    for (uint32_t device = 0; outcomes[device] != '\0'; device++) {
        add_scans("own/scan", device, PASSES, 1, 20);
        add_scans("own/scan", device, outcomes[device] == 'F' ? FAILS : PASSES, 21, 25);
        add_scans("own/scan", device, FAILS, 26, 27);
    }
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
}

Test(findings, every_device_names_the_one_that_disagrees) {
    static const char culprit[] =
        "cuda:2 (H100; host b; UUID GPU-77; PCI 0000:3b:00.0) has 5 failures where another device passes";
    run_on_devices("PPFP");
    EXPECT_CONTAINS(printed(), "1 of 4 devices disagrees with the others:\n");
    EXPECT_CONTAINS(printed(), culprit);
    EXPECT_CONTAINS(
        printed(),
        "passes\n      primcheck run --backend cuda --device 0 --subject own/scan --case scan:n=21\n");
    EXPECT_CONTAINS(read_file("out/report.html"), culprit);
    run_on_devices("PF");
    EXPECT_CONTAINS(printed(), "1 of 2 devices disagrees with the others:\n  cuda:1 (H100; host a) has 5");
    run_on_devices("FFP");
    EXPECT_CONTAINS(printed(), "2 of 3 devices disagree with");
    EXPECT_CONTAINS(printed(), "in 5 of them most devices fail");
    run_on_devices("PPPF");
    EXPECT_CONTAINS(printed(), "it is the only one of its model, so the model may be the cause");
    run_on_devices("FFFP");
    EXPECT_CONTAINS(printed(), "the devices of each model agree, but the models do not");
    run_on_devices("FFFF");
    EXPECT_CONTAINS(printed(), "none of the 4 devices disagrees");
    run_on_devices("F");
    EXPECT_CONTAINS(printed(), "no case was checked on two devices");
}

Test(findings, a_race_is_blamed_on_no_device) {
    begin_run("out", FOUR_DEVICES);
    for (uint32_t device = 0; device < 3; device++) {
        for (uint32_t n = 0; n < 30; n++) {
            add_scans("own/scan", device, n % 10 == device ? FAILS : PASSES, n, n);
        }
    }
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(), "none stands out");
    EXPECT_CONTAINS(printed(), "9 of the 9 passed on another device");
    EXPECT_LACKS(printed(), "only on");
}

Test(findings, a_fault_of_one_device_is_described_so) {
    begin_run("out", FOUR_DEVICES);
    add_scans("own/scan", 0, PASSES, 1, 100);
    add_scans("own/scan", 2, PASSES, 1, 64);
    add_scans("own/scan", 2, FAILS, 65, 100);
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(), "FAIL  own/scan on cuda:2 (b)  scan:n=65\n");
    EXPECT_CONTAINS(printed(), "(36 fail): n from 65 to 100, only on cuda:2\n");
}

Test(findings, commands_carry_the_options_that_each_takes_as_words) {
    begin_run("out", "'rerun_options': ['--modules', 'a b; c', '--strict', '--known', 'k.yaml', '--jit']");
    add_result("$(x)/y", 0, "'status': 'flaky', 'check': 'reference', 'repeats': 7", "sort:n=1,input=@a b");
    end_run();
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(),
                    " run --backend cuda --repeat 7 --modules 'a b; c' --strict --known k.yaml --jit "
                    "--subject '$(x)/y' --case 'sort:n=1,input=@a b'\n");
    EXPECT_CONTAINS(printed(),
                    " shrink --backend cuda --repeat 7 --modules 'a b; c' --jit --subject '$(x)/y'");
}

Test(findings, a_folder_that_is_not_whole_never_passes) {
    static const char *const rows[][2] = {
        {"'finished': false", "problem: the run did not finish: it was killed, or is still going\n"},
        {"'finished': false, 'problems': ['interrupted']", "problem: interrupted\n"},
        {"'totals': {'pass': 4}", "problem: results.jsonl has 3 of the 4 results that run.json counts\n"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        begin_run("out", rows[i][0]);
        add_scans("own/scan", 0, PASSES, 1, 3);
        end_run();
        EXPECT_EXIT(3, "%s primcheck report out", i == 0 ? "printf '{\"subj' >>out/results.jsonl;" : "");
        EXPECT_CONTAINS(printed(), rows[i][1]);
        EXPECT_CONTAINS(read_file("out/junit.xml"), "type=\"incomplete\"");
        EXPECT_CONTAINS(read_file("out/report.html"), "<h1>INCOMPLETE</h1>");
    }
    begin_run("out", "");
    end_run();
    EXPECT_EXIT(3, "primcheck report out");
    EXPECT_CONTAINS(printed(), "problem: nothing was checked\n");
}

Test(findings, a_bad_folder_is_refused_with_the_place_and_the_cause) {
#define START "{\"subject\":\"a\",\"case\":\"b\",\"backend\":\"c\","
    static const char *const rows[][2] = {
        {START "\"device\":0}", "'status' is missing"},
        {START "\"device\":\"0\",\"status\":\"pass\"}", "'device' has the wrong kind of value"},
        {START "\"device\":-1,\"status\":\"pass\"}", "'device' has the wrong kind of value"},
        {START "\"device\":0,\"status\":\"good\"}", "unknown status 'good'"},
        {START "\"device\":0,\"status\":\"pass\"", "expected one whole JSON object"},
        {START "\"device\":0,\"status\":\"pass\"}{", "expected one whole JSON object"},
        {START "\"device\":0,\"status\":\"pa", "premature end"},
        {START "\"device\" 0}", "expected a member's name"},
        {"}", "expected one whole JSON object"},
    };
    EXPECT_EXIT(2, "primcheck report nowhere");
    EXPECT_CONTAINS(printed(), "nowhere/run.json");
    begin_run("out", "");
    end_run();
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        write_file("out/results.jsonl", rows[i][0]);
        EXPECT_EXIT(2, "primcheck report out");
        EXPECT_CONTAINS(printed(), "out/results.jsonl:1: ");
        EXPECT_CONTAINS(printed(), rows[i][1]);
    }
    write_file("out/results.jsonl",
               "\r\n " START " \"later\": {\"a\": [1]}, \"detail\": null, \"device\": 0 , "
               "\"status\" : \"p\\u0061ss\" }\r\n");
    EXPECT_EXIT(0, "primcheck report out");
    EXPECT_EXIT(3, "rm out/report.html && mkdir out/report.html && primcheck report out");
    EXPECT_CONTAINS(printed(), "problem: cannot write out/report.html");
}

Test(findings, the_files_stay_small_whatever_the_run) {
    static const char *const statuses[] = {"fail", "known", "fixed", "note", "skip"};
    char wide[1001] = "";
    memset(wide, '<', sizeof wide - 1);
    begin_run("out", "");
    for (uint32_t i = 0; i < 2900; i++) {
        char *name = pc_format("%u/%s", i, wide);
        for (size_t s = 0; s < PC_COUNT(statuses); s++) {
            char *members = pc_format("'status': '%s', 'check': 'c%u', 'detail': '%s', 'map': '%s'",
                                      statuses[s], i, wide, wide);
            add_result(name, i % 50, members, name);
            free(members);
        }
        free(name);
    }
    end_run();
    EXPECT_EXIT(1, "primcheck report out >log");
    struct stat sizes[2];
    cr_assert(stat("out/junit.xml", &sizes[0]) == 0 && stat("out/report.html", &sizes[1]) == 0);
    cr_expect(sizes[0].st_size < 5000000 && sizes[1].st_size < 5000000, "%ld and %ld bytes", sizes[0].st_size,
              sizes[1].st_size);
    cr_expect(strstr(read_file("out/junit.xml"), "further subjects and devices") != NULL);
    cr_expect(strstr(read_file("out/report.html"), "more groups are only in results.jsonl") != NULL);
    cr_expect(strstr(read_file("log"), "and 2,850 more") != NULL);
}
