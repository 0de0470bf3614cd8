#include "run/worker/relay.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/process/collective.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    IDLE_MILLISECONDS = 2
};

typedef struct packet {
    uint32_t rank;
    char text[];
} packet;

bool pc_send_message(int socket, uint32_t to, const json_t *message, int flags) {
    char *text = json_dumps(message, JSON_COMPACT);
    struct iovec parts[] = {{&to, sizeof to}, {text, strlen(text)}};
    ssize_t sent = 0;
    do {
        sent = sendmsg(socket, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL | flags);
    } while (sent < 0 && errno == EINTR);
    free(text);
    return sent > 0;
}

static packet *take_packet(int socket, size_t *length, bool *closed) {
    const ssize_t bytes = recv(socket, NULL, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT);
    *closed = bytes == 0 || (bytes < 0 && errno != EAGAIN && errno != EINTR);
    if (bytes < (ssize_t)sizeof(packet)) {
        return NULL;
    }
    packet *taken = pc_allocate((size_t)bytes, 1);
    *length = (size_t)recv(socket, taken, (size_t)bytes, 0) - sizeof *taken;
    return taken;
}

json_t *pc_receive_message(int socket, uint32_t *from, bool *closed) {
    size_t length = 0;
    packet *taken = take_packet(socket, &length, closed);
    json_t *message = taken != NULL ? json_loadb(taken->text, length, 0, NULL) : NULL;
    *from = taken != NULL ? taken->rank : PC_RELAY;
    free(taken);
    return message;
}

static void tell_supervisor(json_t *message) {
    pc_send_message(PC_SOCKET_FD, PC_RELAY, message, 0);
    json_decref(message);
}

const pc_network *pc_load_network(const char *path) {
    /* MPI's own plug-ins look for its symbols. */
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    const pc_network *(*describe)(void) =
        module != NULL ? (const pc_network *(*)(void))dlsym(module, "primcheck_network") : NULL;
    if (describe == NULL || strcmp(describe()->version, PC_VERSION) != 0) {
        tell_supervisor(json_pack(
            "{s:o}", "error",
            pc_json_printable(describe == NULL ? dlerror() : "its module is from another release")));
        return NULL;
    }
    return describe();
}

static bool deliver(const pc_network *network) {
    uint32_t from = PC_ANY_RANK;
    size_t length = 0;
    /* It must not block on a supervisor that is itself waiting to hand over a message. */
    if (!network->peek(PC_BETWEEN_SUPERVISORS, &from, &length) ||
        poll(&(struct pollfd){.fd = PC_SOCKET_FD, .events = POLLOUT}, 1, 0) <= 0) {
        return false;
    }
    packet *arrived = pc_allocate(sizeof *arrived + length, 1);
    arrived->rank = from;
    network->receive(PC_BETWEEN_SUPERVISORS, from, arrived->text, length);
    send(PC_SOCKET_FD, arrived, sizeof *arrived + length, MSG_NOSIGNAL);
    free(arrived);
    return true;
}

json_t *pc_relay_messages(const pc_network *network, pc_worker_status *status) {
    pc_collective_join(network, status);
    tell_supervisor(json_pack("{s:I, s:I}", "rank", (json_int_t)pc_collective()->rank, "count",
                              (json_int_t)pc_collective()->count));
    json_t *own = NULL;
    for (bool closed = false; own == NULL && !closed;) {
        size_t length = 0;
        packet *outgoing = take_packet(PC_SOCKET_FD, &length, &closed);
        if (outgoing != NULL && outgoing->rank == PC_RELAY) {
            own = json_loadb(outgoing->text, length, 0, NULL);
        } else if (outgoing != NULL) {
            network->send(PC_BETWEEN_SUPERVISORS, outgoing->rank, outgoing->text, length);
        }
        if (!deliver(network) && outgoing == NULL) {
            poll(&(struct pollfd){.fd = PC_SOCKET_FD, .events = POLLIN}, 1, IDLE_MILLISECONDS);
        }
        free(outgoing);
    }
    tell_supervisor(json_object());
    return own;
}
