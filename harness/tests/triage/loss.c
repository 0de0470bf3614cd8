/* What `compare` counts as lost coverage, and as a failure of another kind. */
#include "tests/triage/made_up.h"

TestSuite(loss, .init = enter_scratch, .fini = leave_scratch);

#define SAMPLE "'budget_seconds': 9, 'share': 0.5"
#define TWINS "'devices': [{'index': 0, 'model': 'H100'}, {'index': 1, 'model': 'H100'}]"

static void run_scans(const char *folder, const char *members, uint32_t of_a, uint32_t of_b) {
    begin_run(folder, members);
    add_scans("a/scan", 0, PASSES, 1, of_a);
    add_scans("b/scan", 0, PASSES, 1, of_b);
    end_run();
}

Test(loss, the_same_passes_under_a_lesser_setting_are_lost_coverage) {
    static const char *const rows[][3] = {
        {"", "'devices': [{'index': 0, 'model': 'H200'}]",
         "only the old run checked anything on H100 (cuda)"},
        {"'devices': [{'index': 0, 'model': 'Radeon', 'architecture': 'gfx1030'}]",
         "'devices': [{'index': 0, 'model': 'Radeon', 'architecture': 'gfx1036'}]", "on Radeon, gfx1030"},
        {"'rerun_options': ['--jit']", "", "only the old run had --jit"},
        {"'rerun_options': ['--wrap', 'tool']", "", "only the old run had --wrap"},
        {"'rerun_options': ['--sim-rules', 'spec']", "", "only the old run had --sim-rules spec"},
        {"", "'rerun_options': ['--sim-rules', 'hardware']", "only the new run has --sim-rules hardware"},
        {"'scope': {'repeats': 20}", "'scope': {'repeats': 2}", "--repeat fell from 20 to 2"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        run_scans("old", rows[i][0], 3, 3);
        run_scans("new", rows[i][1], 3, 3);
        EXPECT_EXIT(1, "primcheck compare old new");
        EXPECT_CONTAINS(printed(), rows[i][2]);
        EXPECT_CONTAINS(printed(), "FAILED: lost coverage, 6 passing as before\n");
        EXPECT_EXIT(i < 2 ? 1 : 0, "primcheck compare new old");
    }
}

Test(loss, so_is_another_backend) {
    run_scans("old", "", 3, 3);
    EXPECT_EXIT(1, "cp -r old new && sed -i s/cuda/sim/ new/* && primcheck compare old new");
    EXPECT_CONTAINS(printed(), "lost coverage: the old run is on cuda, and the new one on sim\n");
}

Test(loss, so_are_fewer_devices_that_each_met_every_case) {
    begin_run("both", TWINS ", 'every_device': true");
    add_scans("a/scan", 0, PASSES, 1, 3);
    add_scans("a/scan", 1, PASSES, 1, 3);
    end_run();
    run_scans("one", "'every_device': true", 3, 0);
    begin_run("shared", TWINS);
    add_scans("a/scan", 0, PASSES, 1, 2);
    add_scans("a/scan", 1, PASSES, 3, 3);
    end_run();
    EXPECT_EXIT(1, "primcheck compare both one");
    EXPECT_CONTAINS(printed(), "each case met 2 devices of H100 (cuda), and now meets 1");
    EXPECT_EXIT(1, "primcheck compare both shared");
    EXPECT_EXIT(0, "primcheck compare one both && primcheck compare shared one");
}

Test(loss, a_much_thinner_sample_is_lost_in_all_or_for_one_subject) {
    run_scans("old", SAMPLE, 900, 97);
    run_scans("thin", SAMPLE, 2, 2);
    run_scans("lopsided", SAMPLE, 900, 4);
    run_scans("slower", SAMPLE, 500, 50);
    EXPECT_EXIT(1, "primcheck compare old thin");
    EXPECT_CONTAINS(printed(), "the sample fell from 997 checked results to 4\n");
    EXPECT_EXIT(1, "primcheck compare old lopsided");
    EXPECT_CONTAINS(printed(), "FAILED: 93 lost, 904 passing");
    EXPECT_EXIT(0, "primcheck compare old slower && primcheck compare thin old");

    begin_run("skips", SAMPLE);
    add_scans("a/scan", 0, PASSES, 1, 900);
    add_scans("b/scan", 0, "'status': 'skip'", 98, 200);
    end_run();
    EXPECT_EXIT(1, "primcheck compare old skips");
}

Test(loss, a_failure_that_changes_its_kind_is_new) {
#define ENDS(status, check) "'status': '" status "', 'check': '" check "'"
#define AND_BOUNDS FAILS ", 'other_checks': ['bounds']"
    static const struct {
        const char *run;
        const char *old;
        const char *new;
        int exit_code;
    } rows[] = {
        {"", FAILS, ENDS("fail", "bounds"), 1},
        {"", ENDS("fail", "error"), ENDS("crash", "error"), 1},
        {"", ENDS("crash", "error"), ENDS("timeout", "error"), 1},
        {"", ENDS("known", "reference"), ENDS("known", "race"), 1},
        {"", FAILS, ENDS("flaky", "reference"), 0},
        {"", FAILS, AND_BOUNDS, 1},
        {"", AND_BOUNDS, FAILS, 0},
        {"'primcheck': '0.1.0'", FAILS, AND_BOUNDS, 0},
        {"'primcheck': '0.1.0'", FAILS, ENDS("fail", "bounds"), 1},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        begin_run("old", rows[i].run);
        add_scans("a/scan", 0, rows[i].old, 2, 2);
        end_run();
        begin_run("new", "");
        add_scans("a/scan", 0, rows[i].new, 2, 2);
        end_run();
        EXPECT_EXIT(rows[i].exit_code, "primcheck compare old new");
        EXPECT_CONTAINS(printed(), rows[i].exit_code == 1 ? "1 newly failing" : "1 failing as before");
    }
}
