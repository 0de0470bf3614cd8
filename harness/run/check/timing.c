#include "run/check/timing.h"

#include "base/clock.h"
#include "base/memory.h"

/* The copy that shows the device's bandwidth; and a part of it that is longer than any GPU's cache. */
#define COPY_BYTES ((size_t)1 << 30)
#define FLUSH_BYTES ((size_t)1 << 28)

static struct {
    uint8_t *memory; /* two halves of `bytes` */
    size_t bytes;
    double started; /* by the host's clock, for a backend that has none */
} watch;

static void copy_halves(const pc_thread *thread, size_t most) {
    const pc_worker *worker = thread->worker;
    if (watch.memory == NULL) {
        void *memory = NULL;
        watch.bytes =
            worker->device.memory_bytes / 64 < COPY_BYTES ? worker->device.memory_bytes / 64 : COPY_BYTES;
        pc_require(worker->backend->allocate(2 * watch.bytes, &memory));
        if (memory == NULL) {
            pc_run_short("device memory to measure the bandwidth in");
        }
        watch.memory = memory;
    }
    pc_require(worker->backend->copy(watch.memory + watch.bytes, watch.memory,
                                     watch.bytes < most ? watch.bytes : most, thread->stream));
}

void pc_close_timing(const pc_backend *backend) {
    if (watch.memory != NULL) {
        backend->release(watch.memory);
    }
}

/* The copy empties the cache. While it runs the subject's launches queue up behind it, so the device's clock
 * does not count the host's time over them. */
void pc_start_timing(const pc_execution *execution) {
    const pc_thread *thread = execution->thread;
    const pc_timer *timer = &thread->worker->timer;
    copy_halves(thread, FLUSH_BYTES);
    if (timer->start == NULL || execution->contract.synchronous) {
        pc_require(pc_backend_of(execution)->synchronise(thread->stream));
    }
    watch.started = pc_seconds();
    if (timer->start != NULL) {
        pc_require(timer->start(thread->stream));
    }
}

float pc_stop_timing(const pc_execution *execution) {
    const pc_timer *timer = &execution->thread->worker->timer;
    if (timer->stop == NULL || execution->contract.synchronous) {
        pc_require(pc_backend_of(execution)->synchronise(NULL));
    }
    float milliseconds = (float)(1000 * (pc_seconds() - watch.started));
    if (timer->stop != NULL) {
        pc_require(timer->stop(execution->thread->stream, &milliseconds));
    }
    return milliseconds;
}

float pc_time_copy(pc_thread *thread) {
    const pc_execution execution = {.thread = thread};
    pc_thread_enter(thread, true);
    pc_start_timing(&execution);
    copy_halves(thread, COPY_BYTES);
    const float milliseconds = pc_stop_timing(&execution);
    pc_thread_leave(thread);
    return milliseconds;
}

size_t pc_copied_bytes(void) {
    return watch.bytes;
}
