#include "run/supervisor/held_jobs.h"

#include <math.h>

pc_queued_job *pc_held_add(pc_held_jobs *held, const pc_queued_job *job) {
    pc_queued_job *added = &held->items[held->count++];
    *added = *job;
    added->job.id = ++held->last_id;
    return added;
}

pc_queued_job *pc_held_find(pc_held_jobs *held, uint64_t id, uint32_t subject) {
    for (pc_queued_job *queued = held->items; queued < held->items + held->count; queued++) {
        if (queued->job.id == id && subject < PC_MOST_SUBJECTS &&
            pc_has_subject(&queued->job.subjects, subject)) {
            return queued;
        }
    }
    return NULL;
}

pc_queued_job *pc_held_running(pc_held_jobs *held, const pc_thread_status *thread, double share, double now) {
    const double since = thread->since;
    if (since == 0) {
        return NULL;
    }
    pc_queued_job *queued = pc_held_find(held, thread->job, thread->subject);
    /* The thread may have moved on while its status was being read. */
    if (queued == NULL || thread->since != since) {
        return NULL;
    }
    return now - fmax(since, held->resumed) >= share * queued->job.time_limit ? queued : NULL;
}

void pc_held_release(pc_held_jobs *held, pc_queued_job *job, uint32_t subject) {
    pc_put_subject(&job->job.subjects, subject, false);
    if (!pc_has_any_subject(&job->job.subjects)) {
        *job = held->items[--held->count];
    }
}
