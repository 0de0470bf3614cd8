/* The end of a seat's worker: a death and whom it is laid to, or the run's own end. */
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/seat_parts.h"
#include "run/wrapper.h"

#include <string.h>

enum {
    MOST_IDLE_DEATHS = 3,
    MOST_SHORTAGES = 20
};

pc_ticket *pc_seat_busy_for(pc_seat *seat, const pc_post *post, double share, double now) {
    const double since = post->since;
    pc_ticket *ticket = since != 0 ? pc_seat_ticket(seat, post->job, post->subject) : NULL;
    return ticket != NULL && since == post->since &&
                   now - (since > seat->resumed ? since : seat->resumed) >= share * ticket->job.time_limit
               ? ticket
               : NULL;
}

/* Blames the subject that was alone on the device, or opens an inquiry. False if none was there. */
static bool assign_blame(pc_seat *seat, const pc_verdict *death, double now) {
    bool found = false;
    for (const pc_post *post = seat->process.board->posts;
         post < seat->process.board->posts + PC_MOST_STATIONS; post++) {
        pc_ticket *ticket = pc_seat_busy_for(seat, post, death->status == PC_TIMEOUT ? 0.5 : 0, now);
        if (ticket != NULL && post->alone) {
            pc_verdict verdict = *death;
            verdict.repeats = ticket->job.repeats;
            if (post->outside_contract) {
                verdict.status = PC_NOTE;
                pc_prefix_error(&verdict.detail, "outside its contract");
            }
            pc_seat_conclude(seat, ticket, post->subject, &verdict);
        } else if (ticket != NULL) {
            seat->inquiry.death = *death;
            pc_inquiry_add(&seat->inquiry, ticket, post->subject);
            pc_seat_strike(seat, ticket, post->subject);
        }
        found |= ticket != NULL;
    }
    return found;
}

/* Adds what a wrapper printed that no result has taken. */
static void add_output(const pc_seat *seat, pc_error *detail) {
    pc_error printed;
    if (pc_take_output(seat->process.output, &seat->process.board->output_taken, &printed)) {
        pc_append(detail->text, sizeof detail->text, "\n%s", printed.text);
        pc_make_printable(detail->text);
    }
}

static void add_awaited(const pc_seat *seat, bool hung, pc_error *detail) {
    const pc_board *board = seat->process.board;
    if (board->awaited[0] != '\0') {
        pc_append(detail->text, sizeof detail->text, ": no answer from %.*s", (int)sizeof board->awaited,
                  board->awaited);
    } else if (seat->leads_team && hung) {
        pc_append(detail->text, sizeof detail->text,
                  ": rank 0 hung, or waited inside the subject for a rank that did");
    } else if (seat->leads_team && strncmp(detail->text, "rank ", strlen("rank ")) != 0) {
        pc_prefix_error(detail, "rank 0");
    }
}

/* The cases in hand get no result, so a resumption runs them. The others may need less. */
static void give_up_cases(pc_seat *seat, const char *cause) {
    bool found = false;
    for (const pc_post *post = seat->process.board->posts;
         post < seat->process.board->posts + PC_MOST_STATIONS; post++) {
        pc_ticket *ticket = pc_seat_ticket(seat, post->job, post->subject);
        if (ticket == NULL) {
            continue;
        }
        found = true;
        pc_ledger_complain(seat->ledger, "%s, so %s was not checked on %s", cause,
                           seat->ledger->accounts[post->subject].name, ticket->job.name.text);
        pc_seat_strike(seat, ticket, post->subject);
        if (seat->batcher != NULL) {
            pc_batch_drop(seat->batcher);
        }
    }
    if (!found || seat->inquiry.count > 0 || ++seat->shortages == MOST_SHORTAGES) {
        pc_seat_retire(seat, cause);
    }
}

static void forget_worker(pc_seat *seat) {
    seat->held_count = 0;
    seat->window = 0;
    seat->dismissed = 0;
    pc_process_close(&seat->process);
}

