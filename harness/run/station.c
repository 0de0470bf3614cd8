#include "run/station.h"

#include "base/clock.h"
#include "base/text.h"
#include "run/team.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LARGEST_KEPT = 1 << 24
};

void pc_station_enter(const pc_station *station, bool alone) {
    pc_worker *worker = station->worker;
    (alone ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&worker->device_lock);
    station->post->alone = alone || worker->station_count == 1;
    station->post->since = pc_seconds();
}

void pc_station_leave(const pc_station *station) {
    station->post->since = 0;
    pthread_rwlock_unlock(&station->worker->device_lock);
}

void pc_station_trim(pc_station *station) {
    for (size_t i = 0; i <= station->extra_count; i++) {
        pc_arena *arena = i < station->extra_count ? &station->extras[i] : &station->arena;
        if (arena->capacity > LARGEST_KEPT) {
            pc_arena_release(arena, station->worker->backend);
        }
    }
}

void pc_send_reply(pc_reply *reply) {
    char *detail = reply->verdict.detail.text;
    if (detail[0] != '\0') {
        pc_make_printable(detail);
    }
    /* Most replies end with a short detail. */
    const size_t bytes = reply->verdict.others.count > 0
                             ? sizeof *reply
                             : offsetof(pc_reply, verdict.detail) + strlen(detail) + 1;
    if (send(PC_SOCKET_FD, reply, bytes, MSG_NOSIGNAL) < 0) {
        _exit(PC_EXIT_BROKEN);
    }
}

void pc_abandon(const char *format, ...) {
    pc_reply reply = {.kind = PC_LAST_WORDS};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reply.verdict.detail.text, sizeof reply.verdict.detail.text, format, arguments);
    va_end(arguments);
    pc_send_reply(&reply);
    pc_team_desert(reply.verdict.detail.text);
    _exit(PC_EXIT_BROKEN);
}

void pc_require(const char *problem) {
    if (problem != NULL) {
        pc_abandon("the device faulted: %s", problem);
    }
}
