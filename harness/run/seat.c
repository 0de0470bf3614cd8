#include "run/seat.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "run/wrapper.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/socket.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 30,
    SIM_ITEMS_A_SECOND = 200,
    SLOWDOWN = 20,
    MOST_IDLE_DEATHS = 3
};

static void complain(const pc_seat *seat, const char *what, const char *cause) {
    pc_ledger_complain(seat->ledger, "%s:%" PRIu64 ": %s: %s", seat->ledger->plan->inventory->backend,
                       pc_json_count(seat->device, "index"), what, cause);
}

static void doubt(const pc_seat *seat, const char *what, const char *cause) {
    pc_ledger_doubt(seat->ledger, "%s:%" PRIu64 ": %s: %s", seat->ledger->plan->inventory->backend,
                    pc_json_count(seat->device, "index"), what, cause);
}

static void retire(pc_seat *seat, const char *cause) {
    complain(seat, "the device cannot be used", cause);
    seat->retired = true;
}

/* The default grows with n on sim, so that a slow machine changes no verdict there. A driver that compiles,
 * and a wrapper, need longer too. */
double pc_time_limit(const pc_plan *plan, uint64_t n) {
    const bool simulated = strcmp(plan->inventory->backend, "sim") == 0;
    const double usual = DEFAULT_TIMEOUT_SECONDS + (simulated ? (double)n / SIM_ITEMS_A_SECOND : 0);
    return plan->timeout_seconds > 0         ? plan->timeout_seconds
           : plan->jit || plan->wrap != NULL ? SLOWDOWN * usual
                                             : usual;
}

static pc_ticket *next_ticket(pc_seat *seat) {
    pc_ticket *ticket = pc_inquiry_next(&seat->inquiry);
    ticket = ticket != NULL ? ticket : pc_queue_peek(seat->queue);
    const bool room = seat->held_count < seat->window && !seat->held[0].job.alone;
    return ticket != NULL && (seat->held_count == 0 || (room && !ticket->job.alone)) ? ticket : NULL;
}

bool pc_seat_feed(pc_seat *seat) {
    pc_error error;
    if (!seat->retired && seat->process.id == 0 && next_ticket(seat) != NULL) {
        seat->started = pc_seconds();
        seat->last_words.text[0] = '\0';
        seat->wrapper_spoke = false;
        if (!pc_process_start(&seat->process, seat->setup, &error)) {
            retire(seat, error.text);
        }
    }
    for (const pc_ticket *next = NULL; seat->window > 0 && (next = next_ticket(seat)) != NULL;) {
        pc_ticket *ticket = &seat->held[seat->held_count++];
        *ticket = *next;
        ticket->job.id = ++seat->last_id;
        ticket->job.time_limit = pc_time_limit(seat->ledger->plan, ticket->n);
        if (seat->inquiry.count == 0) {
            pc_queue_take(seat->queue);
        }
        /* If the worker has died, the next look at its socket shows it. */
        send(seat->process.socket, &ticket->job, offsetof(pc_job, name) + strlen(ticket->job.name.text) + 1,
             MSG_NOSIGNAL);
    }
    return seat->process.id != 0 && (seat->window == 0 || seat->held_count > 0);
}

static pc_ticket *find_ticket(pc_seat *seat, uint64_t job, uint32_t subject) {
    for (pc_ticket *ticket = seat->held; ticket < seat->held + seat->held_count; ticket++) {
        if (ticket->job.id == job && subject < PC_MOST_SUBJECTS &&
            pc_has_subject(&ticket->job.subjects, subject)) {
            return ticket;
        }
    }
    return NULL;
}

static void strike_subject(pc_seat *seat, pc_ticket *ticket, uint32_t subject) {
    pc_put_subject(&ticket->job.subjects, subject, false);
    if (!pc_has_any_subject(&ticket->job.subjects)) {
        *ticket = seat->held[--seat->held_count];
    }
}

static void conclude(pc_seat *seat, pc_ticket *ticket, uint32_t subject, pc_verdict *verdict) {
    pc_queue_settle(seat->queue, ticket, subject, verdict);
    if (seat->inquiry.count > 0) {
        pc_inquiry_hear(&seat->inquiry, verdict, seat->ledger, seat->device);
    } else if (!seat->ledger->halted) {
        pc_ledger_record(seat->ledger, seat->device, subject, ticket->job.name.text, verdict);
    } else if (pc_is_failure(verdict->status)) {
        pc_ledger_suspect(seat->ledger, seat->device, subject, ticket->job.name.text, verdict->detail.text);
    }
    strike_subject(seat, ticket, subject);
}

static void take_reply(pc_seat *seat, pc_reply *reply) {
    pc_ticket *ticket = find_ticket(seat, reply->job, reply->subject);
    if (reply->kind == PC_READY) {
        /* Enough that no station waits for the supervisor. */
        seat->window = 2 * reply->subject;
        pc_queue_begin(seat->queue, pc_seconds() - seat->started, seat->leads_team);
    } else if (reply->kind == PC_LAST_WORDS) {
        seat->last_words = reply->verdict.detail;
    } else if (reply->kind == PC_DISPROVED) {
        doubt(seat, "the device cannot be trusted", reply->verdict.detail.text);
    } else if (ticket != NULL && reply->kind == PC_SUSPICION) {
        pc_queue_suspect(seat->queue, ticket, reply->subject, &reply->verdict);
        pc_ledger_suspect(seat->ledger, seat->device, reply->subject, ticket->job.name.text,
                          reply->verdict.detail.text);
    } else if (ticket != NULL) {
        seat->wrapper_spoke |= seat->ledger->plan->wrap != NULL && strcmp(reply->verdict.check, "error") == 0;
        if (reply->stand_in.text[0] != '\0') {
            pc_queue_add_stand_in(seat->queue, ticket, reply->subject, &reply->stand_in);
        }
        conclude(seat, ticket, reply->subject, &reply->verdict);
    }
}

