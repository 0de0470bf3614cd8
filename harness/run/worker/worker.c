#include "run/worker/worker.h"

#include "base/memory.h"
#include "run/check/device_method.h"
#include "run/check/timing.h"
#include "run/loader/jit.h"
#include "run/loader/modules.h"
#include "run/process/collective.h"
#include "run/process/loaded.h"
#include "run/process/process.h"
#include "run/process/shortage.h"
#include "run/process/wrapper.h"
#include "run/worker/contract.h"
#include "run/worker/job.h"
#include "run/worker/relay.h"
#include "run/worker/source_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LEAST_STACK_BYTES = 512 << 10
};

static void adopt_subjects(pc_worker *worker, const pc_module *module, const pc_texts *names) {
    if (module->wave_size != 0 && module->wave_size != worker->device.wave_size) {
        return;
    }
    for (pc_subject *const *subject = module->subjects_begin; subject != module->subjects_end; subject++) {
        for (size_t i = 0; i < names->count; i++) {
            if (strcmp((*subject)->name, names->items[i]) == 0) {
                worker->subjects[i] = *subject;
            }
        }
    }
}

static void adopt_error_taker(pc_worker *worker, const char *path, const char *backend) {
    const pc_error_taker taker = pc_find_error_taker(path, backend);
    bool is_new = taker != NULL;
    for (size_t i = 0; i < worker->error_taker_count; i++) {
        is_new &= worker->error_takers[i] != taker;
    }
    if (is_new) {
        *PC_PUSH(worker->error_takers, worker->error_taker_count) = taker;
    }
}

static void check_start(const char *problem) {
    if (problem != NULL) {
        pc_abandon("%s", problem);
    }
}

/* `copies` is what pc_begin_jit gave. */
static void load_subjects(pc_worker *worker, const pc_setup *setup, const int *copies) {
    for (size_t i = 0; i < setup->modules.count; i++) {
        char *path = copies != NULL ? pc_format("/proc/self/fd/%d", copies[i])
                                    : pc_format("%s", setup->modules.items[i]);
        pc_error error;
        const pc_module *module = pc_load_module(path, setup->backend, &error);
        check_start(module == NULL ? error.text : NULL);
        adopt_error_taker(worker, path, setup->backend);
        free(path);
        adopt_subjects(worker, module, &setup->subjects);
    }
}

/* A thread that outgrew its stack while a subject ran would look like that subject's crash. */
static void check_stack_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < LEAST_STACK_BYTES) {
        pc_run_short("stack (see ulimit -s, which must be at least 512)");
    }
}

static void set_up(pc_worker *worker, const pc_setup *setup) {
    check_stack_limit();
    int *copies = pc_begin_jit(setup);
    pc_watch_libraries(pc_send_library, NULL);
    /* The copies have no file, so the watch cannot report them. */
    for (size_t i = 0; copies != NULL && i < setup->modules.count; i++) {
        pc_send_library(setup->modules.items[i], pc_digest_library(setup->modules.items[i]), NULL);
    }
    pc_error error;
    const pc_module *module = pc_load_backend(setup, &error);
    check_start(module == NULL ? error.text : NULL);
    worker->backend = module->implementation;
    worker->host_bytes = pc_host_memory();
    pthread_mutex_init(&worker->host_lock, NULL);
    worker->device_index = setup->device;
    check_start(worker->backend->describe_device(worker->device_index, &worker->device));
    check_start(pc_check_jit(setup, &worker->device, &error) ? NULL : error.text);
    worker->verify = setup->verify;
    worker->sim_rules = setup->sim_rules;
    worker->verifier = pc_find_verifier(setup);
    worker->timer = pc_find_timer(setup);
    adopt_error_taker(worker, setup->backend_module, setup->backend);
    worker->pool = (pc_pool){
        .backend = worker->backend, .moats = worker->device.moats, .lock = PTHREAD_MUTEX_INITIALIZER};
    worker->extra_threads = pc_allocate(PC_CROWDED_STREAMS, sizeof *worker->extra_threads);

    load_subjects(worker, setup, copies);
    free(copies);
    worker->suppressions = setup->suppressions;
    worker->thread_count = setup->threads < worker->device.streams ? setup->threads : worker->device.streams;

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
    for (uint32_t i = 0; i < PC_CROWDED_STREAMS; i++) {
        pc_thread_close(&worker->extra_threads[i]);
    }
    pc_pool_trim(&worker->pool, 0);
    pc_close_timing(worker->backend);
}

static void serve_jobs(const pc_setup *setup, pc_worker_status *status) {
    static pc_worker worker;
    static pc_thread threads[PC_MOST_THREADS];
    pthread_t ids[PC_MOST_THREADS];
    set_up(&worker, setup);
    pc_watch_source_files();
    worker.output_taken = setup->wrap != NULL ? &status->output_taken : NULL;
    check_start(worker.backend->open_device(worker.device_index));
    pc_announce_jit(setup);
    for (uint32_t i = 0; i < worker.thread_count; i++) {
        threads[i] = (pc_thread){.worker = &worker, .status = &status->threads[i]};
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
        status->greeting_bytes = status->output_taken;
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

static void serve_as_relay(const pc_setup *first_setup, pc_worker_status *status) {
    const pc_network *network = pc_load_network(first_setup->network_module);
    if (network == NULL) {
        return;
    }
    json_t *message = pc_relay_messages(network, status);
    if (message == NULL) {
        return;
    }
    pc_setup setup = pc_setup_from_json(message);
    if (setup.role == PC_ROLE_JOBS) {
        serve_jobs(&setup, status);
    }
    network->leave();
    pc_setup_free(&setup);
    json_decref(message);
}

static void send_inventory(const pc_setup *setup) {
    json_t *inventory = pc_describe_modules(setup);
    pc_send_json(PC_SOCKET_FD, inventory);
    json_decref(inventory);
}

bool pc_serve_supervisor(pc_error *error) {
    pc_worker_status *status =
        mmap(NULL, sizeof *status, PROT_READ | PROT_WRITE, MAP_SHARED, PC_STATUS_FD, 0);
    if (status != MAP_FAILED) {
        pc_report_shortages(status, pc_collective_report_exit);
    }
    json_t *message = status != MAP_FAILED ? pc_receive_json(PC_SOCKET_FD) : NULL;
    if (message == NULL) {
        return PC_FAIL(error, "only primcheck itself starts a worker");
    }
    pc_die_with_supervisor();
    status->worker = getpid();
    /* What a subject prints must show during its case. */
    setvbuf(stdout, NULL, _IONBF, 0);
    pc_setup setup = pc_setup_from_json(message);
    switch (setup.role) {
    case PC_ROLE_NONE:
        break;
    case PC_ROLE_INVENTORY:
        send_inventory(&setup);
        break;
    case PC_ROLE_CONTRACT:
        pc_send_contract(&setup);
        break;
    case PC_ROLE_JOBS:
        serve_jobs(&setup, status);
        break;
    case PC_ROLE_RELAY:
        serve_as_relay(&setup, status);
        break;
    }
    pc_setup_free(&setup);
    json_decref(message);
    return true;
}
