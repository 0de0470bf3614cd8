/* The jobs that have been sent to one worker, and that still lack the result of some subject. */
#ifndef PC_RUN_SUPERVISOR_HELD_JOBS_H
#define PC_RUN_SUPERVISOR_HELD_JOBS_H

#include "run/supervisor/queue.h"

/* All zeros is an empty one. */
typedef struct pc_held_jobs {
    pc_queued_job items[PC_MOST_HELD];
    uint32_t count;
    uint64_t last_id;
    double resumed; /* when the run last went on after a pause; time limits count from here at the earliest */
} pc_held_jobs;

/* Adds a copy with a new id, and returns it. */
pc_queued_job *pc_held_add(pc_held_jobs *held, const pc_queued_job *job);

/* The job with this id if it still awaits this subject's result, or else NULL. */
pc_queued_job *pc_held_find(pc_held_jobs *held, uint64_t id, uint32_t subject);

/* The job that a thread has been running for at least this share of its time limit, or NULL. */
pc_queued_job *pc_held_running(pc_held_jobs *held, const pc_thread_status *thread, double share, double now);

/* Takes a subject off a job, and removes the job with its last subject. */
void pc_held_release(pc_held_jobs *held, pc_queued_job *job, uint32_t subject);

#endif
