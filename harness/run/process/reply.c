#include "run/process/reply.h"

#include "base/text.h"
#include "run/process/loaded.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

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

void pc_send_exit_cause(const char *cause) {
    pc_reply reply = {.kind = PC_FATAL_ERROR};
    pc_set_error(&reply.verdict.detail, "%s", cause);
    pc_send_reply(&reply);
}
