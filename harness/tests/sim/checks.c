/* Right kernels are silent, and wrong ones get the right check and lines, on every schedule. */
#include "fixture.h"
#include "run/device/simulator.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <dlfcn.h>
#include <string.h>

enum {
    SCHEDULES = 12,
    CLANG_SCHEDULES = 3,
    PTX_SCHEDULES = 4
};

static fixture_expectation expectations[] = {
    RIGHT("objects"),
    RIGHT("atomics"),
    RIGHT("builtin-atomics"),
    RIGHT("host-atomics"),
    RIGHT("intrinsics"),
    RIGHT("short-floats"),
    RIGHT("shuffles"),
    RIGHT("votes"),
    RIGHT("partial-wave"),
    RIGHT("lockstep"),
    RIGHT("copied-barrier"),
    RIGHT("scan"),
    RIGHT("lane-relay"),
    RIGHT("swap-bytes"),
    RIGHT("swap-volatile"),
    RIGHT("look-back"),
    RIGHT("look-back-ordered"),
    RIGHT("look-back-builtin"),
    RIGHT("last-block"),
    RIGHT("signal-from-wave"),
    RIGHT("signal-from-lanes"),
    RIGHT("idle-atomics"),
    RIGHT("child-grids"),
    RIGHT("pending-limit"),
    RIGHT("synchronise"),
    RIGHT("bad-calls"),
    RIGHT("registered"),
    RIGHT("dpp-in-rows"),
    RIGHT("dpp-across-rows"),
    RIGHT("permutes"),
    RIGHT("lane-counts"),
    RIGHT("amd-fences"),
    RIGHT("amd-full-fences"),
    RIGHT("hip-calls"),
    RIGHT("no-capture"),

    FAULT("no-barrier-before-read", "race", 2, "of shared variable sums"),
    FAULT("no-barrier-before-write", "race", 2, "of shared variable sums"),
    FAULT("broken-lane-relay", "race", 2, "write by thread 0 of block 0"),
    FAULT("no-syncwarp", "race", 2, "no barrier or __syncwarp"),
    FAULT("ballot-for-syncwarp", "race", 2, "no barrier or __syncwarp"),
    FAULT("volatile-for-syncwarp", "race", 2, "volatile write by"),
    FAULT("syncwarp-for-barrier", "race", 2, "no barrier lies"),
    FAULT("heads-in-place", "race", 2, "items_out[63]"),
    FAULT("many-readers", "race", 2, "scratch[0]"),
    FAULT("read-during-atomics", "race", 2, "atomic write by"),
    FAULT("write-during-atomics", "race", 2, "shared variable count"),
    FAULT("dialect-atomic", "race", 2, "atomic write by"),
    FAULT("mixed-widths", "race", 2, "write by thread 1"),
    FAULT("different-values", "race", 2, "items_out[0]"),
    FAULT("same-then-different", "race", 2, "items_out[0]"),
    FAULT("overlapping-copies", "race", 2, "items_out["),
    FAULT("device-variable", "race", 2, "byte 0 of total"),
    FAULT("no-release-fence", "race", 2, "between blocks"),
    FAULT("no-acquire-fence", "race", 2, "between blocks"),
    FAULT("block-fences", "race", 2, "between blocks"),
    FAULT("early-fence", "race", 2, "items_out[0]"),
    FAULT("racing-children", "race", 2, "of child grid 2"),
    FAULT("parent-races-child", "race", 2, "of child grid 1"),
    FAULT("amd-only-acquires", "race", 2, "between blocks"),
    FAULT("amd-only-releases", "race", 2, "between blocks"),
    FAULT("amd-workgroup-fences", "race", 2, "between blocks"),
    FAULT("needs-lockstep", "race", 2, "lanes do not run in lockstep"),
    NOTE("same-value", "race", 2, "the same value to items_out[0]"),

    FAULT("divergent-barrier", "barrier", 2, "different barriers"),
    FAULT("divergent-call", "barrier", 2, "different barriers"),
    FAULT("absent-lane", "barrier", 2, "thread 5 of block 0"),
    FAULT("narrow-mask", "barrier", 1, "passes 0xffff at"),
    NOTE("early-return", "barrier", 1, "28 of 128 threads returned"),

    FAULT("unstarted-block", "progress", 1, "thread 0 of block 1 spins on scratch[4]"),
    FAULT("unstarted-blocks", "progress", 1, "spins on scratch["),
    FAULT("block-spins", "progress", 1, "thread 0 of block 0 spins"),

    FAULT("write-past-end", "bounds", 1, "write at items_out[1024]"),
    FAULT("write-before-start", "bounds", 1, "items_out has 1024 items"),
    FAULT("write-far-away", "bounds", 1, "[-21474"),
    FAULT("overrun-by-a-tile", "bounds", 1, "items_out has 1024 items"),
    FAULT("wrapped-shared-index", "bounds", 1, "tile has 128 bytes; an index may have wrapped"),
    FAULT("read-across-end", "bounds", 1, "12-byte read at items_in[1022]"),
    FAULT("null-pointer", "bounds", 1, "a null pointer"),
    FAULT("host-pointer", "bounds", 1, "atomic write"),
    FAULT("misaligned-atomic", "bounds", 1, "byte 2 of items_out is not on a 4-byte boundary"),
    FAULT("misaligned-vector", "bounds", 1, "items_in[2] is not on a 16-byte boundary"),
    FAULT("misaligned-reference", "bounds", 1, "shared variable pairs is not on a 8-byte boundary"),
    FAULT("shared-past-end", "bounds", 1, "byte 128 of shared variable tile"),
    FAULT("dynamic-past-end", "bounds", 1, "dynamic shared memory has 128 bytes"),
    FAULT("member-before-start", "bounds", 1, "index -1 of"),
    FAULT("fill-past-end", "bounds", 1, "by the host"),
    FAULT("copy-past-end", "bounds", 1, "4096-byte write at items_out[1]"),
    FAULT("allocation-past-end", "bounds", 1, "byte 8 of the subject's own allocation"),
    FAULT("registered-past-end", "bounds", 1, "byte 32 of registered host memory"),

    FAULT("unwritten-shared", "uninit", 1, "byte 20 of shared variable tile"),
    FAULT("unwritten-output", "uninit", 1, "items_out[0]"),
    FAULT("unzeroed-counter", "uninit", 1, "scratch[0]"),
    FAULT("copied-unwritten", "uninit", 1, "items_out[64]"),
    FAULT("unwritten-count", "uninit", 1, "by the host"),

    FAULT("assertion", "error", 1, "in thread 5 of block 0"),
    FAULT("trap", "error", 1, "trapped"),
    FAULT("device-malloc", "error", 0, "does not support malloc"),
    FAULT("device-synchronise", "error", 0, "in device code"),
    FAULT("huge-shared", "error", 1, "huge"),
    FAULT("divergent-ballot", "error", 2, "cannot tell which lanes"),
    FAULT("foreign-dpp", "error", 1, "no such DPP control"),
    FAULT("host-access", "error", 1, "host code touches items_out[3]"),
};

