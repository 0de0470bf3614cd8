/* Messages among the workers that do an op across ranks, one on each rank; together they are the collective.
 * Rank 0 leads: it gets the jobs, and gives the verdicts. Without a launcher each worker is a collective of
 * one. */
#ifndef PC_RUN_PROCESS_COLLECTIVE_H
#define PC_RUN_PROCESS_COLLECTIVE_H

#include "primcheck/ranks.h"
#include "run/process/network.h"
#include "run/process/protocol.h"

/* A process joins at most one collective, before it starts any thread. */
void pc_collective_join(const pc_network *network, pc_worker_status *status);

/* The first four fields. */
const pc_ranks *pc_collective(void);

/* Between rank 0 and one other rank, which must agree on the size. */
void pc_collective_send(uint32_t to, const void *message, size_t bytes);
void pc_collective_receive(uint32_t from, void *message, size_t bytes);

/* All ranks call these. The first gives them rank 0's message. */
void pc_collective_broadcast(void *message, size_t bytes);

/* Broadcasts a job, and tells this rank's supervisor how long to wait for word from rank 0 in it. */
void pc_collective_pass_on(pc_job *job);

/* Gives each rank `bytes` from every rank. False if some rank has called pc_collective_finish instead. */
bool pc_collective_gather(const void *mine, size_t bytes, void *all);

/* Waits until every rank has come here, and makes the gatherings of those that have not yet fail. */
void pc_collective_finish(void);

/* Tells rank 0 why this rank's worker is about to end. */
void pc_collective_report_exit(const char *cause);

#endif
