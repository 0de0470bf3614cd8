/* Devices, memory, schedules, graphs and suppressions. */
#include "fixture.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

Test(sim, describes_a_device_for_each_wave_size) {
    for (uint32_t index = 0; index < FIXTURE_DEVICES; index++) {
        const sim_fixture fixture = fixture_open(index);
        uint32_t count = 0;
        pc_device device;
        cr_assert_null(fixture.backend->count_devices(&count));
        cr_assert_eq(count, FIXTURE_DEVICES);
        cr_assert_null(fixture.backend->describe_device(index, &device));
        cr_assert_eq(device.wave_size, 32U << index);
        cr_assert_eq(fixture.module->wave_size, device.wave_size);
        cr_assert_not_null(fixture.backend->describe_device(count, &device));
        cr_assert_not_null(fixture.backend->open_device(count));
        fixture_close(&fixture);
    }
}

Test(sim, refuses_a_kernel_built_for_the_other_wave_size) {
    const sim_fixture fixture = fixture_open(0);
    cr_assert_null(fixture.backend->open_device(1));
    cr_assert_str_eq(fixture_subject(&fixture, "copy")->run(&fixture.call),
                     "the kernel was built for another wave size");
}

Test(sim, gives_no_verdict_on_a_stripped_module) {
    sim_fixture fixture = fixture_open(0);
    fixture.module = fixture_load(WAVE32_MODULE ".stripped", RTLD_LOCAL);
    const char *const subjects[] = {"scan", "divergent-barrier"};
    for (size_t index = 0; index < sizeof subjects / sizeof *subjects; index++) {
        const pc_finding found = fixture_run(&fixture, subjects[index], 0);
        cr_assert_str_eq(found.check, "error");
        cr_assert_not_null(strstr(found.detail, "do not strip it"), "%s", found.detail);
    }
}

Test(sim, runs_out_of_memory_without_an_error) {
    const sim_fixture fixture = fixture_open(0);
    const uint64_t available = fixture.backend->free_bytes();
    void *memory = NULL;
    cr_assert_null(fixture.backend->allocate(available + 1, &memory));
    cr_assert_null(memory);
    cr_assert_null(fixture.backend->allocate_host(100, &memory));
    cr_assert(memory != NULL && (uintptr_t)memory % 256 == 0);
    fixture.backend->release_host(memory);
    fixture_close(&fixture);
    cr_assert_gt(fixture.backend->free_bytes(), available);
}

Test(sim, computes_outputs) {
    const char *const subjects[] = {"copy",          "copy-3d",         "copy-dynamic-shared",
                                    "copy-in-steps", "copy-in-plain-c", "copy-through-allocations"};
    for (uint32_t round = 0; round < 2 * FIXTURE_DEVICES; round++) {
        const sim_fixture fixture = fixture_open(round % FIXTURE_DEVICES);
        for (size_t index = 0; index < sizeof subjects / sizeof *subjects; index++) {
            const pc_finding found = fixture_run(&fixture, subjects[index], round);
            cr_assert_null(found.check, "%s: %s", subjects[index], found.detail);
            cr_assert(fixture_output_is_input(&fixture), "%s", subjects[index]);
        }
        fixture_close(&fixture);
    }
}

Test(sim, runs_outside_a_watch) {
    const sim_fixture fixture = fixture_open(0);
    pc_finding found;
    fixture_begin(&fixture, 0);
    fixture.backend->detectors->end(&found);
    cr_assert_null(fixture_subject(&fixture, "copy-in-steps")->run(&fixture.call));
    cr_assert(fixture_output_is_input(&fixture));
}

static void *run_scan(void *fixture) {
    return (void *)fixture_run(fixture, "no-barrier-before-write", 0).check;
}

Test(sim, runs_on_any_host_thread) {
    sim_fixture fixture = fixture_open(0);
    pthread_t thread;
    void *check = NULL;
    cr_assert_eq(pthread_create(&thread, NULL, run_scan, &fixture), 0);
    cr_assert_eq(pthread_join(thread, &check), 0);
    cr_assert_str_eq(check, "race");
    cr_assert_null(fixture_run(&fixture, "scan", 0).check);
}

Test(sim, fixes_the_schedule_by_its_seed_alone) {
    const sim_fixture fixture = fixture_open(1);
    uint32_t tickets[FIXTURE_WORDS];
    fixture_run(&fixture, "tickets", 1);
    memcpy(tickets, fixture.call.items_out, sizeof tickets);
    const pc_finding first = fixture_run(&fixture, "no-barrier-before-write", 1);

    fixture_run(&fixture, "unstarted-blocks", 1);
    fixture_run(&fixture, "tickets", 2);
    cr_assert_arr_neq(tickets, fixture.call.items_out, sizeof tickets);
    fixture_run(&fixture, "tickets", 1);
    cr_assert_arr_eq(tickets, fixture.call.items_out, sizeof tickets);
    const pc_finding again = fixture_run(&fixture, "no-barrier-before-write", 1);
    cr_assert_str_eq(again.detail, first.detail);
}

static pc_finding replay(const sim_fixture *fixture, void *graph) {
    pc_finding found;
    fixture_begin(fixture, 0);
    const bool failed = fixture->backend->replay(graph, fixture->call.stream) != NULL;
    fixture->backend->detectors->end(&found);
    cr_assert_eq(failed, found.check != NULL);
    return found;
}