/* The schedules take the two sets of rules by turns. But only the spec lets a lower block start later, and
 * only hardware keeps the lanes in a branch together. */
static void choose_rules(const fixture_expectation *expected, uint64_t schedule) {
    __typeof__(primcheck_set_rules) *const set_rules = dlsym(RTLD_DEFAULT, "primcheck_set_rules");
    const bool by_turns = schedule % 2 == 0 && strcmp(expected->subject, "votes") != 0;
    set_rules((pc_rules){.spec = by_turns || strstr(expected->subject, "unstarted-") != NULL});
}

ParameterizedTestParameters(sim, finds_what_is_wrong) {
    return cr_make_param_array(fixture_expectation, expectations, sizeof expectations / sizeof *expectations);
}

ParameterizedTest(const fixture_expectation *expected, sim, finds_what_is_wrong) {
    for (uint32_t device = 0; device < FIXTURE_DEVICES; device++) {
        const sim_fixture fixture = fixture_open(device);
        for (uint64_t schedule = 0; schedule < SCHEDULES; schedule++) {
            choose_rules(expected, schedule);
            const pc_finding found = fixture_run(&fixture, expected->subject, schedule);
            fixture_compare(expected, &found);
        }
        cr_assert_null(fixture_run(&fixture, "copy", 0).check, "%s left the device unusable",
                       expected->subject);
        cr_assert(fixture_output_is_input(&fixture));
        fixture_close(&fixture);
    }
}

#ifdef CLANG_MODULE
ParameterizedTestParameters(sim, finds_the_same_in_clangs_code) {
    return cr_make_param_array(fixture_expectation, expectations, sizeof expectations / sizeof *expectations);
}

ParameterizedTest(const fixture_expectation *expected, sim, finds_the_same_in_clangs_code) {
    if (strcmp(expected->subject, "misaligned-vector") == 0) {
        cr_skip_test("clang does not check the alignment of a whole struct's copy");
    }
    sim_fixture fixture = fixture_open(1);
    fixture.module = fixture_load(CLANG_MODULE, RTLD_LOCAL);
    fixture.hides_faults = true;
    for (uint64_t schedule = 0; schedule < CLANG_SCHEDULES; schedule++) {
        choose_rules(expected, schedule);
        const pc_finding found = fixture_run(&fixture, expected->subject, schedule);
        fixture_compare(expected, &found);
    }
    fixture_close(&fixture);
}
#endif

#ifdef PTX_MODULE
ParameterizedTestParameters(sim, finds_the_same_in_ptx) {
    return cr_make_param_array(fixture_expectation, expectations, sizeof expectations / sizeof *expectations);
}

ParameterizedTest(const fixture_expectation *expected, sim, finds_the_same_in_ptx) {
    expected = fixture_in_ptx(expected);
    const sim_fixture fixture = fixture_open_ptx();
    for (uint64_t schedule = 0; schedule < PTX_SCHEDULES; schedule++) {
        choose_rules(expected, schedule);
        const pc_finding found = fixture_run(&fixture, expected->subject, schedule);
        fixture_compare(expected, &found);
    }
    fixture_close(&fixture);
}
#endif