void pc_seat_end_batch(pc_seat *seat) {
    pc_error how;
    const pc_ending ending = pc_process_end(&seat->process, PC_EXIT_SECONDS, &how);
    pc_seat_take_replies(seat);
    pc_tool_report report;
    pc_read_tool_report(&seat->process, ending, &how, &report);
    forget_worker(seat);
    if (ending == PC_RAN_SHORT || ending == PC_UNKILLABLE) {
        pc_seat_retire(seat, how.text);
    } else {
        pc_batch_end(seat->batcher, &report);
    }
}

void pc_seat_bury(pc_seat *seat, double limit) {
    pc_verdict death = {.status = limit > 0 ? PC_TIMEOUT : PC_CRASH, .check = "error"};
    const double now = pc_seconds();
    const pc_ending ending = pc_process_end(&seat->process, limit > 0 ? 0 : PC_EXIT_SECONDS, &death.detail);
    if (ending == PC_UNKILLABLE) {
        pc_seat_retire(seat, death.detail.text);
    }
    pc_seat_take_replies(seat);
    if (limit > 0 && ending != PC_RAN_SHORT) {
        pc_set_error(&death.detail, "it did not finish within %g s", limit);
    } else if (seat->last_words.text[0] != '\0' && ending != PC_RAN_SHORT) {
        death.detail = seat->last_words;
    }
    add_output(seat, &death.detail);
    add_awaited(seat, limit > 0, &death.detail);
    const bool hearing = seat->inquiry.count > 0;
    if (seat->window == 0) {
        if (strstr(death.detail.text, "(ulimit") == NULL) {
            pc_append_limits(&death.detail);
        }
        pc_seat_retire(seat, death.detail.text);
    } else if (ending == PC_RAN_SHORT) {
        give_up_cases(seat, death.detail.text);
    } else if (!assign_blame(seat, &death, now) && limit == 0) {
        pc_seat_doubt(seat, "a worker ended while no subject was running", death.detail.text);
        seat->retired |= ++seat->idle_deaths == MOST_IDLE_DEATHS;
    }
    if (!hearing && seat->inquiry.count > 0) {
        pc_inquiry_begin(&seat->inquiry, seat->ledger, seat->device);
    }
    if (seat->leads_team && !seat->retired) {
        pc_seat_complain(seat, "the ranks cannot go on", death.detail.text);
        seat->retired = true;
    }
    /* An inquiry and a batch still have their own jobs. */
    for (uint32_t i = 0; !hearing && seat->batcher == NULL && i < seat->held_count; i++) {
        pc_queue_put_back(seat->queue, &seat->held[i]);
    }
    if (seat->batcher != NULL) {
        pc_batch_end(seat->batcher, NULL);
    }
    forget_worker(seat);
}

/* A team's wrapper repeats at its end what a result has already said. That result must have failed the run,
 * or the wrapper's other findings could hide behind it. */
static void judge_end(const pc_seat *seat, pc_ending ending, const pc_error *how) {
    const bool said = pc_wrapper_has_spoken(&seat->process) && seat->ledger->failed;
    const bool called_off = seat->ledger->plan->searching && *seat->ledger->plan->interrupted;
    pc_tool_report report;
    pc_read_tool_report(&seat->process, ending, how, &report);
    if (ending == PC_RAN_SHORT) {
        pc_seat_complain(seat, "at the end of the run", how->text);
    } else if (report.faulted && !said && !called_off) {
        pc_seat_doubt(seat, "at the end of the run", report.text.text);
    }
}

void pc_seat_close(pc_seat *seat) {
    if (seat->process.id != 0) {
        pc_error how;
        /* A batch that is cut short gives no results, so its end does not matter. */
        const bool idle = pc_seat_is_idle(seat) && seat->batcher == NULL;
        if (!idle && seat->process.board->awaited[0] != '\0') {
            pc_set_error(&how, "%s", seat->held_count > 0 ? seat->held[0].job.name.text : "the start");
            add_awaited(seat, true, &how);
            pc_seat_complain(seat, "the ranks were stopped", how.text);
        }
        const pc_ending ending = pc_process_end(&seat->process, idle ? PC_EXIT_SECONDS : 0, &how);
        if (idle) {
            pc_seat_take_replies(seat);
            judge_end(seat, ending, &how);
        }
        pc_process_close(&seat->process);
    }
    if (seat->batcher != NULL) {
        pc_batcher_free(seat->batcher);
    }
    json_decref(seat->setup);
}
