#include "run/supervisor/worker_exit.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/process/wrapper.h"

#include <string.h>

enum {
    MOST_IDLE_DEATHS = 3,
    MOST_SHORTAGES = 20
};

/* Blames the subject that was alone on the device, or starts to isolate those that shared it. Returns false
 * if no subject was running. */
static bool assign_blame(pc_worker_handle *handle, const pc_verdict *death, double now) {
    bool found = false;
    for (const pc_thread_status *thread = handle->process.status->threads;
         thread < handle->process.status->threads + PC_MOST_THREADS; thread++) {
        pc_queued_job *queued =
            pc_held_running(&handle->held, thread, death->status == PC_TIMEOUT ? 0.5 : 0, now);
        if (queued != NULL && thread->alone) {
            pc_verdict verdict = *death;
            verdict.repeats = queued->job.repeats;
            verdict.seconds = now - thread->since;
            if (thread->circumstance[0] != '\0') {
                pc_append(verdict.detail.text, sizeof verdict.detail.text, "\n%.*s",
                          (int)sizeof thread->circumstance, thread->circumstance);
                pc_make_printable(verdict.detail.text);
            }
            if (thread->outside_contract) {
                verdict.status = PC_NOTE;
                pc_prefix_error(&verdict.detail, "outside its contract");
            }
            pc_handle_conclude(handle, queued, thread->subject, &verdict);
        } else if (queued != NULL) {
            handle->isolation.death = *death;
            pc_isolation_add(&handle->isolation, queued, thread->subject);
            pc_held_release(&handle->held, queued, thread->subject);
        }
        found |= queued != NULL;
    }
    return found;
}

/* Adds what a wrapper printed that no result has taken. */
static void add_output(const pc_worker_handle *handle, pc_error *detail) {
    pc_error printed;
    if (pc_take_output(handle->process.output, &handle->process.status->output_taken, &printed)) {
        pc_append(detail->text, sizeof detail->text, "\n%s", printed.text);
        pc_make_printable(detail->text);
    }
}

static void add_awaited(const pc_worker_handle *handle, bool hung, pc_error *detail) {
    const pc_worker_status *status = handle->process.status;
    if (status->awaited[0] != '\0') {
        pc_append(detail->text, sizeof detail->text, ": no answer from %.*s", (int)sizeof status->awaited,
                  status->awaited);
    } else if (handle->leads_collective && hung) {
        pc_append(detail->text, sizeof detail->text,
                  ": rank 0 hung, or waited inside the subject for a rank that did");
    } else if (handle->leads_collective && strncmp(detail->text, "rank ", strlen("rank ")) != 0) {
        pc_prefix_error(detail, "rank 0");
    }
}

/* The harness ran short of something. The cases that were running get no result, so a resumption runs them.
 * The run goes on, since other cases may need less. */
static void give_up_cases(pc_worker_handle *handle, const char *cause) {
    bool found = false;
    for (const pc_thread_status *thread = handle->process.status->threads;
         thread < handle->process.status->threads + PC_MOST_THREADS; thread++) {
        pc_queued_job *queued = pc_held_find(&handle->held, thread->job, thread->subject);
        if (queued == NULL) {
            continue;
        }
        found = true;
        pc_recorder_complain(handle->recorder, "%s, so %s was not checked on %s", cause,
                             handle->recorder->tallies[thread->subject].subject.name, queued->job.name.text);
        pc_held_release(&handle->held, queued, thread->subject);
        if (handle->batcher != NULL) {
            pc_batch_drop(handle->batcher);
        }
    }
    handle->shortages++;
    if (!found || handle->isolation.count > 0 || handle->shortages == MOST_SHORTAGES) {
        pc_handle_disable(handle, cause);
    }
}

static void forget_worker(pc_worker_handle *handle) {
    handle->held.count = 0;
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
        pc_handle_disable(handle, how.text);
    } else {
        pc_batch_end(handle->batcher, &report);
    }
}

void pc_handle_lose_worker(pc_worker_handle *handle, double limit) {
    pc_verdict death = {.status = limit > 0 ? PC_TIMEOUT : PC_CRASH, .check = "error"};
    const double now = pc_seconds();
    const pc_ending ending = pc_process_end(&handle->process, limit > 0 ? 0 : PC_EXIT_SECONDS, &death.detail);
    if (ending == PC_UNKILLABLE) {
        pc_handle_disable(handle, death.detail.text);
    }
    pc_handle_take_replies(handle);
    if (limit > 0 && ending != PC_RAN_SHORT) {
        pc_set_error(&death.detail, "it did not finish within %g s", limit);
    } else if (handle->fatal_error.text[0] != '\0' && ending != PC_RAN_SHORT) {
        death.detail = handle->fatal_error;
    }
    pc_keep_last_output(&handle->process.last_output, &death);
    add_output(handle, &death.detail);
    add_awaited(handle, limit > 0, &death.detail);
    const bool was_isolating = handle->isolation.count > 0;
    if (handle->window == 0) {
        if (strstr(death.detail.text, "(ulimit") == NULL) {
            pc_append_limits(&death.detail);
        }
        pc_handle_disable(handle, death.detail.text);
    } else if (ending == PC_RAN_SHORT) {
        give_up_cases(handle, death.detail.text);
    } else if (!assign_blame(handle, &death, now) && limit == 0) {
        pc_handle_doubt(handle, "a worker ended while no subject was running", death.detail.text);
        handle->idle_deaths++;
        handle->disabled |= handle->idle_deaths == MOST_IDLE_DEATHS;
    }
    if (!was_isolating && handle->isolation.count > 0) {
        pc_isolation_begin(&handle->isolation, handle->recorder, handle->device);
    }
    if (handle->leads_collective && !handle->disabled) {
        pc_handle_complain(handle, "the ranks cannot go on", death.detail.text);
        handle->disabled = true;
    }
    /* An isolation and a batch still have their own jobs. */
    for (uint32_t i = 0; !was_isolating && handle->batcher == NULL && i < handle->held.count; i++) {
        pc_queue_put_back(handle->queue, &handle->held.items[i]);
    }
    if (handle->batcher != NULL) {
        pc_batch_end(handle->batcher, NULL);
        if (handle->disabled) {
            pc_batcher_give_back(handle->batcher);
        }
    }
    forget_worker(handle);
}

/* A collective's wrapper repeats at its end what a result has already said. That result must have failed the
 * run, or the wrapper's other findings could hide behind it. */
static void judge_end(const pc_worker_handle *handle, pc_ending ending, const pc_error *how) {
    const bool said = pc_wrapper_has_printed(&handle->process) && handle->recorder->failed;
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
        if (!idle && handle->process.status->awaited[0] != '\0') {
            pc_set_error(&how, "%s",
                         handle->held.count > 0 ? handle->held.items[0].job.name.text : "the start");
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
    pc_setup_free(&handle->setup);
}
