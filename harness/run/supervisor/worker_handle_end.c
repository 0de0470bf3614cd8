/* The end of a handle's worker: a death and whom it is laid to, or the run's own end. */
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/process/wrapper.h"
#include "run/supervisor/worker_handle_parts.h"

#include <string.h>

enum {
    MOST_IDLE_DEATHS = 3,
    MOST_SHORTAGES = 20
};

pc_queued_job *pc_handle_busy_for(pc_worker_handle *handle, const pc_post *post, double share, double now) {
    const double since = post->since;
    pc_queued_job *queued = since != 0 ? pc_handle_queued(handle, post->job, post->subject) : NULL;
    return queued != NULL && since == post->since &&
                   now - (since > handle->resumed ? since : handle->resumed) >= share * queued->job.time_limit
               ? queued
               : NULL;
}

/* Blames the subject that was alone on the device, or opens an isolation. False if none was there. */
static bool assign_blame(pc_worker_handle *handle, const pc_verdict *death, double now) {
    bool found = false;
    for (const pc_post *post = handle->process.board->posts;
         post < handle->process.board->posts + PC_MOST_THREADS; post++) {
        pc_queued_job *queued = pc_handle_busy_for(handle, post, death->status == PC_TIMEOUT ? 0.5 : 0, now);
        if (queued != NULL && post->alone) {
            pc_verdict verdict = *death;
            verdict.repeats = queued->job.repeats;
            if (post->outside_contract) {
                verdict.status = PC_NOTE;
                pc_prefix_error(&verdict.detail, "outside its contract");
            }
            pc_handle_conclude(handle, queued, post->subject, &verdict);
        } else if (queued != NULL) {
            handle->isolation.death = *death;
            pc_isolation_add(&handle->isolation, queued, post->subject);
            pc_handle_strike(handle, queued, post->subject);
        }
        found |= queued != NULL;
    }
    return found;
}

/* Adds what a wrapper printed that no result has taken. */
static void add_output(const pc_worker_handle *handle, pc_error *detail) {
    pc_error printed;
    if (pc_take_output(handle->process.output, &handle->process.board->output_taken, &printed)) {
        pc_append(detail->text, sizeof detail->text, "\n%s", printed.text);
        pc_make_printable(detail->text);
    }
}

static void add_awaited(const pc_worker_handle *handle, bool hung, pc_error *detail) {
    const pc_board *board = handle->process.board;
    if (board->awaited[0] != '\0') {
        pc_append(detail->text, sizeof detail->text, ": no answer from %.*s", (int)sizeof board->awaited,
                  board->awaited);
    } else if (handle->leads_collective && hung) {
        pc_append(detail->text, sizeof detail->text,
                  ": rank 0 hung, or waited inside the subject for a rank that did");
    } else if (handle->leads_collective && strncmp(detail->text, "rank ", strlen("rank ")) != 0) {
        pc_prefix_error(detail, "rank 0");
    }
}

/* The cases in hand get no result, so a resumption runs them. The others may need less. */
static void give_up_cases(pc_worker_handle *handle, const char *cause) {
    bool found = false;
    for (const pc_post *post = handle->process.board->posts;
         post < handle->process.board->posts + PC_MOST_THREADS; post++) {
        pc_queued_job *queued = pc_handle_queued(handle, post->job, post->subject);
        if (queued == NULL) {
            continue;
        }
        found = true;
        pc_recorder_complain(handle->recorder, "%s, so %s was not checked on %s", cause,
                             handle->recorder->tallies[post->subject].name, queued->job.name.text);
        pc_handle_strike(handle, queued, post->subject);
        if (handle->batcher != NULL) {
            pc_batch_drop(handle->batcher);
        }
    }
    if (!found || handle->isolation.count > 0 || ++handle->shortages == MOST_SHORTAGES) {
        pc_handle_retire(handle, cause);
    }
}

static void forget_worker(pc_worker_handle *handle) {
    handle->held_count = 0;
    handle->window = 0;
    handle->dismissed = 0;
    pc_process_close(&handle->process);
}

