#include "run/supervisor/dispatch.h"

#include "base/clock.h"
#include "run/supervisor/worker_exit.h"

#include <math.h>

enum {
    LINGER_SECONDS = 5 /* for a process that a wrapper leaves behind, which may have more to print */
};

/* The job to send next. NULL if there is none, or if the worker must first finish those that it holds. */
static pc_queued_job *next_queued(pc_worker_handle *handle) {
    pc_queued_job *queued = pc_isolation_next(&handle->isolation);
    if (queued == NULL) {
        queued = pc_queue_peek(handle->queue);
    }
    if (queued == NULL || handle->held.count == 0) {
        return queued;
    }
    const bool has_room = handle->held.count < handle->window && !handle->held.items[0].job.alone;
    return has_room && !queued->job.alone ? queued : NULL;
}

static bool feed_batch(pc_worker_handle *handle) {
    if (!handle->disabled && handle->process.id == 0 && pc_batch_begin(handle->batcher)) {
        pc_handle_start_worker(handle);
    }
    if (pc_handle_is_idle(handle) && handle->dismissed == 0) {
        pc_queued_job next;
        if (pc_batch_next(handle->batcher, &next)) {
            pc_handle_send(handle, &next);
        } else {
            handle->dismissed = pc_seconds();
            pc_process_dismiss(&handle->process);
        }
    }
    return handle->process.id != 0;
}

bool pc_handle_feed(pc_worker_handle *handle) {
    if (handle->batcher != NULL) {
        return feed_batch(handle);
    }
    if (!handle->disabled && handle->process.id == 0 && next_queued(handle) != NULL) {
        pc_handle_start_worker(handle);
    }
    for (const pc_queued_job *next = NULL; handle->window > 0 && (next = next_queued(handle)) != NULL;) {
        pc_handle_send(handle, next);
        if (handle->isolation.count == 0) {
            pc_queue_take(handle->queue);
        }
    }
    return handle->process.id != 0 && (handle->window == 0 || handle->held.count > 0);
}

void pc_handle_attend(pc_worker_handle *handle) {
    if (handle->process.id == 0) {
        return;
    }
    pc_process_pass_output_on(&handle->process);
    const bool connected = pc_handle_take_replies(handle);
    if (handle->dismissed != 0) {
        const double limit = pc_process_dismiss(&handle->process) ? LINGER_SECONDS : PC_START_SECONDS;
        if (!connected || pc_seconds() - fmax(handle->dismissed, handle->held.resumed) > limit) {
            pc_handle_end_batch(handle);
        }
        return;
    }
    if (!connected) {
        pc_handle_lose_worker(handle, 0);
        return;
    }
    const double now = pc_seconds();
    const double start_limit = pc_start_limit(handle->recorder->plan);
    double passed = handle->window == 0 && now - handle->started > start_limit ? start_limit : 0;
    for (uint32_t i = 0; i < PC_MOST_THREADS; i++) {
        const pc_queued_job *late =
            pc_held_running(&handle->held, &handle->process.status->threads[i], 1, now);
        if (late != NULL) {
            passed = late->job.time_limit;
        }
    }
    if (passed > 0) {
        pc_handle_lose_worker(handle, passed);
    }
}
