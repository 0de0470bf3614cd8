#include "run/supervisor/worker_handle.h"

#include "base/clock.h"
#include "base/json.h"
#include "run/supervisor/worker_handle_parts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/socket.h>

enum {
    LINGER_SECONDS = 5 /* for a process that a wrapper leaves behind, which may have more to print */
};

void pc_handle_complain(const pc_worker_handle *handle, const char *what, const char *cause) {
    pc_recorder_complain(handle->recorder, "%s:%" PRIu64 ": %s: %s",
                         handle->recorder->plan->inventory->backend, pc_json_count(handle->device, "index"),
                         what, cause);
}

void pc_handle_doubt(const pc_worker_handle *handle, const char *what, const char *cause) {
    pc_recorder_doubt(handle->recorder, "%s:%" PRIu64 ": %s: %s", handle->recorder->plan->inventory->backend,
                      pc_json_count(handle->device, "index"), what, cause);
}

void pc_handle_retire(pc_worker_handle *handle, const char *cause) {
    pc_handle_complain(handle, "the device cannot be used", cause);
    handle->retired = true;
}

static pc_queued_job *next_queued(pc_worker_handle *handle) {
    pc_queued_job *queued = pc_isolation_next(&handle->isolation);
    queued = queued != NULL ? queued : pc_queue_peek(handle->queue);
    const bool room = handle->held_count < handle->window && !handle->held[0].job.alone;
    return queued != NULL && (handle->held_count == 0 || (room && !queued->job.alone)) ? queued : NULL;
}

static void start_worker(pc_worker_handle *handle) {
    pc_error error;
    handle->started = pc_seconds();
    handle->last_words.text[0] = '\0';
    if (!pc_process_start(&handle->process, handle->setup, &error)) {
        pc_handle_retire(handle, error.text);
    }
}

static void hand_over(pc_worker_handle *handle, const pc_queued_job *next) {
    pc_queued_job *queued = &handle->held[handle->held_count++];
    *queued = *next;
    queued->job.id = ++handle->last_id;
    queued->job.time_limit = pc_time_limit(handle->recorder->plan, queued->n);
    /* If the worker has died, the next look at its socket shows it. */
    send(handle->process.socket, &queued->job, offsetof(pc_job, name) + strlen(queued->job.name.text) + 1,
         MSG_NOSIGNAL);
}

static bool feed_batch(pc_worker_handle *handle) {
    if (!handle->retired && handle->process.id == 0 && pc_batch_begin(handle->batcher)) {
        start_worker(handle);
    }
    if (pc_handle_is_idle(handle) && handle->dismissed == 0) {
        pc_queued_job next;
        if (pc_batch_next(handle->batcher, &next)) {
            hand_over(handle, &next);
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
    if (!handle->retired && handle->process.id == 0 && next_queued(handle) != NULL) {
        start_worker(handle);
    }
    for (const pc_queued_job *next = NULL; handle->window > 0 && (next = next_queued(handle)) != NULL;) {
        hand_over(handle, next);
        if (handle->isolation.count == 0) {
            pc_queue_take(handle->queue);
        }
    }
    return handle->process.id != 0 && (handle->window == 0 || handle->held_count > 0);
}

void pc_handle_attend(pc_worker_handle *handle) {
    if (handle->process.id == 0) {
        return;
    }
    const bool connected = pc_handle_take_replies(handle);
    if (handle->dismissed != 0) {
        const double limit = pc_process_dismiss(&handle->process) ? LINGER_SECONDS : PC_START_SECONDS;
        if (!connected || pc_seconds() - fmax(handle->dismissed, handle->resumed) > limit) {
            pc_handle_end_batch(handle);
        }
        return;
    }
    if (!connected) {
        pc_handle_bury(handle, 0);
        return;
    }
    const double now = pc_seconds();
    const double start_limit = pc_start_limit(handle->recorder->plan);
    double passed = handle->window == 0 && now - handle->started > start_limit ? start_limit : 0;
    for (uint32_t i = 0; i < PC_MOST_THREADS; i++) {
        const pc_queued_job *late = pc_handle_busy_for(handle, &handle->process.board->posts[i], 1, now);
        passed = late != NULL ? late->job.time_limit : passed;
    }
    if (passed > 0) {
        pc_handle_bury(handle, passed);
    }
}
