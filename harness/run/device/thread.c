#include "run/device/thread.h"

#include "base/clock.h"
#include "base/memory.h"
#include "run/device/checker_state.h"
#include "run/process/collective.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_KEPT = 1 << 24
};

void pc_thread_restart_clock(const pc_thread *thread) {
    thread->status->since = pc_seconds();
}

void pc_thread_clear_errors(const pc_thread *thread) {
    for (size_t i = 0; i < thread->worker->error_taker_count; i++) {
        (void)thread->worker->error_takers[i]();
    }
}

void pc_thread_enter(const pc_thread *thread, bool alone) {
    pc_worker *worker = thread->worker;
    (alone ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&worker->device_lock);
    thread->status->alone = alone || worker->thread_count == 1;
    thread->status->circumstance[0] = '\0';
    pc_thread_restart_clock(thread);
}

void pc_thread_leave(const pc_thread *thread) {
    thread->status->since = 0;
    pthread_rwlock_unlock(&thread->worker->device_lock);
}

void pc_thread_pause(const pc_thread *thread) {
    thread->status->since = 0;
    if (!thread->status->alone) {
        pthread_rwlock_unlock(&thread->worker->device_lock);
    }
}

void pc_thread_resume(const pc_thread *thread) {
    if (!thread->status->alone) {
        pthread_rwlock_rdlock(&thread->worker->device_lock);
    }
    pc_thread_restart_clock(thread);
}

static void trim_own_memory(pc_thread *thread) {
    for (size_t i = 0; i <= thread->extra_count; i++) {
        pc_guarded_memory *guarded = i < thread->extra_count ? &thread->extras[i] : &thread->guarded;
        if (guarded->capacity > LARGEST_KEPT) {
            pc_guarded_release(guarded, thread->worker->backend);
        }
    }
}

void pc_thread_trim(pc_thread *thread) {
    trim_own_memory(thread);
    for (uint32_t i = 0; thread->batch != NULL && i < PC_BATCH_CALLS; i++) {
        trim_own_memory(&thread->batch[i]);
    }
}

static void release_own_memory(pc_thread *thread, const pc_backend *backend) {
    pc_guarded_release(&thread->guarded, backend);
    for (size_t i = 0; i < thread->extra_count; i++) {
        pc_guarded_release(&thread->extras[i], backend);
    }
    free(thread->extras);
}

void pc_thread_close(pc_thread *thread) {
    if (thread->worker == NULL) {
        return;
    }
    const pc_backend *backend = thread->worker->backend;
    release_own_memory(thread, backend);
    for (uint32_t i = 0; thread->batch != NULL && i < PC_BATCH_CALLS; i++) {
        release_own_memory(&thread->batch[i], backend);
    }
    free(thread->batch);
    if (thread->checking != NULL) {
        backend->release(thread->checking->device_tally);
        backend->release_host(thread->checking->pinned);
        free(thread->checking->mapped);
        free(thread->checking);
    }
}

void pc_abandon(const char *format, ...) {
    pc_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    pc_send_exit_cause(cause.text);
    pc_collective_report_exit(cause.text);
    _exit(PC_EXIT_BROKEN);
}

void pc_start_thread(pthread_t *thread, void *(*start)(void *context), void *context) {
    if (pthread_create(thread, NULL, start, context) != 0) {
        pc_run_short("threads (see ulimit -u), or of memory for their stacks");
    }
}

void pc_require(const char *problem) {
    /* The words of the CUDA and HIP runtimes, which need memory to load a kernel or to make a stream. ROCm
     * 5.2 has only names for its errors. */
    if (problem != NULL &&
        (strcmp(problem, "out of memory") == 0 || strcmp(problem, "hipErrorOutOfMemory") == 0)) {
        pc_run_short("device memory");
    }
    if (problem != NULL) {
        pc_abandon("the device faulted: %s", problem);
    }
}
