/* The harness's own shortages are exit 3 with their cause, and never a subject's failure. */
#include "tests/support.h"

#include <stdlib.h>

TestSuite(shortage, .init = enter_scratch, .fini = leave_scratch);

#define RUN "primcheck run --out out --backend sim --device 0 "
#define WRONG RUN "--modules " MODULES "/wrong "

/* ASan reserves more addresses than any limit here. */
#ifndef __SANITIZE_ADDRESS__

Test(shortage, no_limit_on_memory_fails_a_right_kernel) {
    if (shell("primcheck list subjects --backend sim --subject own/level-scan") != 0) {
        cr_skip_test("own/level-scan is not built");
    }
    uint32_t shortages = 0;
    for (int kib = 30000; kib < 400000; kib += kib / 4) {
        const int code = shell("ulimit -v %d; " RUN "--subject own/level-scan --case scan:n=20000", kib);
        cr_expect(code == 0 || (code == 3 && strstr(printed(), "memory") != NULL), "exit %d under %d:\n%s",
                  code, kib, printed());
        EXPECT_LACKS(printed(), "crash");
        shortages += strstr(printed(), "the harness ran out of host memory") != NULL;
    }
    cr_expect(shortages > 0);
}

Test(shortage, a_case_that_does_not_fit_is_left_for_a_resumption) {
    static const char run[] =
        RUN "--modules " MODULES "/watched --subject watched/clean --case sort:n=2^20 --case sort:n=9";
    EXPECT_EXIT(3, "ulimit -v 20000; %s", run);
    EXPECT_CONTAINS(printed(), "the harness ran out of host memory");
    cr_expect(count_results("\"pass\"") == 1 && count_results("\"crash\"") == 0);
    EXPECT_EXIT(0, "%s --resume", run);
    cr_expect(count_results("\"pass\"") == 2);
}

Test(shortage, a_thread_that_cannot_start_is_named) {
    EXPECT_EXIT(
        3, "ulimit -s 4000000; ulimit -v 2000000; primcheck run --out out --backend cuda --modules " MODULES
           "/mock --subject right/sort --case sort:n=9");
    EXPECT_CONTAINS(printed(), "the harness ran out of threads");
}

Test(shortage, a_real_crash_under_a_limit_is_still_a_crash) {
    EXPECT_EXIT(1, "ulimit -v 4000000; " WRONG "--subject wrong/crash --case sort:n=13");
}

#endif

Test(shortage, a_small_stack_is_named) {
    EXPECT_EXIT(
        3, "ulimit -s 256; primcheck run --backend sim --subject own/level-scan --case scan:n=5 --out out");
    EXPECT_CONTAINS(printed(), "ulimit -s");
}

Test(shortage, too_few_descriptors_are_named) {
    static const int limits[] = {9, 32, 103};
    for (size_t i = 0; i < PC_COUNT(limits); i++) {
        EXPECT_EXIT(3, "ulimit -n %d; " WRONG "--subject right/sort --case sort:n=9", limits[i]);
        EXPECT_CONTAINS(printed(), "too few file descriptors");
    }
    EXPECT_EXIT(0, "ulimit -n 104; " WRONG "--subject right/sort --case sort:n=9");
}

Test(shortage, inherited_descriptors_do_not_displace_a_workers) {
    for (int last = 90; last < 100; last++) {
        EXPECT_EXIT(0,
                    "bash -c 'for fd in $(seq 3 %d); do eval \"exec $fd</dev/null\"; done; " WRONG
                    "--subject right/sort --case sort:n=9'",
                    last);
    }
}

Test(shortage, a_limit_on_files_is_named) {
    /* In a build that counts coverage, the limit would cut the counts short, and fill the output with errors.
     */
    setenv("GCOV_PREFIX", "gcov", 1);
    setenv("GCOV_ERROR_FILE", "gcov.log", 1);
    EXPECT_EXIT(0, "(ulimit -f 1; " WRONG "--subject right/sort --case sort:n=9; echo exit $?) 2>&1 | cat");
    EXPECT_CONTAINS(printed(), "ulimit -f");
    EXPECT_CONTAINS(printed(), "exit 3");
    EXPECT_EXIT(3, "ulimit -f 4; " WRONG "--subject right/sort --case sort:n=9");
    EXPECT_CONTAINS(printed(), "ulimit -f");
}

Test(shortage, a_worker_that_the_kernel_killed_for_memory_has_not_crashed) {
    write_file("tool", "echo 'oom_kill 5' >proc/vmstat; exec \"$@\"");
    EXPECT_EXIT(3, "mkdir proc; echo 'oom_kill 4' >proc/vmstat; " WRONG
                   "--subject wrong/crash --case sort:n=13 --wrap 'sh tool'");
    EXPECT_CONTAINS(printed(), "the machine ran out of memory");
    EXPECT_EXIT(1, WRONG "--subject wrong/crash --case sort:n=13 --wrap 'sh tool'");
}
