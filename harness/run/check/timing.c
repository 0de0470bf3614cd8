#include "run/check/timing.h"

#include "base/clock.h"
#include "base/memory.h"

/* The copy that shows the device's bandwidth; and a part of it that is longer than any GPU's cache. */
#define COPY_BYTES ((size_t)1 << 30)
#define FLUSH_BYTES ((size_t)1 << 28)

enum {
    WARM_UPS = 2
};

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

void pc_close_stopwatch(const pc_backend *backend) {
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
    pc_require(timer->start != NULL ? timer->start(thread->stream) : NULL);
}

float pc_stop_timing(const pc_execution *execution) {
    const pc_timer *timer = &execution->thread->worker->timer;
    if (timer->stop == NULL || execution->contract.synchronous) {
        pc_require(pc_backend_of(execution)->synchronise(NULL));
    }
    float milliseconds = (float)(1000 * (pc_seconds() - watch.started));
    pc_require(timer->stop != NULL ? timer->stop(execution->thread->stream, &milliseconds) : NULL);
    return milliseconds;
}

static float time_copy(pc_thread *thread) {
    const pc_execution execution = {.thread = thread};
    pc_thread_enter(thread, true);
    pc_start_timing(&execution);
    copy_halves(thread, COPY_BYTES);
    const float milliseconds = pc_stop_timing(&execution);
    pc_thread_leave(thread);
    return milliseconds;
}

static void time_once(pc_entrant *entrant, bool counts) {
    pc_execution execution = entrant->plan;
    const pc_worker *worker = execution.thread->worker;
    pc_verdict verdict = {0};
    /* Nothing is checked, so the device can make any input but a file's. */
    const bool on_device = worker->verifier.launch != NULL && worker->verify != PC_VERIFY_ON_HOST &&
                           !execution.data->shape.from_file;
    execution.method = on_device ? &pc_device_method : execution.method;
    execution.answer = NULL;
    execution.alone = true;
    execution.timed = true;
    execution.verdict = &verdict;
    execution.thread->post->subject = entrant->reply.subject;
    pc_thread_enter(execution.thread, true);
    pc_execution_run(&execution);
    pc_thread_leave(execution.thread);
    pc_verdict *result = &entrant->reply.verdict;
    if (verdict.status != PC_PASS) {
        *result = verdict;
        result->status = verdict.status == PC_FAILED ? PC_FLAKY : verdict.status;
        pc_prefix_error(&result->detail, "while it was timed");
    } else if (counts) {
        result->timing.samples[result->timing.count++] = execution.milliseconds;
    }
}

void pc_time_entrants(pc_entrant *entrants, size_t count, uint32_t samples) {
    float copies[WARM_UPS + PC_MOST_SAMPLES];
    for (uint32_t round = 0; count > 0 && round < WARM_UPS + samples; round++) {
        copies[round] = time_copy(entrants->plan.thread);
        /* None always follows the same other. */
        for (size_t turn = 0; turn < count; turn++) {
            pc_entrant *entrant = &entrants[round % 2 == 0 ? turn : count - 1 - turn];
            if (entrant->reply.verdict.status == PC_PASS) {
                time_once(entrant, round >= WARM_UPS);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        entrants[i].reply.verdict.timing.copy_rate =
            (float)(2e-6 * (double)watch.bytes / pc_estimate_median(copies + WARM_UPS, samples).median);
    }
}
