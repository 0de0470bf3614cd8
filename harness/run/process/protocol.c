#include "run/process/protocol.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

bool pc_send_json(int socket, const json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    const bool sent = text != NULL && send(socket, text, strlen(text), MSG_NOSIGNAL) > 0;
    free(text);
    return sent;
}

json_t *pc_receive_json(int socket) {
    const ssize_t bytes = recv(socket, NULL, 0, MSG_PEEK | MSG_TRUNC);
    if (bytes <= 0) {
        return NULL;
    }
    char *text = pc_allocate((size_t)bytes, 1);
    json_t *message =
        recv(socket, text, (size_t)bytes, 0) == bytes ? json_loadb(text, (size_t)bytes, 0, NULL) : NULL;
    free(text);
    return message;
}
