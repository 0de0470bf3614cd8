/* The main function of a worker process. It reads its setup, and plays the role that the setup gives it. */
#ifndef PC_RUN_WORKER_WORKER_H
#define PC_RUN_WORKER_WORKER_H

#include "base/error.h"

/* Fails if no supervisor started this process. */
bool pc_serve_supervisor(pc_error *error);

#endif
