/* Ordinary CUDA, as primcheck_add_subject builds it. */
#include "rig.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <dlfcn.h>

enum {
    SCHEDULES = 6
};

static rig_expectation expectations[] = {
    RIGHT("launch-forms"),
    RIGHT("shared-forms"),
    RIGHT("variables"),
    RIGHT("queries"),
    RIGHT("groups"),
    RIGHT("more-intrinsics"),

    FAULT("race-before-exit", "race", 2, "shared variable place"),
    FAULT("too-little-shared", "bounds", 1, "dynamic shared memory has 128 bytes"),
    FAULT("divergent-group", "barrier", 2, "different barriers"),
    FAULT("tile-for-warp", "race", 2, "shared variable words"),
};

static rig open_ordinary(void) {
    rig bench = rig_open(0);
    bench.trials = rig_load(ORDINARY_MODULE, RTLD_LOCAL);
    bench.hides_faults = true;
    return bench;
}

ParameterizedTestParameters(ordinary, finds_what_is_wrong) {
    return cr_make_param_array(rig_expectation, expectations, sizeof expectations / sizeof *expectations);
}

ParameterizedTest(const rig_expectation *expected, ordinary, finds_what_is_wrong) {
    const rig bench = open_ordinary();
    const uint64_t free_bytes = bench.backend->free_bytes();
    for (uint64_t schedule = 0; schedule < SCHEDULES; schedule++) {
        const pc_finding found = rig_run(&bench, expected->trial, schedule);
        rig_compare(expected, &found);
    }
    cr_assert_eq(bench.backend->free_bytes(), free_bytes);
    rig_close(&bench);
}

Test(ordinary, keeps_a_captured_allocation_until_the_graph_is_released) {
    const rig bench = open_ordinary();
    const uint64_t free_bytes = bench.backend->free_bytes();
    void *graph = NULL;
    cr_assert_null(bench.backend->begin_capture(bench.call.stream));
    cr_assert_null(rig_trial(&bench, "copy-through-stream-allocation")->run(&bench.call));
    cr_assert_null(bench.backend->end_capture(bench.call.stream, &graph));
    for (int round = 0; round < 2; round++) {
        rig_begin(&bench, 0);
        cr_assert_null(bench.backend->replay(graph, bench.call.stream));
        cr_assert(rig_output_is_input(&bench));
    }
    bench.backend->release_graph(graph);
    cr_assert_eq(bench.backend->free_bytes(), free_bytes);
    rig_close(&bench);
}
