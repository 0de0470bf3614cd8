/* MPI starts once in each rank, and subjects need it where they run, so a rank's supervisor leaves it to one
 * worker. While the ranks work on their own shares, that worker only carries the supervisors' letters. Then
 * it joins the team, for the ops across ranks. */
#ifndef PC_RUN_COURIER_H
#define PC_RUN_COURIER_H

#include "run/network.h"
#include "run/protocol.h"

/* A letter is the rank that it goes to or comes from, then JSON. The courier's own first letter has `rank`
 * and `count`, or `error`. A letter to it is a worker's setup, or has no `device` if there is no more to do;
 * it answers with its last. */
#define PC_COURIER UINT32_MAX

/* `flags` are send's. */
bool pc_post_letter(int socket, uint32_t to, const json_t *letter, int flags);

/* NULL if none waits, with `closed` set if none ever will. */
json_t *pc_take_letter(int socket, uint32_t *from, bool *closed);

/* NULL, after a letter that says why, if the setup's `network` does not load. */
const pc_network *pc_load_network(const json_t *setup);

/* Joins the team and carries letters, until it gets one itself, which it returns. NULL if its supervisor
 * goes. */
json_t *pc_carry_letters(const pc_network *network, pc_board *board);

#endif
