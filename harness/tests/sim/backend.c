/* Devices, memory, schedules, graphs and suppressions. */
#include "rig.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

Test(sim, describes_a_device_for_each_wave_size) {
    for (uint32_t index = 0; index < RIG_DEVICES; index++) {
        const rig bench = rig_open(index);
        uint32_t count = 0;
        pc_device device;
        cr_assert_null(bench.backend->count_devices(&count));
        cr_assert_eq(count, RIG_DEVICES);
        cr_assert_null(bench.backend->describe_device(index, &device));
        cr_assert_eq(device.wave_size, 32U << index);
        cr_assert_eq(bench.trials->wave_size, device.wave_size);
        cr_assert_not_null(bench.backend->describe_device(count, &device));
        cr_assert_not_null(bench.backend->open_device(count));
        rig_close(&bench);
    }
}

Test(sim, refuses_a_kernel_built_for_the_other_wave_size) {
    const rig bench = rig_open(0);
    cr_assert_null(bench.backend->open_device(1));
    cr_assert_str_eq(rig_trial(&bench, "copy")->run(&bench.call),
                     "the kernel was built for another wave size");
}

Test(sim, gives_no_verdict_on_a_stripped_module) {
    rig bench = rig_open(0);
    bench.trials = rig_load(WAVE32_MODULE ".stripped", RTLD_LOCAL);
    const char *const trials[] = {"scan", "divergent-barrier"};
    for (size_t index = 0; index < sizeof trials / sizeof *trials; index++) {
        const pc_finding found = rig_run(&bench, trials[index], 0);
        cr_assert_str_eq(found.check, "error");
        cr_assert_not_null(strstr(found.detail, "do not strip it"), "%s", found.detail);
    }
}

Test(sim, runs_out_of_memory_without_an_error) {
    const rig bench = rig_open(0);
    const uint64_t available = bench.backend->free_bytes();
    void *memory = NULL;
    cr_assert_null(bench.backend->allocate(available + 1, &memory));
    cr_assert_null(memory);
    cr_assert_null(bench.backend->allocate_host(100, &memory));
    cr_assert(memory != NULL && (uintptr_t)memory % 256 == 0);
    bench.backend->release_host(memory);
    rig_close(&bench);
    cr_assert_gt(bench.backend->free_bytes(), available);
}

Test(sim, computes_outputs) {
    const char *const trials[] = {"copy",          "copy-3d",         "copy-dynamic-shared",
                                  "copy-in-steps", "copy-in-plain-c", "copy-through-allocations"};
    for (uint32_t round = 0; round < 2 * RIG_DEVICES; round++) {
        const rig bench = rig_open(round % RIG_DEVICES);
        for (size_t index = 0; index < sizeof trials / sizeof *trials; index++) {
            const pc_finding found = rig_run(&bench, trials[index], round);
            cr_assert_null(found.check, "%s: %s", trials[index], found.detail);
            cr_assert(rig_output_is_input(&bench), "%s", trials[index]);
        }
        rig_close(&bench);
    }
}

Test(sim, runs_outside_a_watch) {
    const rig bench = rig_open(0);
    pc_finding found;
    rig_begin(&bench, 0);
    bench.backend->detectors->end(&found);
    cr_assert_null(rig_trial(&bench, "copy-in-steps")->run(&bench.call));
    cr_assert(rig_output_is_input(&bench));
}

static void *run_scan(void *bench) {
    return (void *)rig_run(bench, "no-barrier-before-write", 0).check;
}

Test(sim, runs_on_any_host_thread) {
    rig bench = rig_open(0);
    pthread_t thread;
    void *check = NULL;
    cr_assert_eq(pthread_create(&thread, NULL, run_scan, &bench), 0);
    cr_assert_eq(pthread_join(thread, &check), 0);
    cr_assert_str_eq(check, "race");
    cr_assert_null(rig_run(&bench, "scan", 0).check);
}

