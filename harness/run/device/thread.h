/* The state of a worker process, and of each of its threads. A thread runs one case at a time, on its own
 * stream and in its own memory. */
#ifndef PC_RUN_DEVICE_THREAD_H
#define PC_RUN_DEVICE_THREAD_H

#include "primcheck/backend.h"
#include "run/device/guarded_memory.h"
#include "run/device/pool.h"
#include "run/loader/modules.h"
#include "run/process/reply.h"
#include "run/process/setup.h"
#include "verify/task.h"
#include "verify/timer.h"

#include <pthread.h>

enum {
    PC_CROWDED_STREAMS = 8,
    PC_BATCH_CALLS = 8 /* of a sequence, that are enqueued with no wait between them */
};

/* What the threads of a worker share. */
typedef struct pc_worker {
    const pc_backend *backend;
    uint32_t device_index;
    pc_device device;
    uint64_t host_bytes;
    pthread_mutex_t host_lock; /* held while a case takes more than its thread's share of them */
    const pc_subject *subjects[PC_MOST_SUBJECTS]; /* NULL where one was not built for this device's waves */
    pc_error_taker *error_takers; /* one for each copy of a GPU runtime that the modules call */
    size_t error_taker_count;
    uint32_t thread_count;
    pthread_barrier_t all_open;
    pthread_rwlock_t device_lock; /* written by a thread that needs the device to itself */
    _Atomic off_t *output_taken;  /* in the shared status; NULL without a wrapper */
    pc_verify verify;
    pc_sim_rules sim_rules;
    pc_verifier verifier; /* all zeros if the backend has none */
    pc_timer timer;       /* likewise */
    const json_t *suppressions;
    const char *suppressed_version; /* of the library that they were last chosen for, or NULL */
    pc_pool pool;
    struct pc_thread *extra_threads; /* PC_CROWDED_STREAMS more for launch=crowded, which get no job */
} pc_worker;

typedef struct pc_thread {
    pc_worker *worker;
    pc_thread_status *status;
    void *stream;
    pc_guarded_memory guarded;
    pc_guarded_memory *extras; /* one for each allocation that a subject has made as it went */
    size_t extra_count;
    struct pc_thread *batch; /* the memory of PC_BATCH_CALLS calls on this stream, once a sequence has run */
    struct pc_checker_state *checking;   /* for the device's method, once it has been used */
    struct pc_sample_case *sample_cases; /* see run/check/accept.c */
    size_t sample_case_count;
} pc_thread;

/* A subject is blamed if the worker dies or hangs between these two. */
void pc_thread_enter(const pc_thread *thread, bool alone);
void pc_thread_leave(const pc_thread *thread);

/* Between those two, around the harness's own work: no subject is blamed, and other threads may take the
 * device unless this one has it to itself. */
void pc_thread_pause(const pc_thread *thread);
void pc_thread_resume(const pc_thread *thread);

/* A GPU runtime keeps a thread's last error until it is asked for it. Call this before a subject, or that
 * would report what an earlier one left behind. */
void pc_thread_clear_errors(const pc_thread *thread);

/* The time limit counts from now. */
void pc_thread_restart_clock(const pc_thread *thread);

/* Gives back memory that only a large case needed. That waits for the device, so enter first. */
void pc_thread_trim(pc_thread *thread);

/* Gives back all its memory, so that a tool that looks for leaks finds only a subject's. */
void pc_thread_close(pc_thread *thread);

/* Tells the supervisor why the worker cannot go on, and ends it. */
_Noreturn PC_PRINTF(1) void pc_abandon(const char *format, ...);

/* Ends the worker, with no blame on a subject, if it cannot. */
void pc_start_thread(pthread_t *thread, void *(*start)(void *context), void *context);

/* Abandons the worker if a call to the backend failed, since a fault spoils the device for the process. */
void pc_require(const char *problem);

#endif
