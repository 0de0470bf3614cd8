/* Ends a worker and decides what its end means. After a crash or a hang, it finds the case that caused it,
 * and gives the other jobs back to the queue. */
#ifndef PC_RUN_SUPERVISOR_WORKER_EXIT_H
#define PC_RUN_SUPERVISOR_WORKER_EXIT_H

#include "run/supervisor/worker_handle.h"

/* The worker has crashed or hung. `limit` is the time limit that passed, or 0 if it ended by itself. */
void pc_handle_lose_worker(pc_worker_handle *handle, double limit);

/* A worker that was told that its batch is over has ended, or has had the time to. */
void pc_handle_end_batch(pc_worker_handle *handle);

/* The run is over. Ends the worker, and frees what the handle owns. */
void pc_handle_close(pc_worker_handle *handle);

#endif