Test(sim, fixes_the_schedule_by_its_seed_alone) {
    const rig bench = rig_open(1);
    uint32_t tickets[RIG_WORDS];
    rig_run(&bench, "tickets", 1);
    memcpy(tickets, bench.call.items_out, sizeof tickets);
    const pc_finding first = rig_run(&bench, "no-barrier-before-write", 1);

    rig_run(&bench, "unstarted-blocks", 1);
    rig_run(&bench, "tickets", 2);
    cr_assert_arr_neq(tickets, bench.call.items_out, sizeof tickets);
    rig_run(&bench, "tickets", 1);
    cr_assert_arr_eq(tickets, bench.call.items_out, sizeof tickets);
    const pc_finding again = rig_run(&bench, "no-barrier-before-write", 1);
    cr_assert_str_eq(again.detail, first.detail);
}

static pc_finding replay(const rig *bench, void *graph) {
    pc_finding found;
    rig_begin(bench, 0);
    const bool failed = bench->backend->replay(graph, bench->call.stream) != NULL;
    bench->backend->detectors->end(&found);
    cr_assert_eq(failed, found.check != NULL);
    return found;
}

static void *capture(const rig *bench, const char *trial) {
    void *graph = NULL;
    cr_assert_null(bench->backend->begin_capture(bench->call.stream));
    cr_assert_null(rig_trial(bench, trial)->run(&bench->call));
    cr_assert_null(bench->backend->end_capture(bench->call.stream, &graph));
    return graph;
}

Test(sim, runs_a_graph_only_when_it_is_replayed) {
    const rig bench = rig_open(0);
    rig_run(&bench, "synchronise", 0);
    void *graph = capture(&bench, "copy-in-steps");
    cr_assert_not(rig_output_is_input(&bench));
    for (int round = 0; round < 2; round++) {
        cr_assert_null(replay(&bench, graph).check);
        cr_assert(rig_output_is_input(&bench));
    }
    bench.backend->release_graph(graph);

    graph = capture(&bench, "heads-in-place");
    const char *check = replay(&bench, graph).check;
    cr_assert_str_eq(check, "race");
    bench.backend->release_graph(graph);
}

Test(sim, refuses_to_synchronise_during_capture) {
    const rig bench = rig_open(0);
    void *graph = NULL;
    cr_assert_not_null(bench.backend->begin_capture(NULL));
    cr_assert_not_null(bench.backend->end_capture(bench.call.stream, &graph));
    cr_assert_null(bench.backend->begin_capture(bench.call.stream));
    cr_assert_not_null(rig_trial(&bench, "synchronise")->run(&bench.call));
    cr_assert_not_null(bench.backend->end_capture(bench.call.stream, &graph));
    cr_assert_null(graph);
    cr_assert_null(bench.backend->synchronise(NULL));
}

Test(sim, suppresses_one_check_on_one_line) {
    const char *const trials[] = {"heads-in-place", "divergent-barrier", "early-return", "unwritten-output",
                                  "write-past-end"};
    const rig bench = rig_open(0);
    const pc_detectors *detectors = bench.backend->detectors;
    for (size_t index = 0; index < sizeof trials / sizeof *trials; index++) {
        const pc_finding found = rig_run(&bench, trials[index], 0);
        const char *text = found.detail;
        char file[64];
        const uint32_t line = rig_next_line(&text, file);

        cr_assert_null(detectors->suppress(found.check, file, line + 1000));
        cr_assert_null(detectors->suppress(found.check, file + 1, line));
        cr_assert_null(detectors->suppress(strcmp(found.check, "race") == 0 ? "uninit" : "race", file, line));
        const pc_finding still = rig_run(&bench, trials[index], 0);
        cr_assert_str_eq(still.detail, found.detail);

        cr_assert_null(detectors->suppress(found.check, file, line));
        const pc_finding after = rig_run(&bench, trials[index], 0);
        cr_assert(after.check == NULL || (after.note && !found.note), "%s: %s", trials[index], after.detail);
    }
    cr_assert_not_null(detectors->suppress("progress", "scan.cu", 1));
}