/* False once the worker's end of the socket is closed. */
static bool take_replies(pc_seat *seat) {
    pc_reply reply;
    ssize_t bytes = 0;
    /* A worker that dies with jobs unread resets the connection, once, ahead of its last replies. */
    while ((bytes = recv(seat->process.socket, &reply, sizeof reply, MSG_DONTWAIT)) > 0 ||
           (bytes < 0 && errno == ECONNRESET)) {
        if (bytes > 0) {
            take_reply(seat, &reply);
        }
    }
    return bytes < 0 && (errno == EAGAIN || errno == EINTR);
}

/* The job in which a station has been for at least this share of its time limit, or NULL. */
static pc_ticket *busy_for(pc_seat *seat, const pc_post *post, double share, double now) {
    const double since = post->since;
    pc_ticket *ticket = since != 0 ? find_ticket(seat, post->job, post->subject) : NULL;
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
        pc_ticket *ticket = busy_for(seat, post, death->status == PC_TIMEOUT ? 0.5 : 0, now);
        if (ticket != NULL && post->alone) {
            pc_verdict verdict = *death;
            verdict.repeats = ticket->job.repeats;
            if (post->outside_contract) {
                verdict.status = PC_NOTE;
                pc_prefix_error(&verdict.detail, "outside its contract");
            }
            conclude(seat, ticket, post->subject, &verdict);
        } else if (ticket != NULL) {
            seat->inquiry.death = *death;
            pc_inquiry_add(&seat->inquiry, ticket, post->subject);
            strike_subject(seat, ticket, post->subject);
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

/* `limit` is the time limit that passed, or 0 if the worker ended by itself. */
static void bury(pc_seat *seat, double limit) {
    pc_verdict death = {.status = limit > 0 ? PC_TIMEOUT : PC_CRASH, .check = "error"};
    const double now = pc_seconds();
    if (pc_process_end(&seat->process, limit > 0 ? 0 : PC_EXIT_SECONDS, &death.detail) == PC_UNKILLABLE) {
        retire(seat, death.detail.text);
    }
    take_replies(seat);
    if (limit > 0) {
        pc_set_error(&death.detail, "it did not finish within %g s", limit);
    } else if (seat->last_words.text[0] != '\0') {
        death.detail = seat->last_words;
    }
    add_output(seat, &death.detail);
    add_awaited(seat, limit > 0, &death.detail);
    const bool hearing = seat->inquiry.count > 0;
    if (seat->window == 0) {
        retire(seat, death.detail.text);
    } else if (!assign_blame(seat, &death, now) && limit == 0) {
        doubt(seat, "a worker ended while no subject was running", death.detail.text);
        seat->retired |= ++seat->idle_deaths == MOST_IDLE_DEATHS;
    }
    if (!hearing && seat->inquiry.count > 0) {
        pc_inquiry_begin(&seat->inquiry, seat->ledger, seat->device);
    }
    if (seat->leads_team && !seat->retired) {
        complain(seat, "the ranks cannot go on", death.detail.text);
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

void pc_seat_attend(pc_seat *seat) {
    if (seat->process.id == 0) {
        return;
    }
    if (!take_replies(seat)) {
        bury(seat, 0);
        return;
    }
    const double now = pc_seconds();
    /* The driver may have to compile the device's checks first. */
    const double start_limit = PC_START_SECONDS * (seat->ledger->plan->jit ? SLOWDOWN : 1);
    double passed = seat->window == 0 && now - seat->started > start_limit ? start_limit : 0;
    for (uint32_t i = 0; i < PC_MOST_STATIONS; i++) {
        const pc_ticket *late = busy_for(seat, &seat->process.board->posts[i], 1, now);
        passed = late != NULL ? late->job.time_limit : passed;
    }
    if (passed > 0) {
        bury(seat, passed);
    }
}

void pc_seat_close(pc_seat *seat) {
    if (seat->process.id != 0) {
        pc_error how;
        const bool idle = pc_seat_is_idle(seat);
        if (!idle && seat->process.board->awaited[0] != '\0') {
            pc_set_error(&how, "%s", seat->held_count > 0 ? seat->held[0].job.name.text : "the start");
            add_awaited(seat, true, &how);
            complain(seat, "the ranks were stopped", how.text);
        }
        const pc_ending ending = pc_process_end(&seat->process, idle ? PC_EXIT_SECONDS : 0, &how);
        /* A wrapper repeats at its end what results have already said; a finding that none has must not be
         * lost. */
        const bool unwell = add_output(seat, &how) || ending != PC_ENDED_WELL;
        const bool called_off = seat->ledger->plan->searching && *seat->ledger->plan->interrupted;
        if (unwell && idle && !seat->wrapper_spoke && !called_off) {
            doubt(seat, "at the end of the run", how.text);
        }
        pc_process_close(&seat->process);
    }
    json_decref(seat->setup);
}
