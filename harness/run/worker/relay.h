/* The relay is a worker that passes MPI messages between the supervisors of a job. MPI can start only once in
 * a rank, and subjects need it where they run, so the supervisor leaves it to this one worker. While the
 * ranks work on their own shares of the suite, it only relays. Then it joins the collective, for the ops
 * across ranks. */
#ifndef PC_RUN_WORKER_RELAY_H
#define PC_RUN_WORKER_RELAY_H

#include "run/process/network.h"
#include "run/process/protocol.h"

/* A message on the socket is the rank that it goes to or comes from, and then JSON. This rank stands for the
 * relay itself. Its first message has `rank` and `count`, or `error`. A message to it is its next setup,
 * which it confirms with an empty object. */
#define PC_RELAY UINT32_MAX

/* `flags` are send's. */
bool pc_send_message(int socket, uint32_t to, const json_t *message, int flags);

/* NULL if none waits, with `closed` set if none ever will. */
json_t *pc_receive_message(int socket, uint32_t *from, bool *closed);

/* NULL, after a message that says why, if the module does not load. */
const pc_network *pc_load_network(const char *path);

/* Joins the collective and relays messages, until it gets one itself, which it returns. NULL if its
 * supervisor goes. */
json_t *pc_relay_messages(const pc_network *network, pc_worker_status *status);

#endif
