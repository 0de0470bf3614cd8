/* What a seat makes of its worker's replies. */
#include "base/clock.h"
#include "run/libraries.h"
#include "run/seat_parts.h"

#include <errno.h>
#include <math.h>
#include <sys/socket.h>

pc_ticket *pc_seat_ticket(pc_seat *seat, uint64_t job, uint32_t subject) {
    for (pc_ticket *ticket = seat->held; ticket < seat->held + seat->held_count; ticket++) {
        if (ticket->job.id == job && subject < PC_MOST_SUBJECTS &&
            pc_has_subject(&ticket->job.subjects, subject)) {
            return ticket;
        }
    }
    return NULL;
}

void pc_seat_strike(pc_seat *seat, pc_ticket *ticket, uint32_t subject) {
    pc_put_subject(&ticket->job.subjects, subject, false);
    if (!pc_has_any_subject(&ticket->job.subjects)) {
        *ticket = seat->held[--seat->held_count];
    }
}

void pc_seat_conclude(pc_seat *seat, pc_ticket *ticket, uint32_t subject, pc_verdict *verdict) {
    if (seat->batcher != NULL) {
        pc_batch_take(seat->batcher, verdict, pc_wrapper_has_spoken(&seat->process));
        pc_seat_strike(seat, ticket, subject);
        return;
    }
    pc_queue_settle(seat->queue, ticket, subject, verdict);
    if (seat->inquiry.count > 0) {
        pc_inquiry_hear(&seat->inquiry, verdict, seat->ledger, seat->device);
    } else if (!seat->ledger->halted) {
        pc_ledger_record(seat->ledger, seat->device, subject, ticket->job.name.text, verdict);
    } else if (pc_is_failure(verdict->status)) {
        pc_ledger_suspect(seat->ledger, seat->device, subject, ticket->job.name.text, verdict);
    }
    pc_seat_strike(seat, ticket, subject);
}

void pc_take_library(pc_ledger *ledger, const pc_reply *reply) {
    json_t *libraries = json_object_get(ledger->plan->identity, "libraries");
    const size_t count = json_array_size(libraries);
    pc_error error;
    if (libraries != NULL && !pc_enter_library(libraries, reply->verdict.detail.text, reply->verdict.digest,
                                               ledger->resumed, &error)) {
        pc_ledger_doubt(ledger, "%s", error.text);
        ledger->halted = true;
    }
    /* run.json must name it before any result that rests on it is stored. */
    if (json_array_size(libraries) > count) {
        ledger->saved = -INFINITY;
        pc_ledger_tick(ledger, ledger->progress.share);
    }
}

static void watch_logs(pc_seat *seat) {
    pc_process *process = &seat->process;
    pc_error error;
    if (process->logs.command != NULL &&
        !pc_watch_open_logs(&process->logs, process->board->worker, &error)) {
        pc_seat_doubt(seat, "a finding could be lost", error.text);
        seat->ledger->halted = true;
    }
}

static void take_reply(pc_seat *seat, pc_reply *reply) {
    pc_ticket *ticket = pc_seat_ticket(seat, reply->job, reply->subject);
    if (reply->kind == PC_READY) {
        /* Enough that no station waits for the supervisor. */
        seat->window = 2 * reply->subject;
        pc_queue_begin(seat->queue, pc_seconds() - seat->started, seat->leads_team);
        watch_logs(seat);
    } else if (reply->kind == PC_LIBRARY) {
        pc_take_library(seat->ledger, reply);
    } else if (reply->kind == PC_LAST_WORDS) {
        seat->last_words = reply->verdict.detail;
    } else if (reply->kind == PC_DISPROVED) {
        pc_seat_doubt(seat, "the device cannot be trusted", reply->verdict.detail.text);
    } else if (ticket != NULL && reply->kind == PC_SUSPICION) {
        pc_queue_suspect(seat->queue, ticket, reply->subject, &reply->verdict);
        pc_ledger_suspect(seat->ledger, seat->device, reply->subject, ticket->job.name.text, &reply->verdict);
    } else if (ticket != NULL) {
        if (reply->stand_in.text[0] != '\0') {
            pc_queue_add_stand_in(seat->queue, ticket, reply->subject, &reply->stand_in);
        }
        pc_seat_conclude(seat, ticket, reply->subject, &reply->verdict);
    }
}

bool pc_seat_take_replies(pc_seat *seat) {
    pc_reply reply;
    ssize_t bytes = 0;
    /* A worker that dies with jobs unread resets the connection, once, ahead of its last replies. */
    while ((bytes = recv(seat->process.socket, &reply, sizeof reply, MSG_DONTWAIT)) > 0 ||
           (bytes < 0 && errno == ECONNRESET)) {
        if (bytes > 0 && (size_t)bytes < sizeof reply) {
            reply.verdict.others.count = 0;
            reply.verdict.others.unlisted_checks = 0;
        }
        if (bytes > 0) {
            take_reply(seat, &reply);
        }
    }
    return bytes < 0 && (errno == EAGAIN || errno == EINTR);
}
