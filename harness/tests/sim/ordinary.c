/* Ordinary CUDA, as primcheck_add_subject builds it. */
#include "fixture.h"

#include "run/device/simulator.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <dlfcn.h>

enum {
    SCHEDULES = 6
};

static fixture_expectation expectations[] = {
    RIGHT("launch-forms"),
    RIGHT("shared-forms"),
    RIGHT("variables"),
    RIGHT("queries"),
    RIGHT("groups"),
    RIGHT("more-intrinsics"),

    FAULT("race-before-exit", "race", 3, "shared variable place"),
    FAULT("too-little-shared", "bounds", 1, "dynamic shared memory has 128 bytes"),
    FAULT("divergent-group", "barrier", 2, "different barriers"),
    FAULT("tile-for-warp", "race", 2, "shared variable words"),
};

static sim_fixture open_ordinary(void) {
    sim_fixture fixture = fixture_open(0);
    fixture.module = fixture_load(ORDINARY_MODULE, RTLD_LOCAL);
    fixture.hides_faults = true;
    return fixture;
}

ParameterizedTestParameters(ordinary, finds_what_is_wrong) {
    return cr_make_param_array(fixture_expectation, expectations, sizeof expectations / sizeof *expectations);
}

ParameterizedTest(const fixture_expectation *expected, ordinary, finds_what_is_wrong) {
    const sim_fixture fixture = open_ordinary();
    const uint64_t free_bytes = fixture.backend->free_bytes();
    for (uint64_t schedule = 0; schedule < SCHEDULES; schedule++) {
        const pc_finding found = fixture_run(&fixture, expected->subject, schedule);
        fixture_compare(expected, &found);
    }
    cr_assert_eq(fixture.backend->free_bytes(), free_bytes);
    fixture_close(&fixture);
}

#ifdef PTX_MODULE
ParameterizedTestParameters(ordinary, finds_the_same_in_ptx) {
    return cr_make_param_array(fixture_expectation, expectations, sizeof expectations / sizeof *expectations);
}

ParameterizedTest(const fixture_expectation *expected, ordinary, finds_the_same_in_ptx) {
    fixture_try_ptx(fixture_in_ptx(expected));
}
#endif

Test(ordinary, keeps_a_captured_allocation_until_the_graph_is_released) {
    const sim_fixture fixture = open_ordinary();
    const uint64_t free_bytes = fixture.backend->free_bytes();
    void *graph = NULL;
    cr_assert_null(fixture.backend->begin_capture(fixture.call.stream));
    cr_assert_null(fixture_subject(&fixture, "copy-through-stream-allocation")->run(&fixture.call));
    cr_assert_null(fixture.backend->end_capture(fixture.call.stream, &graph));
    for (int round = 0; round < 2; round++) {
        fixture_begin(&fixture, 0);
        cr_assert_null(fixture.backend->replay(graph, fixture.call.stream));
        cr_assert(fixture_output_is_input(&fixture));
    }
    fixture.backend->release_graph(graph);
    cr_assert_eq(fixture.backend->free_bytes(), free_bytes);
    fixture_close(&fixture);
}

Test(ordinary, poses_as_rocm_7) {
    sim_fixture fixture = open_ordinary();
    fixture.module = fixture_load(ROCM_7_MODULE, RTLD_LOCAL);
    const char *const subjects[] = {"rocm-7", "too-many-threads"};
    for (size_t index = 0; index < sizeof subjects / sizeof *subjects; index++) {
        const pc_finding found = fixture_run(&fixture, subjects[index], 0);
        cr_assert_null(found.check, "%s: %s", subjects[index], found.detail);
    }
    fixture_close(&fixture);
}

Test(ordinary, suppresses_a_line_by_its_text) {
    const sim_fixture fixture = open_ordinary();
    __typeof__(primcheck_set_suppressions) *const suppress =
        dlsym(RTLD_DEFAULT, "primcheck_set_suppressions");
    const pc_finding found = fixture_run(&fixture, "tile-for-warp", 0);
    const char *text = found.detail;
    char file[64];
    const uint32_t line = fixture_next_line(&text, file);

    /* The file can be read, so the number does not count. */
    const pc_suppression entries[] = {
        {.check = "race", .file = file, .line = line, .text = "words[threadIdx.x] = 1;"},
        {.check = "race", .file = "wave.cu", .text = "words[threadIdx.x] = 1; // fault"},
        {.check = "race", .file = file, .text = "words[threadIdx.x] = 1; // fault"},
    };
    cr_assert_null(suppress(entries, 2));
    cr_assert_not_null(fixture_run(&fixture, "tile-for-warp", 0).check);
    cr_assert_null(suppress(entries, 3));
    cr_assert_null(fixture_run(&fixture, "tile-for-warp", 0).check);
}
