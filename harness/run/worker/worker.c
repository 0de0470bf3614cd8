#include "run/worker/worker.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/check/device_method.h"
#include "run/check/timing.h"
#include "run/loader/jit.h"
#include "run/loader/modules.h"
#include "run/process/loaded.h"
#include "run/process/process.h"
#include "run/process/shortage.h"
#include "run/process/wrapper.h"
#include "run/worker/collective.h"
#include "run/worker/job.h"
#include "run/worker/relay.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static void adopt_subjects(pc_worker *worker, const pc_module *module, const json_t *names) {
    if (module->wave_size != 0 && module->wave_size != worker->device.wave_size) {
        return;
    }
    for (pc_subject *const *subject = module->subjects_begin; subject != module->subjects_end; subject++) {
        for (size_t i = 0; i < json_array_size(names); i++) {
            if (strcmp((*subject)->name, json_string_value(json_array_get(names, i))) == 0) {
                worker->subjects[i] = *subject;
            }
        }
    }
}

static void check_start(const char *problem) {
    if (problem != NULL) {
        pc_abandon("%s", problem);
    }
}

static void set_up(pc_worker *worker, const json_t *setup) {
    json_t *paths = pc_begin_jit(setup);
    pc_watch_libraries(pc_send_library, NULL);
    /* Under --jit it may load copies of the modules, which have no file. */
    const json_t *originals = json_object_get(setup, "modules");
    for (size_t i = 0; paths != originals && i < json_array_size(originals); i++) {
        const char *path = json_string_value(json_array_get(originals, i));
        pc_send_library(path, pc_digest_library(path), NULL);
    }
    pc_error error;
    const pc_module *module = pc_load_backend(setup, &error);
    check_start(module == NULL ? error.text : NULL);
    worker->backend = module->implementation;
    worker->host_bytes = pc_host_memory();
    pthread_mutex_init(&worker->host_lock, NULL);
    worker->device_index = (uint32_t)pc_json_count(setup, "device");
    check_start(worker->backend->describe_device(worker->device_index, &worker->device));
    worker->verify = (pc_verify)pc_json_count(setup, "verify");
    worker->verifier = pc_find_verifier(setup);
    worker->timer = pc_find_timer(setup);
    worker->pool = (pc_pool){
        .backend = worker->backend, .moats = worker->device.moats, .lock = PTHREAD_MUTEX_INITIALIZER};
    worker->crowd = pc_allocate(PC_CROWD, sizeof *worker->crowd);

    for (size_t i = 0; i < json_array_size(paths); i++) {
        module = pc_load_module(json_string_value(json_array_get(paths, i)), pc_json_text(setup, "backend"),
                                &error);
        check_start(module == NULL ? error.text : NULL);
        adopt_subjects(worker, module, json_object_get(setup, "subjects"));
    }
    json_decref(paths);
    const json_t *suppressions = json_object_get(setup, "suppressions");
    for (size_t i = 0; worker->backend->detectors != NULL && i < json_array_size(suppressions); i++) {
        const json_t *entry = json_array_get(suppressions, i);
        check_start(worker->backend->detectors->suppress(pc_json_text(entry, "check"),
                                                         pc_json_text(entry, "file"),
                                                         (uint32_t)pc_json_count(entry, "line")));
    }
    const uint32_t wanted = (uint32_t)pc_json_count(setup, "stations");
    worker->thread_count = wanted < worker->device.streams ? wanted : worker->device.streams;

    /* A thread that waits for the device to itself must not be passed over for ever. */
    pthread_rwlockattr_t attributes;
    pthread_rwlockattr_init(&attributes);
    pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
    pthread_rwlock_init(&worker->device_lock, &attributes);
}

/* In a collective, rank 0 passes each job on, and at the end one with no subject. */
static bool next_job(pc_job *job) {
    if (pc_collective()->rank == 0 && recv(PC_SOCKET_FD, job, sizeof *job, 0) <= 0) {
        *job = (pc_job){0};
    }
    pc_collective_pass_on(job);
    return pc_has_any_subject(&job->subjects);
}

