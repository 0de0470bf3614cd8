/* The supervisor's side of one device: its worker, and the jobs that the worker holds. */
#ifndef PC_RUN_SUPERVISOR_WORKER_HANDLE_H
#define PC_RUN_SUPERVISOR_WORKER_HANDLE_H

#include "run/process/process.h"
#include "run/supervisor/batch.h"
#include "run/supervisor/isolation.h"

typedef struct pc_worker_handle {
    pc_recorder *recorder;
    pc_queue *queue;
    const json_t *device;
    json_t *setup;

    pc_process process;
    double started;
    double resumed;  /* time limits count from here at the earliest, after the whole run was paused */
    uint32_t window; /* how many jobs the worker may hold; 0 until it is ready */
    pc_error last_words;
    pc_queued_job held[PC_MOST_HELD];
    uint32_t held_count;
    uint64_t last_id;
    pc_isolation isolation;
    uint32_t idle_deaths;
    uint32_t shortages;
    pc_batcher *batcher; /* under a wrapper, but not for a collective */
    double dismissed;    /* when the worker was told that its batch is over, or 0 */
    bool retired;
    bool leads_collective; /* its worker came ready, and no other can take its place */
} pc_worker_handle;

/* Enters a worker's PC_LIBRARY in the run's identity, and halts the run if the library has changed. */
void pc_take_library(pc_recorder *recorder, const pc_reply *reply);

/* Starts a worker if one is needed, and hands it jobs. False if the handle has nothing to do. */
bool pc_handle_feed(pc_worker_handle *handle);

/* Takes the worker's replies, and deals with its death or with a time limit. */
void pc_handle_attend(pc_worker_handle *handle);

/* Whether its worker is ready and has no job. */
static inline bool pc_handle_is_idle(const pc_worker_handle *handle) {
    return handle->window > 0 && handle->held_count == 0;
}

void pc_handle_close(pc_worker_handle *handle);

#endif
