/* The messages during a run. A rank sends its results, and several times a second a heartbeat with its
 * progress and problems. Rank 0 answers each heartbeat, so that either side can tell when the other is lost.
 */
#include "run/distributed/coordinator.h"

#include "base/clock.h"
#include "result/line.h"
#include "run/loader/libraries.h"
#include "run/process/wrapper.h"
#include "run/record/tally.h"
#include "run/worker/relay.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    MOST_MESSAGES_AT_ONCE = 4096
};

#define HEARTBEAT_SECONDS 0.1

/* A launcher that has lost a rank gives the others a second before it interrupts them. */
#define SILENT_SECONDS 0.7

static void send_to(const pc_coordinator *coordinator, uint32_t to, json_t *message, int flags) {
    pc_send_message(coordinator->relay.socket, to, message, flags);
    json_decref(message);
}

static void lose(pc_coordinator *coordinator, pc_recorder *recorder, uint32_t rank, const char *how) {
    const char *host = coordinator->members[rank].host;
    pc_recorder_complain(recorder, "rank %" PRIu32 "%s%s %s", rank, host[0] != '\0' ? " on " : "", host, how);
    coordinator->broken = true;
}

/* Whether the message is a result. */
static bool adopt_result(pc_recorder *recorder, const json_t *message) {
    char *line = json_dumps(message, JSON_COMPACT);
    pc_result result;
    const bool is_result = line != NULL && pc_parse_result(line, PC_MOST_LINE_BYTES, &result, NULL);
    if (is_result) {
        result.seconds = json_number_value(json_object_get(message, "seconds"));
        pc_recorder_adopt(recorder, &recorder->plan->devices, &result);
    }
    free(line);
    return is_result;
}

static void hear_member(pc_coordinator *coordinator, pc_recorder *recorder, uint32_t from, json_t *message) {
    if (adopt_result(recorder, message)) {
        return;
    }
    const json_t *problems = json_object_get(message, "problems");
    recorder->doubtful |= json_is_true(json_object_get(message, "doubtful"));
    for (size_t i = 0; i < json_array_size(problems); i++) {
        pc_recorder_complain(recorder, "rank %" PRIu32 ": %s", from,
                             json_string_value(json_array_get(problems, i)));
    }
    const json_t *libraries = json_object_get(message, "libraries");
    const char *differing =
        libraries != NULL
            ? pc_join_libraries(json_object_get(recorder->plan->output.identity, "libraries"), libraries)
            : NULL;
    if (differing != NULL) {
        pc_recorder_doubt(recorder, "rank %" PRIu32 " has other libraries (%s differs)", from, differing);
        recorder->halted = true;
    }
    coordinator->members[from].share = json_number_value(json_object_get(message, "share"));
    coordinator->members[from].done = json_is_true(json_object_get(message, "done"));
    send_to(coordinator, from, json_pack("{s:b}", "halt", recorder->halted), MSG_DONTWAIT);
}

static void hear_leader(pc_coordinator *coordinator, pc_recorder *recorder, const json_t *message) {
    recorder->halted |= json_is_true(json_object_get(message, "halt"));
    coordinator->dismissed |= json_object_get(message, "collective") != NULL;
    coordinator->collectives_up |= json_is_true(json_object_get(message, "collective"));
}

/* Whether it has read all that there are. */
static bool read_messages(pc_coordinator *coordinator, pc_recorder *recorder) {
    for (uint32_t count = 0; count < MOST_MESSAGES_AT_ONCE; count++) {
        uint32_t from = 0;
        bool closed = false;
        json_t *message = pc_receive_message(coordinator->relay.socket, &from, &closed);
        if (message == NULL) {
            if (closed) {
                lose(coordinator, recorder, coordinator->launch.rank, "lost its connection to the others");
            }
            return true;
        }
        coordinator->members[from].heard = pc_seconds();
        if (coordinator->launch.rank == 0) {
            hear_member(coordinator, recorder, from, message);
        } else {
            hear_leader(coordinator, recorder, message);
        }
        json_decref(message);
    }
    return false;
}

static void send_heartbeat(pc_coordinator *coordinator, const pc_recorder *recorder, bool done) {
    json_t *problems = json_array();
    while (coordinator->problems_sent < json_array_size(recorder->problems)) {
        json_array_append(problems, json_array_get(recorder->problems, coordinator->problems_sent++));
    }
    json_t *libraries = json_object_get(recorder->plan->output.identity, "libraries");
    const bool has_new = json_array_size(libraries) > coordinator->libraries_sent;
    coordinator->libraries_sent = json_array_size(libraries);
    send_to(coordinator, 0,
            json_pack("{s:o, s:b, s:f, s:b, s:O*}", "problems", problems, "doubtful", recorder->doubtful,
                      "share", recorder->progress.share, "done", done, "libraries",
                      has_new ? libraries : NULL),
            0);
}

