#include "run/seat.h"

#include "base/clock.h"
#include "base/json.h"
#include "run/seat_parts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/socket.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 30,
    SIM_ITEMS_A_SECOND = 200,
    SLOWDOWN = 20,
    LINGER_SECONDS = 5 /* for a process that a wrapper leaves behind, which may have more to print */
};

void pc_seat_complain(const pc_seat *seat, const char *what, const char *cause) {
    pc_ledger_complain(seat->ledger, "%s:%" PRIu64 ": %s: %s", seat->ledger->plan->inventory->backend,
                       pc_json_count(seat->device, "index"), what, cause);
}

void pc_seat_doubt(const pc_seat *seat, const char *what, const char *cause) {
    pc_ledger_doubt(seat->ledger, "%s:%" PRIu64 ": %s: %s", seat->ledger->plan->inventory->backend,
                    pc_json_count(seat->device, "index"), what, cause);
}

void pc_seat_retire(pc_seat *seat, const char *cause) {
    pc_seat_complain(seat, "the device cannot be used", cause);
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

static void start_worker(pc_seat *seat) {
    pc_error error;
    seat->started = pc_seconds();
    seat->last_words.text[0] = '\0';
    if (!pc_process_start(&seat->process, seat->setup, &error)) {
        pc_seat_retire(seat, error.text);
    }
}

static void hand_over(pc_seat *seat, const pc_ticket *next) {
    pc_ticket *ticket = &seat->held[seat->held_count++];
    *ticket = *next;
    ticket->job.id = ++seat->last_id;
    ticket->job.time_limit = pc_time_limit(seat->ledger->plan, ticket->n);
    /* If the worker has died, the next look at its socket shows it. */
    send(seat->process.socket, &ticket->job, offsetof(pc_job, name) + strlen(ticket->job.name.text) + 1,
         MSG_NOSIGNAL);
}

static bool feed_batch(pc_seat *seat) {
    if (!seat->retired && seat->process.id == 0 && pc_batch_begin(seat->batcher)) {
        start_worker(seat);
    }
    if (pc_seat_is_idle(seat) && seat->dismissed == 0) {
        pc_ticket next;
        if (pc_batch_next(seat->batcher, &next)) {
            hand_over(seat, &next);
        } else {
            seat->dismissed = pc_seconds();
            pc_process_dismiss(&seat->process);
        }
    }
    return seat->process.id != 0;
}

bool pc_seat_feed(pc_seat *seat) {
    if (seat->batcher != NULL) {
        return feed_batch(seat);
    }
    if (!seat->retired && seat->process.id == 0 && next_ticket(seat) != NULL) {
        start_worker(seat);
    }
    for (const pc_ticket *next = NULL; seat->window > 0 && (next = next_ticket(seat)) != NULL;) {
        hand_over(seat, next);
        if (seat->inquiry.count == 0) {
            pc_queue_take(seat->queue);
        }
    }
    return seat->process.id != 0 && (seat->window == 0 || seat->held_count > 0);
}

void pc_seat_attend(pc_seat *seat) {
    if (seat->process.id == 0) {
        return;
    }
    const bool connected = pc_seat_take_replies(seat);
    if (seat->dismissed != 0) {
        const double limit = pc_process_dismiss(&seat->process) ? LINGER_SECONDS : PC_START_SECONDS;
        if (!connected || pc_seconds() - fmax(seat->dismissed, seat->resumed) > limit) {
            pc_seat_end_batch(seat);
        }
        return;
    }
    if (!connected) {
        pc_seat_bury(seat, 0);
        return;
    }
    const double now = pc_seconds();
    /* The driver may have to compile the device's checks first. */
    const double start_limit = PC_START_SECONDS * (seat->ledger->plan->jit ? SLOWDOWN : 1);
    double passed = seat->window == 0 && now - seat->started > start_limit ? start_limit : 0;
    for (uint32_t i = 0; i < PC_MOST_STATIONS; i++) {
        const pc_ticket *late = pc_seat_busy_for(seat, &seat->process.board->posts[i], 1, now);
        passed = late != NULL ? late->job.time_limit : passed;
    }
    if (passed > 0) {
        pc_seat_bury(seat, passed);
    }
}