void pc_handle_end_batch(pc_worker_handle *handle) {
    pc_error how;
    const pc_ending ending = pc_process_end(&handle->process, PC_EXIT_SECONDS, &how);
    pc_handle_take_replies(handle);
    pc_tool_report report;
    pc_read_tool_report(&handle->process, ending, &how, &report);
    forget_worker(handle);
    if (ending == PC_RAN_SHORT || ending == PC_UNKILLABLE) {
        pc_handle_retire(handle, how.text);
    } else {
        pc_batch_end(handle->batcher, &report);
    }
}

void pc_handle_bury(pc_worker_handle *handle, double limit) {
    pc_verdict death = {.status = limit > 0 ? PC_TIMEOUT : PC_CRASH, .check = "error"};
    const double now = pc_seconds();
    const pc_ending ending = pc_process_end(&handle->process, limit > 0 ? 0 : PC_EXIT_SECONDS, &death.detail);
    if (ending == PC_UNKILLABLE) {
        pc_handle_retire(handle, death.detail.text);
    }
    pc_handle_take_replies(handle);
    if (limit > 0 && ending != PC_RAN_SHORT) {
        pc_set_error(&death.detail, "it did not finish within %g s", limit);
    } else if (handle->last_words.text[0] != '\0' && ending != PC_RAN_SHORT) {
        death.detail = handle->last_words;
    }
    add_output(handle, &death.detail);
    add_awaited(handle, limit > 0, &death.detail);
    const bool hearing = handle->isolation.count > 0;
    if (handle->window == 0) {
        if (strstr(death.detail.text, "(ulimit") == NULL) {
            pc_append_limits(&death.detail);
        }
        pc_handle_retire(handle, death.detail.text);
    } else if (ending == PC_RAN_SHORT) {
        give_up_cases(handle, death.detail.text);
    } else if (!assign_blame(handle, &death, now) && limit == 0) {
        pc_handle_doubt(handle, "a worker ended while no subject was running", death.detail.text);
        handle->retired |= ++handle->idle_deaths == MOST_IDLE_DEATHS;
    }
    if (!hearing && handle->isolation.count > 0) {
        pc_isolation_begin(&handle->isolation, handle->recorder, handle->device);
    }
    if (handle->leads_collective && !handle->retired) {
        pc_handle_complain(handle, "the ranks cannot go on", death.detail.text);
        handle->retired = true;
    }
    /* An isolation and a batch still have their own jobs. */
    for (uint32_t i = 0; !hearing && handle->batcher == NULL && i < handle->held_count; i++) {
        pc_queue_put_back(handle->queue, &handle->held[i]);
    }
    if (handle->batcher != NULL) {
        pc_batch_end(handle->batcher, NULL);
    }
    forget_worker(handle);
}

/* A collective's wrapper repeats at its end what a result has already said. That result must have failed the
 * run, or the wrapper's other findings could hide behind it. */
static void judge_end(const pc_worker_handle *handle, pc_ending ending, const pc_error *how) {
    const bool said = pc_wrapper_has_spoken(&handle->process) && handle->recorder->failed;
    const bool called_off = handle->recorder->plan->policy.searching && *handle->recorder->plan->interrupted;
    pc_tool_report report;
    pc_read_tool_report(&handle->process, ending, how, &report);
    if (ending == PC_RAN_SHORT) {
        pc_handle_complain(handle, "at the end of the run", how->text);
    } else if (report.faulted && !said && !called_off) {
        pc_handle_doubt(handle, "at the end of the run", report.text.text);
    }
}

void pc_handle_close(pc_worker_handle *handle) {
    if (handle->process.id != 0) {
        pc_error how;
        /* A batch that is cut short gives no results, so its end does not matter. */
        const bool idle = pc_handle_is_idle(handle) && handle->batcher == NULL;
        if (!idle && handle->process.board->awaited[0] != '\0') {
            pc_set_error(&how, "%s", handle->held_count > 0 ? handle->held[0].job.name.text : "the start");
            add_awaited(handle, true, &how);
            pc_handle_complain(handle, "the ranks were stopped", how.text);
        }
        const pc_ending ending = pc_process_end(&handle->process, idle ? PC_EXIT_SECONDS : 0, &how);
        if (idle) {
            pc_handle_take_replies(handle);
            judge_end(handle, ending, &how);
        }
        pc_process_close(&handle->process);
    }
    if (handle->batcher != NULL) {
        pc_batcher_free(handle->batcher);
    }
    json_decref(handle->setup);
}
