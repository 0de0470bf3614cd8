/* A worker handle is the supervisor's connection to one device. It starts the device's worker, sends it jobs
 * and takes its replies. A handle outlives its workers: after a crash it starts another. dispatch.h decides
 * what to send and when, and worker_exit.h deals with a worker's end. */
#ifndef PC_RUN_SUPERVISOR_WORKER_HANDLE_H
#define PC_RUN_SUPERVISOR_WORKER_HANDLE_H

#include "run/process/process.h"
#include "run/supervisor/batch.h"
#include "run/supervisor/held_jobs.h"
#include "run/supervisor/isolation.h"

typedef struct pc_worker_handle {
    pc_recorder *recorder;
    pc_queue *queue;
    const pc_device_record *device;
    pc_setup setup;
    pc_batcher *batcher;   /* under a wrapper, but not for a collective */
    bool leads_collective; /* its worker was the relay, so no other can take its place */

    /* The current worker. */
    pc_process process;
    double started;
    uint32_t window; /* how many jobs it may hold; 0 until it is ready */
    pc_held_jobs held;
    double dismissed;     /* when it was told that its batch is over, or 0 */
    pc_error fatal_error; /* why it ends, if it has said so */

    /* What earlier workers have left. */
    pc_isolation isolation;
    uint32_t idle_deaths;
    uint32_t shortages;
    bool disabled; /* no further worker is started */
} pc_worker_handle;

void pc_handle_start_worker(pc_worker_handle *handle);
void pc_handle_send(pc_worker_handle *handle, const pc_queued_job *next);

/* Takes all replies that wait. Returns false once the worker's end of the socket is closed. */
bool pc_handle_take_replies(pc_worker_handle *handle);

/* Takes the verdict of one subject on a held job, and passes it to the batch, the isolation or the recorder.
 */
void pc_handle_conclude(pc_worker_handle *handle, pc_queued_job *queued, uint32_t subject,
                        pc_verdict *verdict);

/* As pc_recorder_complain and pc_recorder_doubt, with the device's name in front. */
void pc_handle_complain(const pc_worker_handle *handle, const char *what, const char *cause);
void pc_handle_doubt(const pc_worker_handle *handle, const char *what, const char *cause);

/* Records that the device cannot be used, and gives it no more work. */
void pc_handle_disable(pc_worker_handle *handle, const char *cause);

/* Whether its worker is ready and has no job. */
static inline bool pc_handle_is_idle(const pc_worker_handle *handle) {
    return handle->window > 0 && handle->held.count == 0;
}

#endif
