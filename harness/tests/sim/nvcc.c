/* The subjects of kernels/ as nvcc builds them: where PTX shows something else than the source, and the calls
 * that only the stand-in for the runtime has. */
#include "fixture.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <string.h>

enum {
    SCHEDULES = 3
};

static const struct {
    const char *subjects;
    const char *reason;
} unseen[] = {
    {"@(amd-*|*dpp*|permutes|lane-counts|hip-calls|no-capture|*lockstep|divergent-ballot)", "it is HIP"},
    {"@(objects|builtin-atomics|host-atomics|short-floats|device-synchronise)", "nvcc does not compile it"},
    {"member-before-start", "PTX does not keep the bounds of a variable's members"},
};

static const fixture_expectation different[] = {
    FAULT("partial-wave", "uninit", 2, "shuffle from lane 3, which takes no part"),
    FAULT("dialect-atomic", "race", 1, "atomic write by"),
    FAULT("wrapped-shared-index", "bounds", 1, "byte -4 of shared variable tile"),
    FAULT("read-across-end", "bounds", 1, "read at items_in[1024]"),
    FAULT("unwritten-shared", "uninit", 2, "byte 20 of shared variable tile"),
    FAULT("unwritten-output", "uninit", 2, "items_out[0]"),
    FAULT("unzeroed-counter", "uninit", 2, "scratch[0]"),
    FAULT("copied-unwritten", "uninit", 2, "items_out[64]"),
    FAULT("device-malloc", "error", 1, "lacks the device function malloc"),
    FAULT("huge-shared", "error", 0, "declares 262144 bytes of shared memory"),
};

sim_fixture fixture_open_ptx(void) {
    sim_fixture fixture = fixture_open(0);
    fixture.module = fixture_load(PTX_MODULE, RTLD_LOCAL);
    fixture.hides_faults = true;
    return fixture;
}

const fixture_expectation *fixture_in_ptx(const fixture_expectation *expected) {
    for (size_t index = 0; index < sizeof unseen / sizeof *unseen; index++) {
        if (fnmatch(unseen[index].subjects, expected->subject, FNM_EXTMATCH) == 0) {
            cr_skip_test("%s: %s", expected->subject, unseen[index].reason);
        }
    }
    for (size_t index = 0; index < sizeof different / sizeof *different; index++) {
        if (strcmp(different[index].subject, expected->subject) == 0) {
            return &different[index];
        }
    }
    return expected;
}

void fixture_try_ptx(const fixture_expectation *expected) {
    const sim_fixture fixture = fixture_open_ptx();
    for (uint64_t schedule = 0; schedule < SCHEDULES; schedule++) {
        const pc_finding found = fixture_run(&fixture, expected->subject, schedule);
        fixture_compare(expected, &found);
    }
    fixture_close(&fixture);
}

static fixture_expectation calls[] = {
    RIGHT("fills-the-device"),
    RIGHT("kernel-attributes"),
    RIGHT("kinds-of-memory"),
    RIGHT("callback"),
    RIGHT("own-graph"),
    RIGHT("extended-launch"),

    FAULT("clusters", "error", 0, "sim does not support clusters"),
    FAULT("textures", "error", 0, "sim does not support textures"),
    FAULT("driver", "error", 0, "sim does not support cuMemsetD32"),
};

ParameterizedTestParameters(stand_in, answers_or_refuses) {
    return cr_make_param_array(fixture_expectation, calls, sizeof calls / sizeof *calls);
}

ParameterizedTest(const fixture_expectation *expected, stand_in, answers_or_refuses) {
    fixture_try_ptx(expected);
}
