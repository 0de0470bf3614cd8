/* What a handle makes of its worker's replies. */
#include "base/clock.h"
#include "run/record/libraries.h"
#include "run/supervisor/worker_handle_parts.h"

#include <errno.h>
#include <math.h>
#include <sys/socket.h>

pc_queued_job *pc_handle_queued(pc_worker_handle *handle, uint64_t job, uint32_t subject) {
    for (pc_queued_job *queued = handle->held; queued < handle->held + handle->held_count; queued++) {
        if (queued->job.id == job && subject < PC_MOST_SUBJECTS &&
            pc_has_subject(&queued->job.subjects, subject)) {
            return queued;
        }
    }
    return NULL;
}

void pc_handle_strike(pc_worker_handle *handle, pc_queued_job *queued, uint32_t subject) {
    pc_put_subject(&queued->job.subjects, subject, false);
    if (!pc_has_any_subject(&queued->job.subjects)) {
        *queued = handle->held[--handle->held_count];
    }
}

void pc_handle_conclude(pc_worker_handle *handle, pc_queued_job *queued, uint32_t subject,
                        pc_verdict *verdict) {
    if (handle->batcher != NULL) {
        pc_batch_take(handle->batcher, verdict, pc_wrapper_has_spoken(&handle->process));
        pc_handle_strike(handle, queued, subject);
        return;
    }
    pc_queue_settle(handle->queue, queued, subject, verdict);
    if (handle->isolation.count > 0) {
        pc_isolation_hear(&handle->isolation, verdict, handle->recorder, handle->device);
    } else if (!handle->recorder->halted) {
        pc_recorder_record(handle->recorder, handle->device, subject, queued->job.name.text, verdict);
    } else if (pc_is_failure(verdict->status)) {
        pc_recorder_suspect(handle->recorder, handle->device, subject, queued->job.name.text, verdict);
    }
    pc_handle_strike(handle, queued, subject);
}

void pc_take_library(pc_recorder *recorder, const pc_reply *reply) {
    json_t *libraries = json_object_get(recorder->plan->output.identity, "libraries");
    const size_t count = json_array_size(libraries);
    pc_error error;
    if (libraries != NULL && !pc_enter_library(libraries, reply->verdict.detail.text, reply->verdict.digest,
                                               recorder->resumed, &error)) {
        pc_recorder_doubt(recorder, "%s", error.text);
        recorder->halted = true;
    }
    /* run.json must name it before any result that rests on it is stored. */
    if (json_array_size(libraries) > count) {
        recorder->saved = -INFINITY;
        pc_recorder_tick(recorder, recorder->progress.share);
    }
}

static void watch_logs(pc_worker_handle *handle) {
    pc_process *process = &handle->process;
    pc_error error;
    if (process->logs.command != NULL &&
        !pc_watch_open_logs(&process->logs, process->board->worker, &error)) {
        pc_handle_doubt(handle, "a finding could be lost", error.text);
        handle->recorder->halted = true;
    }
}

static void take_reply(pc_worker_handle *handle, pc_reply *reply) {
    pc_queued_job *queued = pc_handle_queued(handle, reply->job, reply->subject);
    if (reply->kind == PC_READY) {
        /* Enough that no thread waits for the supervisor. */
        handle->window = 2 * reply->subject;
        pc_queue_begin(handle->queue, pc_seconds() - handle->started, handle->leads_collective);
        watch_logs(handle);
    } else if (reply->kind == PC_LIBRARY) {
        pc_take_library(handle->recorder, reply);
    } else if (reply->kind == PC_LAST_WORDS) {
        handle->last_words = reply->verdict.detail;
    } else if (reply->kind == PC_SELF_TEST_FAILED) {
        pc_handle_doubt(handle, "the device cannot be trusted", reply->verdict.detail.text);
    } else if (queued != NULL && reply->kind == PC_SUSPICION) {
        pc_queue_suspect(handle->queue, queued, reply->subject, &reply->verdict);
        pc_recorder_suspect(handle->recorder, handle->device, reply->subject, queued->job.name.text,
                            &reply->verdict);
    } else if (queued != NULL) {
        if (reply->stand_in.text[0] != '\0') {
            pc_queue_add_stand_in(handle->queue, queued, reply->subject, &reply->stand_in);
        }
        pc_handle_conclude(handle, queued, reply->subject, &reply->verdict);
    }
}

bool pc_handle_take_replies(pc_worker_handle *handle) {
    pc_reply reply;
    ssize_t bytes = 0;
    /* A worker that dies with jobs unread resets the connection, once, ahead of its last replies. */
    while ((bytes = recv(handle->process.socket, &reply, sizeof reply, MSG_DONTWAIT)) > 0 ||
           (bytes < 0 && errno == ECONNRESET)) {
        if (bytes > 0 && (size_t)bytes < sizeof reply) {
            reply.verdict.others.count = 0;
            reply.verdict.others.unlisted_checks = 0;
        }
        if (bytes > 0) {
            take_reply(handle, &reply);
        }
    }
    return bytes < 0 && (errno == EAGAIN || errno == EINTR);
}
