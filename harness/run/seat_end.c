/* The end of a seat's worker: a death and whom it is laid to, or the run's own end. */
#include "base/clock.h"
#include "base/text.h"
#include "run/seat_parts.h"
#include "run/wrapper.h"

#include <string.h>

enum {
    MOST_IDLE_DEATHS = 3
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

/* Adds what a wrapper printed that no result has taken. Whether that counts any finding. */
static bool add_output(const pc_seat *seat, pc_error *detail) {
    pc_error printed;
    if (pc_take_output(seat->process.output, &seat->process.board->output_taken, &printed)) {
        pc_append(detail->text, sizeof detail->text, "\n%s", printed.text);
        pc_make_printable(detail->text);
    }
    return pc_counts_findings(printed.text);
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

void pc_seat_bury(pc_seat *seat, double limit) {
    pc_verdict death = {.status = limit > 0 ? PC_TIMEOUT : PC_CRASH, .check = "error"};
    const double now = pc_seconds();
    if (pc_process_end(&seat->process, limit > 0 ? 0 : PC_EXIT_SECONDS, &death.detail) == PC_UNKILLABLE) {
        pc_seat_retire(seat, death.detail.text);
    }
    pc_seat_take_replies(seat);
    if (limit > 0) {
        pc_set_error(&death.detail, "it did not finish within %g s", limit);
    } else if (seat->last_words.text[0] != '\0') {
        death.detail = seat->last_words;
    }
    add_output(seat, &death.detail);
    add_awaited(seat, limit > 0, &death.detail);
    const bool hearing = seat->inquiry.count > 0;
    if (seat->window == 0) {
        pc_seat_retire(seat, death.detail.text);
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
    /* An inquiry still has its own job. */
    for (uint32_t i = 0; !hearing && i < seat->held_count; i++) {
        pc_queue_put_back(seat->queue, &seat->held[i]);
    }
    seat->held_count = 0;
    seat->window = 0;
    pc_process_close(&seat->process);
}

void pc_seat_close(pc_seat *seat) {
    if (seat->process.id != 0) {
        pc_error how;
        const bool idle = pc_seat_is_idle(seat);
        if (!idle && seat->process.board->awaited[0] != '\0') {
            pc_set_error(&how, "%s", seat->held_count > 0 ? seat->held[0].job.name.text : "the start");
            add_awaited(seat, true, &how);
            pc_seat_complain(seat, "the ranks were stopped", how.text);
        }
        const pc_ending ending = pc_process_end(&seat->process, idle ? PC_EXIT_SECONDS : 0, &how);
        /* A wrapper repeats at its end what results have already said; a finding that none has must not be
         * lost. */
        const bool unwell = add_output(seat, &how) || ending != PC_ENDED_WELL;
        const bool called_off = seat->ledger->plan->searching && *seat->ledger->plan->interrupted;
        if (unwell && idle && !seat->wrapper_spoke && !called_off) {
            pc_seat_doubt(seat, "at the end of the run", how.text);
        }
        pc_process_close(&seat->process);
    }
    json_decref(seat->setup);
}
