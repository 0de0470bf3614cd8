/* Starts and ends a worker process, and tells how it ended. A worker is this same program, started again
 * with the argument "worker". */
#ifndef PC_RUN_PROCESS_PROCESS_H
#define PC_RUN_PROCESS_PROCESS_H

#include "run/process/last_output.h"
#include "run/process/protocol.h"
#include "run/process/setup.h"
#include "run/process/tool_logs.h"

#include <sys/types.h>

/* How long a driver may take to start, and to shut down. */
enum {
    PC_START_SECONDS = 120,
    PC_EXIT_SECONDS = 20
};

/* All zeros means that there is no process. */
typedef struct pc_process {
    pid_t id;
    int socket;
    int output; /* a file of what it and its wrapper have printed; empty if it has no wrapper */
    bool piped; /* `output` is a pipe instead, since it runs jobs with no wrapper */
    pc_last_output last_output; /* of that pipe */
    int parent_pipe;            /* nothing is written to it; the worker is killed when it closes */
    pc_worker_status *status;
    pc_logs logs;       /* of its wrapper */
    uint64_t oom_kills; /* on this machine, before it started */
} pc_process;

typedef enum pc_ending {
    PC_ENDED_WELL,
    PC_ENDED_BADLY,
    PC_RAN_SHORT, /* of memory or the like, which is no subject's fault */
    PC_UNKILLABLE,
} pc_ending;

/* Starts this program again as a worker, under the setup's `wrap` if it has one, and sends it the setup. */
bool pc_process_start(pc_process *process, const pc_setup *setup, pc_error *error);

/* Whether a message came, or the worker ended, within so many seconds. */
bool pc_process_wait(const pc_process *process, int seconds);

/* Call it often, since a worker that prints waits for it. */
void pc_process_pass_output_on(pc_process *process);

/* In the worker: from here on, the kernel kills it and its process group when the supervisor ends or closes
 * the process, however many wrappers stand between them. */
void pc_die_with_supervisor(void);

/* Tells the worker that no more jobs come. Returns whether it has ended. */
bool pc_process_dismiss(const pc_process *process);

/* Gives the worker so long to end by itself, then kills it, and says how it ended. Its last messages and its
 * status can still be read. */
pc_ending pc_process_end(pc_process *process, double grace_seconds, pc_error *how);

void pc_process_close(pc_process *process);

#endif
