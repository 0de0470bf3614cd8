/* What the files of a seat share. */
#ifndef PC_RUN_SEAT_PARTS_H
#define PC_RUN_SEAT_PARTS_H

#include "run/seat.h"

/* As pc_ledger_complain and pc_ledger_doubt, with the device's name in front. */
void pc_seat_complain(const pc_seat *seat, const char *what, const char *cause);
void pc_seat_doubt(const pc_seat *seat, const char *what, const char *cause);

void pc_seat_retire(pc_seat *seat, const char *cause);

/* The held job that still awaits this subject's result, or NULL. */
pc_ticket *pc_seat_ticket(pc_seat *seat, uint64_t job, uint32_t subject);

/* Both take a subject off a held job, and let go of the job with its last. */
void pc_seat_strike(pc_seat *seat, pc_ticket *ticket, uint32_t subject);
void pc_seat_conclude(pc_seat *seat, pc_ticket *ticket, uint32_t subject, pc_verdict *verdict);

/* False once the worker's end of the socket is closed. */
bool pc_seat_take_replies(pc_seat *seat);

/* The job in which a station has been for at least this share of its time limit, or NULL. */
pc_ticket *pc_seat_busy_for(pc_seat *seat, const pc_post *post, double share, double now);

/* A worker that was dismissed has ended, or has had its time to. */
void pc_seat_end_batch(pc_seat *seat);

/* `limit` is the time limit that passed, or 0 if the worker ended by itself. */
void pc_seat_bury(pc_seat *seat, double limit);

#endif