static void *capture(const sim_fixture *fixture, const char *subject) {
    void *graph = NULL;
    cr_assert_null(fixture->backend->begin_capture(fixture->call.stream));
    cr_assert_null(fixture_subject(fixture, subject)->run(&fixture->call));
    cr_assert_null(fixture->backend->end_capture(fixture->call.stream, &graph));
    return graph;
}

Test(sim, runs_a_graph_only_when_it_is_replayed) {
    const sim_fixture fixture = fixture_open(0);
    fixture_run(&fixture, "synchronise", 0);
    void *graph = capture(&fixture, "copy-in-steps");
    cr_assert_not(fixture_output_is_input(&fixture));
    for (int round = 0; round < 2; round++) {
        cr_assert_null(replay(&fixture, graph).check);
        cr_assert(fixture_output_is_input(&fixture));
    }
    fixture.backend->release_graph(graph);

    graph = capture(&fixture, "heads-in-place");
    const char *check = replay(&fixture, graph).check;
    cr_assert_str_eq(check, "race");
    fixture.backend->release_graph(graph);
}

Test(sim, refuses_to_synchronise_during_capture) {
    const sim_fixture fixture = fixture_open(0);
    void *graph = NULL;
    cr_assert_not_null(fixture.backend->begin_capture(NULL));
    cr_assert_not_null(fixture.backend->end_capture(fixture.call.stream, &graph));
    cr_assert_null(fixture.backend->begin_capture(fixture.call.stream));
    cr_assert_not_null(fixture_subject(&fixture, "synchronise")->run(&fixture.call));
    cr_assert_not_null(fixture.backend->end_capture(fixture.call.stream, &graph));
    cr_assert_null(graph);
    cr_assert_null(fixture.backend->synchronise(NULL));
}

Test(sim, suppresses_one_check_on_one_line) {
    const char *const subjects[] = {"heads-in-place", "divergent-barrier", "early-return", "unwritten-output",
                                    "write-past-end"};
    const sim_fixture fixture = fixture_open(0);
    const pc_detectors *detectors = fixture.backend->detectors;
    for (size_t index = 0; index < sizeof subjects / sizeof *subjects; index++) {
        const pc_finding found = fixture_run(&fixture, subjects[index], 0);
        const char *text = found.detail;
        char file[64];
        const uint32_t line = fixture_next_line(&text, file);

        cr_assert_null(detectors->suppress(found.check, file, line + 1000));
        cr_assert_null(detectors->suppress(found.check, file + 1, line));
        cr_assert_null(detectors->suppress(strcmp(found.check, "race") == 0 ? "uninit" : "race", file, line));
        const pc_finding still = fixture_run(&fixture, subjects[index], 0);
        cr_assert_str_eq(still.detail, found.detail);

        cr_assert_null(detectors->suppress(found.check, file, line));
        const pc_finding after = fixture_run(&fixture, subjects[index], 0);
        cr_assert(after.check == NULL || (after.note && !found.note), "%s: %s", subjects[index],
                  after.detail);
    }
    cr_assert_not_null(detectors->suppress("progress", "scan.cu", 1));
}

Test(sim, tells_the_state_of_a_capture) {
    const sim_fixture fixture = fixture_open(0);
    void *graph = NULL;
    cr_assert_null(fixture.backend->begin_capture(fixture.call.stream));
    cr_assert_not_null(fixture_subject(&fixture, "spoil-capture")->run(&fixture.call));
    cr_assert_not_null(fixture.backend->end_capture(fixture.call.stream, &graph));
}

static uint32_t line_with(const char *path, const char *words) {
    FILE *source = fopen(path, "r");
    cr_assert_not_null(source);
    char text[256];
    uint32_t number = 1;
    while (fgets(text, sizeof text, source) != NULL && strstr(text, words) == NULL) {
        number++;
    }
    (void)fclose(source);
    return number;
}

Test(sim, runs_a_write_in_lockstep_only_within_its_wave) {
    const sim_fixture fixture = fixture_open(0);
    cr_assert_null(fixture.backend->detectors->suppress(
        "lockstep", "kernels/amd.cu",
        line_with(SOURCE_FOLDER "/kernels/amd.cu", "words[threadIdx.x] = next;")));
    for (uint64_t schedule = 0; schedule < 8; schedule++) {
        cr_assert_null(fixture_run(&fixture, "needs-lockstep", schedule).check);
        cr_assert_str_eq(fixture_run(&fixture, "needs-more-than-lockstep", schedule).check, "race");
    }
}

Test(sim, lets_a_write_in_place_race_only_with_the_reads_of_other_blocks) {
    const sim_fixture fixture = fixture_open(0);
    const char *const subjects[] = {"heads-in-place", "many-readers", "same-value"};
    for (size_t index = 0; index < sizeof subjects / sizeof *subjects; index++) {
        const pc_finding found = fixture_run(&fixture, subjects[index], 0);
        const char *text = found.detail;
        char file[64];
        for (uint32_t line = 0; (line = fixture_next_line(&text, file)) != 0;) {
            cr_assert_not_null(fixture_run(&fixture, subjects[index], 0).check);
            cr_assert_null(fixture.backend->detectors->suppress("in-place", file, line));
        }
        cr_assert_eq(fixture_run(&fixture, subjects[index], 0).check == NULL, index == 0, "%s", found.detail);
    }
}
