/* The letters of a run. A rank sends its results, and several times a second a word on how it is. Rank 0
 * answers each word, so that either can tell when the other is lost. */
#include "run/fleet.h"

#include "base/clock.h"
#include "result/line.h"
#include "run/courier.h"
#include "run/libraries.h"
#include "run/seat.h"
#include "run/wrapper.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    MOST_LETTERS_AT_ONCE = 4096
};

#define WORD_SECONDS 0.1

/* A launcher that has lost a rank gives the others a second before it interrupts them. */
#define SILENT_SECONDS 0.7

static void post(const pc_fleet *fleet, uint32_t to, json_t *letter, int flags) {
    pc_post_letter(fleet->courier.socket, to, letter, flags);
    json_decref(letter);
}

static void lose(pc_fleet *fleet, pc_ledger *ledger, uint32_t rank, const char *how) {
    const char *host = fleet->members[rank].host;
    pc_ledger_complain(ledger, "rank %" PRIu32 "%s%s %s", rank, host[0] != '\0' ? " on " : "", host, how);
    fleet->broken = true;
}

/* Whether the letter is a result. */
static bool adopt_result(pc_ledger *ledger, const json_t *letter) {
    char *line = json_dumps(letter, JSON_COMPACT);
    pc_result result;
    const bool is_result = line != NULL && pc_parse_result(line, PC_MOST_LINE_BYTES, &result, NULL);
    if (is_result) {
        pc_ledger_adopt(ledger, ledger->plan->devices, &result);
    }
    free(line);
    return is_result;
}

static void hear_member(pc_fleet *fleet, pc_ledger *ledger, uint32_t from, json_t *letter) {
    if (adopt_result(ledger, letter)) {
        return;
    }
    const json_t *problems = json_object_get(letter, "problems");
    ledger->doubtful |= json_is_true(json_object_get(letter, "doubtful"));
    for (size_t i = 0; i < json_array_size(problems); i++) {
        pc_ledger_complain(ledger, "rank %" PRIu32 ": %s", from,
                           json_string_value(json_array_get(problems, i)));
    }
    const json_t *libraries = json_object_get(letter, "libraries");
    const char *differing =
        libraries != NULL ? pc_join_libraries(json_object_get(ledger->plan->identity, "libraries"), libraries)
                          : NULL;
    if (differing != NULL) {
        pc_ledger_doubt(ledger, "rank %" PRIu32 " has other libraries (%s differs)", from, differing);
        ledger->halted = true;
    }
    fleet->members[from].share = json_number_value(json_object_get(letter, "share"));
    fleet->members[from].done = json_is_true(json_object_get(letter, "done"));
    post(fleet, from, json_pack("{s:b}", "halt", ledger->halted), MSG_DONTWAIT);
}

static void hear_leader(pc_fleet *fleet, pc_ledger *ledger, const json_t *letter) {
    ledger->halted |= json_is_true(json_object_get(letter, "halt"));
    fleet->dismissed |= json_object_get(letter, "team") != NULL;
    fleet->teams_up |= json_is_true(json_object_get(letter, "team"));
}

/* Whether it has read all that there are. */
static bool read_letters(pc_fleet *fleet, pc_ledger *ledger) {
    for (uint32_t count = 0; count < MOST_LETTERS_AT_ONCE; count++) {
        uint32_t from = 0;
        bool closed = false;
        json_t *letter = pc_take_letter(fleet->courier.socket, &from, &closed);
        if (letter == NULL) {
            if (closed) {
                lose(fleet, ledger, fleet->launch.rank, "lost its connection to the others");
            }
            return true;
        }
        fleet->members[from].heard = pc_seconds();
        if (fleet->launch.rank == 0) {
            hear_member(fleet, ledger, from, letter);
        } else {
            hear_leader(fleet, ledger, letter);
        }
        json_decref(letter);
    }
    return false;
}

static void send_word(pc_fleet *fleet, const pc_ledger *ledger, bool done) {
    json_t *problems = json_array();
    while (fleet->problems_sent < json_array_size(ledger->problems)) {
        json_array_append(problems, json_array_get(ledger->problems, fleet->problems_sent++));
    }
    json_t *libraries = json_object_get(ledger->plan->identity, "libraries");
    const bool has_new = json_array_size(libraries) > fleet->libraries_sent;
    fleet->libraries_sent = json_array_size(libraries);
    post(fleet, 0,
         json_pack("{s:o, s:b, s:f, s:b, s:O*}", "problems", problems, "doubtful", ledger->doubtful, "share",
                   ledger->progress.share, "done", done, "libraries", has_new ? libraries : NULL),
         0);
}

