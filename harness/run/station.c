#include "run/station.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/device_method.h"
#include "run/loaded.h"
#include "run/team.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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

void pc_station_close(pc_station *station) {
    if (station->worker == NULL) {
        return;
    }
    const pc_backend *backend = station->worker->backend;
    pc_arena_release(&station->arena, backend);
    for (size_t i = 0; i < station->extra_count; i++) {
        pc_arena_release(&station->extras[i], backend);
    }
    free(station->extras);
    if (station->desk != NULL) {
        backend->release(station->desk->device_tally);
        backend->release_host(station->desk->pinned);
        free(station->desk->fenced);
        free(station->desk);
    }
}

static void send_reply(pc_reply *reply) {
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

void pc_send_reply(pc_reply *reply) {
    pc_look_for_libraries(false);
    send_reply(reply);
}

void pc_send_library(const char *path, uint64_t digest, void *context) {
    (void)context;
    pc_reply reply = {.kind = PC_LIBRARY, .verdict.digest = digest};
    pc_set_error(&reply.verdict.detail, "%s", path);
    send_reply(&reply);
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

void pc_start_thread(pthread_t *thread, void *(*work)(void *context), void *context) {
    if (pthread_create(thread, NULL, work, context) != 0) {
        pc_run_short("threads (see ulimit -u), or of memory for their stacks");
    }
}

void pc_require(const char *problem) {
    /* The words of the CUDA and HIP runtimes, which need memory to load a kernel or to make a stream. */
    if (problem != NULL && strcmp(problem, "out of memory") == 0) {
        pc_run_short("device memory");
    }
    if (problem != NULL) {
        pc_abandon("the device faulted: %s", problem);
    }
}