bool pc_coordinator_attend(pc_coordinator *coordinator, pc_recorder *recorder, bool done) {
    const bool leads = coordinator->launch.rank == 0;
    const bool interrupted = *recorder->plan->interrupted;
    /* After a pause of this rank's own, nobody else is to blame for the silence. */
    const bool paused = pc_seconds() - coordinator->last_heartbeat > coordinator->patience / 2;
    const bool caught_up = !coordinator->broken && read_messages(coordinator, recorder);
    bool all_done = done;
    for (uint32_t rank = leads; rank < (leads ? coordinator->launch.count : 1); rank++) {
        struct pc_member *member = &coordinator->members[rank];
        if (paused) {
            member->heard = pc_seconds();
        }
        if (caught_up &&
            pc_seconds() - member->heard > (interrupted && leads ? SILENT_SECONDS : coordinator->patience)) {
            lose(coordinator, recorder, rank, "stopped answering; the rest of the suite was not run");
        }
        all_done &= member->done;
    }
    if (leads || pc_seconds() - coordinator->last_heartbeat >= HEARTBEAT_SECONDS) {
        coordinator->last_heartbeat = pc_seconds();
        if (!leads && !coordinator->broken && !coordinator->dismissed) {
            send_heartbeat(coordinator, recorder, done);
        }
    }
    if (interrupted) {
        pc_recorder_complain(recorder, PC_INTERRUPTED);
        coordinator->broken = true;
    }
    recorder->halted |= coordinator->broken;
    return !coordinator->broken && (leads ? !all_done : !coordinator->dismissed);
}

bool pc_coordinator_dismiss(pc_coordinator *coordinator, pc_recorder *recorder, const pc_setup *setup) {
    if (coordinator->broken) {
        return false;
    }
    if (coordinator->launch.rank == 0) {
        coordinator->dismissed = true;
        coordinator->collectives_up = setup != NULL;
        for (uint32_t rank = 1; rank < coordinator->launch.count; rank++) {
            send_to(coordinator, rank, json_pack("{s:b}", "collective", coordinator->collectives_up), 0);
        }
    }
    send_to(coordinator, PC_RELAY,
            pc_setup_to_json(coordinator->collectives_up ? setup : &(pc_setup){.role = PC_ROLE_NONE}), 0);
    const double deadline = pc_seconds() + coordinator->patience;
    bool answered = false;
    for (bool closed = false; !answered && !closed && pc_seconds() < deadline;) {
        uint32_t from = 0;
        poll(&(struct pollfd){.fd = coordinator->relay.socket, .events = POLLIN}, 1, 50);
        json_t *message = pc_receive_message(coordinator->relay.socket, &from, &closed);
        answered = message != NULL && from == PC_RELAY;
        json_decref(message);
    }
    if (!answered) {
        lose(coordinator, recorder, coordinator->launch.rank, "lost its connection to the others");
    }
    return answered && coordinator->collectives_up;
}

void pc_coordinator_follow(pc_coordinator *coordinator, pc_recorder *recorder) {
    pc_worker_status *status = coordinator->relay.status;
    pc_error cause = {""};
    const double started = pc_seconds();
    double resumed = started;
    bool waiting = true;
    const bool was_doubtful = recorder->doubtful;
    for (double looked = started; waiting && !*recorder->plan->interrupted; looked = pc_seconds()) {
        pc_reply reply;
        if (poll(&(struct pollfd){.fd = coordinator->relay.socket, .events = POLLIN}, 1, 50) > 0) {
            waiting = recv(coordinator->relay.socket, &reply, sizeof reply, 0) > 0;
            if (waiting && reply.kind == PC_FATAL_ERROR) {
                cause = reply.verdict.detail;
            }
            if (waiting && reply.kind == PC_LIBRARY) {
                pc_recorder_take_library(recorder, &reply);
            }
        }
        resumed = pc_seconds() - looked > 1 ? pc_seconds() : resumed;
        const double silence = pc_seconds() - (status->heard > resumed ? status->heard : resumed);
        if (silence > (status->patience > 0 ? status->patience : 2 * PC_START_SECONDS)) {
            pc_set_error(&cause, "its worker has heard nothing from rank 0 for %.0f s", silence);
            break;
        }
    }
    pc_error how;
    if (*recorder->plan->interrupted) {
        pc_set_error(&cause, PC_INTERRUPTED);
    }
    const pc_ending ending = pc_process_end(&coordinator->relay, waiting ? 0 : PC_EXIT_SECONDS, &how);
    /* A wrapper repeats at its end what results have already said. */
    const bool said = pc_wrapper_has_printed(&coordinator->relay);
    pc_tool_report report;
    pc_read_tool_report(&coordinator->relay, ending, &how, &report);
    if (cause.text[0] != '\0') {
        pc_recorder_complain(recorder, "%s%s%s", cause.text, report.lines > 0 ? "\n" : "",
                             report.lines > 0 ? report.text.text : "");
    } else if (report.faulted && !said) {
        pc_recorder_complain(recorder, "%s", report.text.text);
    }
    if (cause.text[0] != '\0' || (report.faulted && !said) || recorder->doubtful > was_doubtful) {
        coordinator->broken = true;
    }
    pc_process_close(&coordinator->relay);
}

double pc_coordinator_share(const pc_coordinator *coordinator) {
    double least = 1;
    for (uint32_t rank = 1; coordinator->launch.rank == 0 && rank < coordinator->launch.count; rank++) {
        least = coordinator->members[rank].share < least ? coordinator->members[rank].share : least;
    }
    return least;
}
