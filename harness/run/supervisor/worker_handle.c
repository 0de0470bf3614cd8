#include "run/supervisor/worker_handle.h"

#include "base/clock.h"
#include "run/record/sources.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/socket.h>

void pc_handle_complain(const pc_worker_handle *handle, const char *what, const char *cause) {
    pc_recorder_complain(handle->recorder, "%s:%" PRIu64 ": %s: %s",
                         handle->recorder->plan->inventory->backend, handle->device->index, what, cause);
}

void pc_handle_doubt(const pc_worker_handle *handle, const char *what, const char *cause) {
    pc_recorder_doubt(handle->recorder, "%s:%" PRIu64 ": %s: %s", handle->recorder->plan->inventory->backend,
                      handle->device->index, what, cause);
}

void pc_handle_disable(pc_worker_handle *handle, const char *cause) {
    pc_handle_complain(handle, "the device cannot be used", cause);
    handle->disabled = true;
}

void pc_handle_start_worker(pc_worker_handle *handle) {
    pc_error error;
    handle->started = pc_seconds();
    handle->fatal_error.text[0] = '\0';
    if (!pc_process_start(&handle->process, &handle->setup, &error)) {
        pc_handle_disable(handle, error.text);
        if (handle->batcher != NULL) {
            pc_batcher_give_back(handle->batcher);
        }
    }
}

void pc_handle_send(pc_worker_handle *handle, const pc_queued_job *next) {
    pc_queued_job *queued = pc_held_add(&handle->held, next);
    queued->job.time_limit = pc_time_limit(handle->recorder->plan, queued->n);
    /* If the worker has died, the next look at its socket shows it. */
    send(handle->process.socket, &queued->job, offsetof(pc_job, name) + strlen(queued->job.name.text) + 1,
         MSG_NOSIGNAL);
}

void pc_handle_conclude(pc_worker_handle *handle, pc_queued_job *queued, uint32_t subject,
                        pc_verdict *verdict) {
    if (handle->batcher != NULL) {
        pc_batch_take(handle->batcher, verdict, pc_wrapper_has_printed(&handle->process));
        pc_held_release(&handle->held, queued, subject);
        return;
    }
    pc_queue_settle(handle->queue, queued, subject, verdict);
    if (handle->isolation.count > 0) {
        pc_isolation_take(&handle->isolation, verdict, handle->recorder, handle->device);
    } else if (!handle->recorder->halted) {
        pc_recorder_record(handle->recorder, handle->device, subject, queued->job.name.text, verdict);
    } else if (pc_is_failure(verdict->status)) {
        pc_recorder_suspect(handle->recorder, handle->device, subject, queued->job.name.text, verdict);
    }
    pc_held_release(&handle->held, queued, subject);
}

static void watch_logs(pc_worker_handle *handle) {
    pc_process *process = &handle->process;
    pc_error error;
    if (process->logs.command != NULL &&
        !pc_watch_open_logs(&process->logs, process->status->worker, &error)) {
        pc_handle_doubt(handle, "a finding could be lost", error.text);
        handle->recorder->halted = true;
    }
}

static void take_reply(pc_worker_handle *handle, pc_reply *reply) {
    pc_queued_job *queued = pc_held_find(&handle->held, reply->job, reply->subject);
    if (reply->kind == PC_READY) {
        /* Enough that no thread waits for the supervisor. */
        handle->window = 2 * reply->subject;
        pc_queue_begin(handle->queue, pc_seconds() - handle->started, handle->leads_collective);
        watch_logs(handle);
    } else if (reply->kind == PC_LIBRARY) {
        pc_recorder_take_library(handle->recorder, reply);
    } else if (reply->kind == PC_SOURCE_FILE) {
        pc_add_source_file(&handle->recorder->source_files, reply->subject, reply->verdict.detail.text);
    } else if (reply->kind == PC_FATAL_ERROR) {
        handle->fatal_error = reply->verdict.detail;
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
            reply.verdict.output.text[0] = '\0';
            take_reply(handle, &reply);
        }
    }
    return bytes < 0 && (errno == EAGAIN || errno == EINTR);
}
