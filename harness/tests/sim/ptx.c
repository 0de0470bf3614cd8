/* What only the PTX interpreter runs, or finds. */
#include "fixture.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <criterion/redirect.h>

enum {
    SCHEDULES = 6
};

static fixture_expectation expectations[] = {
    RIGHT("ptx-shuffles"),
    RIGHT("ptx-votes"),
    RIGHT("meeting-apart"),
    RIGHT("lock-in-wave"),
    RIGHT("tickets-in-wave"),
    RIGHT("barrier-votes"),
    RIGHT("counted-barriers"),
    NOTE("large-tiles", "race", 2, "same value"),
    RIGHT("grid-barrier"),
    FAULT("counted-barrier-apart", "race", 2, "shared variable words"),
    FAULT("counted-barrier-too-few", "barrier", 1, ""),
    FAULT("barrier-numbers-differ", "barrier", 2, "different barriers"),
    FAULT("barrier-counts-differ", "barrier", 1, "different counts"),
    FAULT("grid-barrier-not-cooperative", "error", 1, "a kernel trapped"),

    RIGHT("widths"),
    RIGHT("ptx-atomics"),
    RIGHT("padding-discarded"),
    FAULT("padding-to-output", "uninit", 2, "items_out"),
    FAULT("padding-to-branch", "uninit", 2, "a branch"),
    FAULT("padding-to-address", "uninit", 2, "an address"),
    FAULT("padding-to-atomic", "uninit", 2, "an atomic"),
    FAULT("padding-as-shift", "uninit", 2, "items_out"),
    FAULT("padding-through-array", "uninit", 2, "items_out"),
    FAULT("padding-through-call", "uninit", 2, "items_out"),
    FAULT("padding-to-later-kernel", "uninit", 2, "shared variable tile"),
    FAULT("shuffle-from-absent", "uninit", 2, "lane 16"),
    FAULT("far-overrun", "bounds", 1, "items_out[2008]"),
    FAULT("before-shared", "bounds", 1, "byte -4 of shared variable sums"),
    FAULT("past-local", "bounds", 1, "byte 36 of the thread's local variables"),
    FAULT("misaligned-store", "bounds", 1, "not on a 16-byte boundary"),

    RIGHT("discard"),
    FAULT("discard-too-early", "race", 2, "items_out"),

    RIGHT("pipeline"),
    RIGHT("refill"),
    RIGHT("bulk-copy"),
    RIGHT("small-copies"),
    RIGHT("phases"),
    RIGHT("bulk-store"),
    FAULT("pipeline-waits-too-little", "race", 2, "shared variable tiles"),
    FAULT("refill-too-early", "race", 2, "shared variable tile"),
    FAULT("prefetch-past-end", "bounds", 1, "items_in[1024]"),
    FAULT("copy-without-its-barrier", "uninit", 2, "shared variable tile"),
    FAULT("phase-never-ends", "progress", 1, "shared variable barrier"),

    RIGHT("calls"),
    RIGHT("weak-variable"),
    RIGHT("assembly"),
    RIGHT("lacking-unreached"),
    RIGHT("launch-limits"),
    RIGHT("children"),
    FAULT("endless-recursion", "error", 1, "overflow its stack"),
    FAULT("lacking-instruction", "error", 1, "sim lacks the PTX `txq.width.b32 %r"),
    FAULT("lacking-function", "error", 1, "sim lacks the device function malloc"),
    FAULT("failed-assertion", "error", 1, "assertion failed: a.in[1] == 2"),
    FAULT("children-in-two-streams", "race", 2, "of child grid"),
};

ParameterizedTestParameters(ptx, finds_what_is_wrong) {
    return cr_make_param_array(fixture_expectation, expectations, sizeof expectations / sizeof *expectations);
}

ParameterizedTest(const fixture_expectation *expected, ptx, finds_what_is_wrong) {
    const sim_fixture fixture = fixture_open_ptx();
    for (uint64_t schedule = 0; schedule < SCHEDULES; schedule++) {
        const pc_finding found = fixture_run(&fixture, expected->subject, schedule);
        fixture_compare(expected, &found);
    }
    fixture_close(&fixture);
}

Test(ptx, prints, .init = cr_redirect_stdout) {
    const sim_fixture fixture = fixture_open_ptx();
    cr_assert_null(fixture_run(&fixture, "print", 0).check);
    cr_assert_eq(fflush(stdout), 0);
    cr_assert_stdout_eq_str("PTX     7|-1 |10000000000|0.50|x 100%\n");
    fixture_close(&fixture);
}
