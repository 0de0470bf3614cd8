#ifndef PC_RUN_WORKER_WORKER_H
#define PC_RUN_WORKER_WORKER_H

#include "base/error.h"

/* The life of a worker process. It fails if no supervisor started it. */
bool pc_serve_supervisor(pc_error *error);

#endif
