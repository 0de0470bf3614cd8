/* Sends a worker's replies to its supervisor. A worker whose supervisor has gone ends here. */
#ifndef PC_RUN_PROCESS_REPLY_H
#define PC_RUN_PROCESS_REPLY_H

#include "run/process/protocol.h"

/* Any library that the worker has loaded since the last reply is reported first. */
void pc_send_reply(pc_reply *reply);

/* A pc_library_visitor. */
void pc_send_library(const char *path, uint64_t digest, void *context);

/* Tells the supervisor why the worker is about to end. */
void pc_send_exit_cause(const char *cause);

#endif
