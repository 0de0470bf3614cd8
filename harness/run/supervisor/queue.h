/* The queue turns a suite into jobs, one case at a time. Devices of one model share a queue, so each case
 * runs on only one of them. */
#ifndef PC_RUN_SUPERVISOR_QUEUE_H
#define PC_RUN_SUPERVISOR_QUEUE_H

#include "run/record/tally.h"

/* The most jobs that a worker holds. */
enum {
    PC_MOST_HELD = 2 * PC_MOST_THREADS
};

/* A job, with what only the supervisor needs to know of it. */
typedef struct pc_queued_job {
    uint64_t n;
    pc_job job;
} pc_queued_job;

typedef struct pc_queue {
    const pc_recorder *recorder;
    const pc_device_record *device; /* one of those that share it */
    uint32_t ops;
    pc_walk walk;
    pc_splitter splitter;

    /* Under a budget, no more of the suite is taken after the deadline, except for the cases that are `owed`.
     * Then comes overtime: a second walk through the suite, only for the subjects that have checked nothing
     * yet. */
    double deadline;
    size_t owed;
    pc_walk overtime;
    uint32_t overtime_ops;
    uint64_t overtime_cases; /* how many more that walk may look at */
    bool begun;              /* some worker has been ready */

    pc_subject_set listed;       /* those with a known issue here */
    pc_subject_set intermittent; /* those of them with one that comes and goes */
    pc_set issued;               /* the pairs of a case and a subject, so that no stand-in repeats one */
    pc_queued_job *waiting;      /* these go before the suite's next */
    size_t waiting_count;
    struct pc_suspicion *suspicions;
    size_t suspicion_count;
} pc_queue;

/* For a share of the cases of some pc_op_code bits. It must not be moved. */
void pc_queue_init(pc_queue *queue, const pc_recorder *recorder, const pc_device_record *device, uint32_t ops,
                   pc_share share);
void pc_queue_free(pc_queue *queue);

/* Tells the queue that a worker is ready, and how long it took to start. */
void pc_queue_begin(pc_queue *queue, double start_seconds, bool for_collective);

/* The next job, which stays next until it is taken. NULL if there is none, or if the budget is spent and has
 * reached every subject. */
pc_queued_job *pc_queue_peek(pc_queue *queue);
void pc_queue_take(pc_queue *queue);

/* A failure that has been seen outlives its worker: if the case later ends in anything else, it is flaky. */
void pc_queue_suspect(pc_queue *queue, const pc_queued_job *queued, uint32_t subject,
                      const pc_verdict *verdict);
void pc_queue_settle(pc_queue *queue, const pc_queued_job *queued, uint32_t subject, pc_verdict *verdict);

void pc_queue_put_back(pc_queue *queue, const pc_queued_job *queued);
void pc_queue_add_stand_in(pc_queue *queue, const pc_queued_job *declined, uint32_t subject,
                           const pc_name *name);

#endif
