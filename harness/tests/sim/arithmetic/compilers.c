/* The arithmetic of whole kernels, from each compiler. */
#include "tests/sim/fixture.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>

static void expect_right(const char *module, const char *const *subjects) {
    sim_fixture fixture = fixture_open(0);
    fixture.module = fixture_load(module, RTLD_LOCAL);
    fixture.hides_faults = true;
    for (; *subjects; subjects++) {
        const pc_finding found = fixture_run(&fixture, *subjects, 0);
        cr_expect_null(found.check, "%s: %s", *subjects, found.detail);
    }
    fixture_close(&fixture);
}

Test(arithmetic, is_the_gpus_under_gcc) {
    expect_right(GCC_ARITHMETIC_MODULE, (const char *[]){"conversions", "later-conversions", "divisions",
                                                         "shifts", "extremes", "host-conversion", NULL});
}

#ifdef CLANG_ARITHMETIC_MODULE
Test(arithmetic, is_the_gpus_under_clang) {
    expect_right(CLANG_ARITHMETIC_MODULE,
                 (const char *[]){"conversions", "later-conversions", "divisions", "shifts", NULL});
}
#endif

#ifdef NVCC_ARITHMETIC_MODULE
Test(arithmetic, is_the_same_under_nvcc) {
    expect_right(NVCC_ARITHMETIC_MODULE, (const char *[]){"conversions", "later-conversions", "divisions",
                                                          "shifts", "extremes", "library", NULL});
}
#endif

static sigjmp_buf after_trap;

static void leave(int signal) {
    siglongjmp(after_trap, signal);
}

Test(arithmetic, leaves_the_hosts_division_to_trap) {
    signal(SIGFPE, leave);
    if (sigsetjmp(after_trap, 1) == 0) {
        expect_right(GCC_ARITHMETIC_MODULE, (const char *[]){"host-division", NULL});
        cr_assert_fail("the host divided by zero");
    }
}