bool pc_fleet_attend(pc_fleet *fleet, pc_ledger *ledger, bool done) {
    const bool leads = fleet->launch.rank == 0;
    const bool interrupted = *ledger->plan->interrupted;
    /* After a pause of this rank's own, nobody else is to blame for the silence. */
    const bool paused = pc_seconds() - fleet->last_word > fleet->patience / 2;
    const bool caught_up = !fleet->broken && read_letters(fleet, ledger);
    bool all_done = done;
    for (uint32_t rank = leads; rank < (leads ? fleet->launch.count : 1); rank++) {
        struct pc_member *member = &fleet->members[rank];
        member->heard = paused ? pc_seconds() : member->heard;
        if (caught_up &&
            pc_seconds() - member->heard > (interrupted && leads ? SILENT_SECONDS : fleet->patience)) {
            lose(fleet, ledger, rank, "stopped answering; the rest of the suite was not run");
        }
        all_done &= member->done;
    }
    if (leads || pc_seconds() - fleet->last_word >= WORD_SECONDS) {
        fleet->last_word = pc_seconds();
        if (!leads && !fleet->broken && !fleet->dismissed) {
            send_word(fleet, ledger, done);
        }
    }
    if (interrupted) {
        pc_ledger_complain(ledger, "the run was interrupted");
        fleet->broken = true;
    }
    ledger->halted |= fleet->broken;
    return !fleet->broken && (leads ? !all_done : !fleet->dismissed);
}

bool pc_fleet_dismiss(pc_fleet *fleet, pc_ledger *ledger, const json_t *setup) {
    if (fleet->broken) {
        return false;
    }
    if (fleet->launch.rank == 0) {
        fleet->dismissed = true;
        fleet->teams_up = setup != NULL;
        for (uint32_t rank = 1; rank < fleet->launch.count; rank++) {
            post(fleet, rank, json_pack("{s:b}", "team", fleet->teams_up), 0);
        }
    }
    post(fleet, PC_COURIER, fleet->teams_up ? json_deep_copy(setup) : json_object(), 0);
    const double deadline = pc_seconds() + fleet->patience;
    bool answered = false;
    for (bool closed = false; !answered && !closed && pc_seconds() < deadline;) {
        uint32_t from = 0;
        poll(&(struct pollfd){.fd = fleet->courier.socket, .events = POLLIN}, 1, 50);
        json_t *letter = pc_take_letter(fleet->courier.socket, &from, &closed);
        answered = letter != NULL && from == PC_COURIER;
        json_decref(letter);
    }
    if (!answered) {
        lose(fleet, ledger, fleet->launch.rank, "lost its connection to the others");
    }
    return answered && fleet->teams_up;
}

void pc_fleet_follow(pc_fleet *fleet, pc_ledger *ledger) {
    pc_board *board = fleet->courier.board;
    pc_error cause = {""};
    const double started = pc_seconds();
    double resumed = started;
    bool waiting = true;
    const bool was_doubtful = ledger->doubtful;
    for (double looked = started; waiting && !*ledger->plan->interrupted; looked = pc_seconds()) {
        pc_reply reply;
        if (poll(&(struct pollfd){.fd = fleet->courier.socket, .events = POLLIN}, 1, 50) > 0) {
            waiting = recv(fleet->courier.socket, &reply, sizeof reply, 0) > 0;
            cause = waiting && reply.kind == PC_LAST_WORDS ? reply.verdict.detail : cause;
            if (waiting && reply.kind == PC_LIBRARY) {
                pc_take_library(ledger, &reply);
            }
        }
        resumed = pc_seconds() - looked > 1 ? pc_seconds() : resumed;
        const double silence = pc_seconds() - (board->heard > resumed ? board->heard : resumed);
        if (silence > (board->patience > 0 ? board->patience : 2 * PC_START_SECONDS)) {
            pc_set_error(&cause, "its worker has heard nothing from rank 0 for %.0f s", silence);
            break;
        }
    }
    pc_error how;
    pc_set_error(*ledger->plan->interrupted ? &cause : NULL, "the run was interrupted");
    const pc_ending ending = pc_process_end(&fleet->courier, waiting ? 0 : PC_EXIT_SECONDS, &how);
    /* As at a seat, a wrapper repeats at its end what results have already said. */
    const bool said = pc_wrapper_has_spoken(&fleet->courier);
    pc_tool_report report;
    pc_read_tool_report(&fleet->courier, ending, &how, &report);
    if (cause.text[0] != '\0') {
        pc_ledger_complain(ledger, "%s%s%s", cause.text, report.lines > 0 ? "\n" : "",
                           report.lines > 0 ? report.text.text : "");
    } else if (report.faulted && !said) {
        pc_ledger_complain(ledger, "%s", report.text.text);
    }
    if (cause.text[0] != '\0' || (report.faulted && !said) || ledger->doubtful > was_doubtful) {
        fleet->broken = true;
    }
    pc_process_close(&fleet->courier);
}

double pc_fleet_share(const pc_fleet *fleet) {
    double least = 1;
    for (uint32_t rank = 1; fleet->launch.rank == 0 && rank < fleet->launch.count; rank++) {
        least = fleet->members[rank].share < least ? fleet->members[rank].share : least;
    }
    return least;
}
