/* Keeps one device's worker supplied with jobs, and holds it to its time limits. The supervisor's loop calls
 * these two in turn, and neither waits for a running worker. */
#ifndef PC_RUN_SUPERVISOR_DISPATCH_H
#define PC_RUN_SUPERVISOR_DISPATCH_H

#include "run/supervisor/worker_handle.h"

/* Starts a worker if one is needed, and sends it jobs. Returns false if the handle has nothing to do. */
bool pc_handle_feed(pc_worker_handle *handle);

/* Takes the worker's replies, and deals with its death or with a time limit that has passed. */
void pc_handle_attend(pc_worker_handle *handle);

#endif