/* Each message goes whole to one of the threads that wait for it. */
static void *serve(void *context) {
    pc_thread *thread = context;
    const pc_backend *backend = thread->worker->backend;
    check_start(backend->open_device(thread->worker->device_index));
    if (pthread_barrier_wait(&thread->worker->all_open) != 0) {
        pc_send_reply(&(pc_reply){.kind = PC_READY, .subject = thread->worker->thread_count});
    }
    pc_job job;
    while (next_job(&job)) {
        pc_do_job(thread, &job);
    }
    return NULL;
}

static void give_back_memory(pc_worker *worker, pc_thread *threads) {
    for (uint32_t i = 0; i < worker->thread_count; i++) {
        pc_thread_close(&threads[i]);
    }
    for (uint32_t i = 0; i < PC_CROWD; i++) {
        pc_thread_close(&worker->crowd[i]);
    }
    pc_pool_trim(&worker->pool, 0);
    pc_close_stopwatch(worker->backend);
}

static void serve_jobs(const json_t *setup, pc_board *board) {
    static pc_worker worker;
    static pc_thread threads[PC_MOST_THREADS];
    pthread_t ids[PC_MOST_THREADS];
    set_up(&worker, setup);
    worker.output_taken = json_object_get(setup, "wrap") != NULL ? &board->output_taken : NULL;
    check_start(worker.backend->open_device(worker.device_index));
    pc_announce_jit(setup);
    for (uint32_t i = 0; i < worker.thread_count; i++) {
        threads[i] = (pc_thread){.worker = &worker, .post = &board->posts[i]};
        check_start(worker.backend->create_stream(0, &threads[i].stream));
    }
    pc_error error;
    const bool verifies = worker.verifier.launch != NULL && worker.verify != PC_VERIFY_ON_HOST;
    if (verifies && !pc_self_test_device(&threads[0], &error)) {
        pc_send_reply(&(pc_reply){.kind = PC_SELF_TEST_FAILED, .verdict.detail = error});
        pc_abandon("its checks failed their proof");
    }
    /* A wrapper's greeting is no finding. */
    if (worker.output_taken != NULL) {
        pc_take_output(PC_OUTPUT_FD, worker.output_taken, &error);
        board->greeting_bytes = board->output_taken;
    }
    pc_collective_gather(NULL, 0, NULL);
    pthread_barrier_init(&worker.all_open, NULL, worker.thread_count);
    for (uint32_t i = 1; i < worker.thread_count; i++) {
        pc_start_thread(&ids[i], serve, &threads[i]);
    }
    serve(&threads[0]);
    for (uint32_t i = 1; i < worker.thread_count; i++) {
        pthread_join(ids[i], NULL);
    }
    pc_look_for_libraries(true);
    pc_watch_libraries(NULL, NULL);
    /* Without a tool to look for leaks, the process's end does this faster. */
    if (worker.output_taken != NULL) {
        give_back_memory(&worker, threads);
    }
}

static void serve_as_relay(const json_t *first_setup, pc_board *board) {
    const pc_network *network = pc_load_network(first_setup);
    json_t *setup = network != NULL ? pc_carry_messages(network, board) : NULL;
    if (json_object_get(setup, "device") != NULL) {
        serve_jobs(setup, board);
    }
    if (setup != NULL) {
        network->leave();
    }
    json_decref(setup);
}

bool pc_serve_supervisor(pc_error *error) {
    pc_board *board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, PC_BOARD_FD, 0);
    if (board != MAP_FAILED) {
        pc_report_shortages(board);
    }
    json_t *setup = board != MAP_FAILED ? pc_receive_json(PC_SOCKET_FD) : NULL;
    if (setup == NULL) {
        return PC_FAIL(error, "only primcheck itself starts a worker");
    }
    pc_hold_lifeline();
    board->worker = getpid();
    /* What a subject prints must show during its case. */
    setvbuf(stdout, NULL, _IONBF, 0);
    if (json_object_get(setup, "network") != NULL) {
        serve_as_relay(setup, board);
    } else if (json_object_get(setup, "device") != NULL) {
        serve_jobs(setup, board);
    } else {
        json_t *inventory = pc_describe_modules(setup);
        pc_send_json(PC_SOCKET_FD, inventory);
        json_decref(inventory);
    }
    json_decref(setup);
    return true;
}
