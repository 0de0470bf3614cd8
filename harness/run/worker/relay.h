/* MPI starts once in each rank, and subjects need it where they run, so a rank's supervisor leaves it to one
 * worker. While the ranks work on their own shares, that worker only carries the supervisors' messages. Then
 * it joins the collective, for the ops across ranks. */
#ifndef PC_RUN_WORKER_RELAY_H
#define PC_RUN_WORKER_RELAY_H

#include "run/process/network.h"
#include "run/process/protocol.h"

/* A message is the rank that it goes to or comes from, then JSON. The relay's own first message has `rank`
 * and `count`, or `error`. A message to it is a worker's setup, or has no `device` if there is no more to do;
 * it answers with its last. */
#define PC_RELAY UINT32_MAX

/* `flags` are send's. */
bool pc_post_message(int socket, uint32_t to, const json_t *message, int flags);

/* NULL if none waits, with `closed` set if none ever will. */
json_t *pc_take_message(int socket, uint32_t *from, bool *closed);

/* NULL, after a message that says why, if the setup's `network` does not load. */
const pc_network *pc_load_network(const json_t *setup);

/* Joins the collective and carries messages, until it gets one itself, which it returns. NULL if its
 * supervisor goes. */
json_t *pc_carry_messages(const pc_network *network, pc_board *board);

#endif
