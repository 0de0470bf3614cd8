/* Faults planted in made-up results, and the words that must come out. */
#include "tests/triage/made_up.h"

#include <stdlib.h>

TestSuite(describe, .init = enter_scratch, .fini = leave_scratch);

static void report(int exit_code) {
    end_run();
    EXPECT_EXIT(exit_code, "primcheck report out");
}

Test(describe, a_group_is_given_by_its_shared_parameters_and_its_range_of_n) {
    static const char *const forms[] = {"key=i16", "key=i16,order=desc", "key=f32", "key=f32,order=desc"};
    begin_run("out", "");
    for (uint32_t n = 1000; n < 1100; n++) {
        for (size_t form = 0; form < PC_COUNT(forms); form++) {
            char *name = pc_format("sort:%s,val=u32,n=%u", forms[form], n);
            add_result("a/sort", 0, form % 2 == 1 && n >= 1090 && n != 1095 ? FAILS : PASSES, name);
            add_result("b/sort", 0, form == 2 ? FAILS : PASSES, name);
            free(name);
        }
    }
    report(1);
    /* Every case has val=u32, so neither group mentions it. */
    EXPECT_CONTAINS(printed(), "a/sort, reference (18 fail): order=desc, n from 1,090 to 1,099\n"
                               "      18 of the 20 such cases fail. The other 380 cases pass.\n");
    /* A default value counts like any other, and a range of n that rules nothing out is not given. */
    EXPECT_CONTAINS(printed(), "b/sort, reference (100 fail): key=f32, order=asc\n"
                               "      All 100 such cases fail. The other 300 cases pass.\n");
    EXPECT_CONTAINS(read_file("out/report.html"),
                    "<p>18 of the 20 such cases fail. The other 380 cases pass.</p>");
}

Test(describe, a_parameter_is_compared_only_within_the_ops_that_fail) {
    begin_run("out", "");
    add_result("a/many", 0, FAILS, "sort:n=9,order=desc");
    add_result("a/many", 0, PASSES, "sort:n=9");
    add_result("a/many", 0, PASSES, "scan:n=5,input=sorted");
    report(1);
    EXPECT_CONTAINS(
        printed(),
        "(1 fail): op=sort, order=desc\n      The only such case fails. The other 2 cases pass.\n");
}

Test(describe, skipped_cases_do_not_count) {
    begin_run("out", "");
    add_result("a/sort", 0, FAILS, "sort:n=9");
    add_result("a/sort", 0, PASSES, "sort:n=8");
    add_result("a/sort", 0, "'status': 'skip', 'detail': 'declined'", "sort:key=f32,n=9");
    report(1);
    EXPECT_CONTAINS(printed(), "(1 fail): n = 9\n      The only such case fails. The other case passes.\n");
}

Test(describe, failures_that_share_nothing_are_called_so) {
    begin_run("out", "");
    add_scans("a/all", 0, FAILS, 1, 5);
    add_scans("a/ends", 0, FAILS, 1, 1);
    add_scans("a/ends", 0, PASSES, 2, 4);
    add_scans("a/ends", 0, FAILS, 5, 5);
    report(1);
    EXPECT_CONTAINS(printed(), "(5 fail): every case\n      All 5 cases fail.\n");
    EXPECT_CONTAINS(printed(), "(2 fail): no shared parameter\n      2 of the 5 cases fail.\n");
}

Test(describe, failures_of_another_group_are_never_said_to_pass) {
    begin_run("out", "");
    add_scans("a/twice", 0, FAILS, 1, 3);
    add_scans("a/twice", 0, "'status': 'crash', 'check': 'error'", 4, 5);
    add_scans("a/twice", 0, PASSES, 6, 9);
    report(1);
    EXPECT_CONTAINS(printed(), "(2 crash): n from 4 to 5\n      All 2 such cases fail. 4 other cases pass. "
                               "3 cases outside this group fail.\n");
}

Test(describe, a_device_that_ran_its_own_share_is_named_only_on_good_evidence) {
    begin_run("out", "");
    for (uint32_t n = 1; n <= 100; n++) {
        add_scans("a/many", n % 4, n % 4 == 2 ? FAILS : PASSES, n, n);
        add_scans("a/few", n % 4, n == 50 ? FAILS : PASSES, n, n);
    }
    report(1);
    EXPECT_CONTAINS(printed(), "(25 fail): every case, only on cuda:2\n");
    EXPECT_CONTAINS(printed(), "(1 fail): n = 50\n");
}

Test(describe, names_that_this_build_cannot_parse_are_described_too) {
    begin_run("out", "");
    for (uint32_t i = 0; i < 20; i++) {
        char *names[] = {pc_format("novel:n=5,seed=%u,ways=%u", i, i % 7),
                         pc_format("sort:n=5,seed=%u,input=@gone-%u.npy", i, i % 3)};
        add_result("a/novel", 0, i % 7 == 2 ? FAILS : PASSES, names[0]);
        add_result("a/file", 0, i % 3 == 0 ? FAILS : PASSES, names[1]);
        free(names[0]);
        free(names[1]);
    }
    add_result("a/novel", 0, PASSES, "");
    add_result("a/novel", 0, PASSES, "::,=,n=x,n");
    report(1);
    EXPECT_CONTAINS(printed(), "): op=novel, ways=2\n");
    EXPECT_CONTAINS(printed(), "): input=@gone-0.npy\n");
}
