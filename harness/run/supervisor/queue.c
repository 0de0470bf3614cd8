#include "run/supervisor/queue.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "result/backends.h"
#include "run/check/verdict.h"
#include "run/record/devices.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Cases above this run one at a time, or several together could use up the memory. */
enum {
    LARGEST_CONCURRENT = 1 << 25
};

/* A subject may decline all of a suite that is not meant for every subject, and such a suite may be endless.
 */
enum {
    MOST_OVERTIME_CASES = 2000
};

typedef struct pc_suspicion {
    uint64_t hash; /* of the case and the subject */
    pc_verdict verdict;
} pc_suspicion;

/* Tells the worker what the known issues mean for a subject in the job. A look-up costs as much as the rest
 * of a small job does here. A GPU can do without it, since looking further into a failure there runs no
 * kernel again. */
static void heed_known_issues(const pc_queue *queue, uint32_t subject, pc_job *job) {
    const pc_plan *plan = queue->recorder->plan;
    const pc_subject_tally *tally = &queue->recorder->tallies[subject];
    const char *backend = plan->inventory->backend;
    bool excusable = pc_has_subject(&queue->listed, subject);
    bool solitary = pc_has_subject(&queue->intermittent, subject);
    if (excusable) {
        const pc_known *known = plan->expected.known;
        const pc_setting setting = pc_setting_of(tally, queue->device);
        if (pc_capabilities_of(backend)->simulated) {
            excusable = pc_known_covers(known, &setting, tally->subject.name, backend, job->name.text);
        }
        if (solitary) {
            solitary =
                pc_known_expects_when_crowded(known, &setting, tally->subject.name, backend, job->name.text);
        }
    }
    pc_put_subject(&job->excusable, subject, excusable);
    pc_put_subject(&job->solitary, subject, solitary);
}

void pc_queue_init(pc_queue *queue, const pc_recorder *recorder, const pc_device_record *device, uint32_t ops,
                   pc_share share) {
    const pc_plan *plan = recorder->plan;
    const pc_walk walk = {.suite = plan->selection.suite,
                          .wanted = pc_op_is_among,
                          .context = &queue->ops,
                          .sampled = plan->selection.budget_seconds > 0,
                          .sample_seed = plan->selection.sample_seed};
    const double deadline =
        plan->selection.budget_seconds > 0
            ? recorder->started - recorder->earlier_seconds + plan->selection.budget_seconds
            : INFINITY;
    *queue = (pc_queue){.recorder = recorder,
                        .device = device,
                        .ops = ops,
                        .walk = walk,
                        .splitter.share = share,
                        .deadline = deadline,
                        .overtime = walk,
                        .overtime_cases = MOST_OVERTIME_CASES};
    queue->overtime.context = &queue->overtime_ops;
    if (json_is_true(json_object_get(plan->output.scope, "thorough"))) {
        queue->overtime_cases = UINT64_MAX;
    }
    /* A doubt is about a job that a worker held when the run stopped, and those are the first that lack a
     * result. */
    if (recorder->resumed && pc_has_doubts(recorder->folder.lock)) {
        queue->owed = PC_MOST_HELD * plan->devices.count;
    }
    /* So are the cases that a resumption has dropped, since memory was short for them. */
    queue->owed += recorder->folder.dropped;
    for (uint32_t subject = 0; subject < recorder->subject_count; subject++) {
        const pc_subject_tally *tally = &recorder->tallies[subject];
        const pc_setting setting = pc_setting_of(tally, device);
        pc_put_subject(&queue->listed, subject,
                       pc_known_covers(plan->expected.known, &setting, tally->subject.name,
                                       plan->inventory->backend, NULL));
        pc_put_subject(&queue->intermittent, subject,
                       pc_known_expects_when_crowded(plan->expected.known, &setting, tally->subject.name,
                                                     plan->inventory->backend, NULL));
    }
}

void pc_queue_free(pc_queue *queue) {
    pc_walk_free(&queue->walk);
    pc_walk_free(&queue->overtime);
    pc_splitter_free(&queue->splitter);
    pc_set_free(&queue->issued);
    free(queue->waiting);
    free(queue->suspicions);
}

/* A driver that compiles could use up a budget before the first case. A collective comes last, and gets a
 * tenth of a budget however much is left. */
void pc_queue_begin(pc_queue *queue, double start_seconds, bool for_collective) {
    if (!queue->begun) {
        queue->deadline += start_seconds;
    }
    queue->begun = true;
    const double least = pc_seconds() + queue->recorder->plan->selection.budget_seconds / 10;
    if (for_collective) {
        queue->deadline = fmax(queue->deadline, least);
    }
}

void pc_queue_suspect(pc_queue *queue, const pc_queued_job *queued, uint32_t subject,
                      const pc_verdict *verdict) {
    *PC_PUSH(queue->suspicions, queue->suspicion_count) =
        (pc_suspicion){pc_hash_text(queued->job.name.text, subject), *verdict};
}

void pc_queue_settle(pc_queue *queue, const pc_queued_job *queued, uint32_t subject, pc_verdict *verdict) {
    for (size_t i = queue->suspicion_count; i-- > 0;) {
        if (queue->suspicions[i].hash != pc_hash_text(queued->job.name.text, subject)) {
            continue;
        }
        if (pc_is_failure(verdict->status)) {
            pc_verdict_join(verdict, &queue->suspicions[i].verdict);
        } else {
            *verdict = queue->suspicions[i].verdict;
            verdict->status = PC_FLAKY;
            pc_append(verdict->detail.text, sizeof verdict->detail.text,
                      "\nits worker then died, and in the next it did not fail");
        }
        queue->suspicions[i] = queue->suspicions[--queue->suspicion_count];
    }
}

void pc_queue_put_back(pc_queue *queue, const pc_queued_job *queued) {
    *PC_PUSH(queue->waiting, queue->waiting_count) = *queued;
}

void pc_queue_take(pc_queue *queue) {
    queue->waiting_count--;
}

/* Queues a new job for those of its subjects that have not had its case. Whether any lacks a result. */
static bool issue(pc_queue *queue, pc_queued_job *queued) {
    bool fresh = false;
    pc_job *job = &queued->job;
    const pc_plan *plan = queue->recorder->plan;
    for (uint32_t subject = 0; subject < queue->recorder->subject_count; subject++) {
        if (pc_has_subject(&job->subjects, subject)) {
            const uint64_t key = pc_result_key(plan, queue->device, subject, job->name.text);
            if (pc_set_has(&queue->recorder->done, key) || !pc_set_add(&queue->issued, key)) {
                pc_put_subject(&job->subjects, subject, false);
            }
            fresh |= !pc_set_has(&queue->recorder->recorded, key);
            heed_known_issues(queue, subject, job);
        }
    }
    job->frozen = pc_find_digests(plan->expected.golden, job->name.text, &job->golden) ||
                  pc_find_digests(plan->expected.large_golden, job->name.text, &job->golden);
    pc_queue_put_back(queue, queued);
    return fresh;
}

/* A benchmark times an op across ranks by its phases. */
static uint32_t repeats_for(const pc_plan *plan, const pc_name *name) {
    return plan->method.samples > 0 && pc_is_across_ranks(name->text) ? plan->method.samples
                                                                      : plan->method.repeats;
}

void pc_queue_add_stand_in(pc_queue *queue, const pc_queued_job *declined, uint32_t subject,
                           const pc_name *name) {
    pc_queued_job queued = *declined;
    queued.job.name = *name;
    queued.job.stand_ins = false;
    queued.job.repeats = repeats_for(queue->recorder->plan, name);
    queued.job.subjects = (pc_subject_set){0};
    pc_put_subject(&queued.job.subjects, subject, true);
    issue(queue, &queued);
}

/* The ops of this queue in which the subject is still to get cases. */
static uint32_t ops_due(const pc_queue *queue, uint32_t subject, bool in_overtime) {
    const pc_recorder *recorder = queue->recorder;
    const pc_subject_tally *tally = &recorder->tallies[subject];
    if (!in_overtime) {
        return tally->subject.ops & queue->ops;
    }
    if (pc_is_stopped(tally)) {
        return 0;
    }
    return pc_ops_unreached(&recorder->coverage,
                            pc_sharing_key(queue->device, recorder->plan->selection.every_device),
                            tally->subject.name, tally->subject.ops & queue->ops);
}

/* Both walks meet an op's cases in one order, so they can share the splitter. */
static bool next_in_overtime(pc_queue *queue, pc_case *next, pc_name *name) {
    queue->overtime_ops = 0;
    for (uint32_t subject = 0; subject < queue->recorder->subject_count; subject++) {
        queue->overtime_ops |= ops_due(queue, subject, true);
    }
    while (queue->overtime_cases > 0 && pc_walk_next(&queue->overtime, next, name)) {
        queue->overtime_cases--;
        if (pc_is_in_share(&queue->splitter, next) && next->n.number > 1) {
            return true;
        }
    }
    return false;
}

static bool is_spent(const pc_queue *queue) {
    return queue->owed == 0 && pc_seconds() >= queue->deadline;
}

static bool next_in_time(pc_queue *queue, pc_case *next, pc_name *name) {
    while (!is_spent(queue) && pc_walk_next(&queue->walk, next, name)) {
        if (pc_is_in_share(&queue->splitter, next)) {
            return true;
        }
    }
    return false;
}

static bool issue_next_case(pc_queue *queue) {
    const pc_recorder *recorder = queue->recorder;
    const pc_plan *plan = recorder->plan;
    pc_queued_job queued = {.job.samples = plan->method.samples};
    pc_case next;
    const bool in_overtime = !next_in_time(queue, &next, &queued.job.name);
    if (in_overtime && (!is_spent(queue) || !next_in_overtime(queue, &next, &queued.job.name))) {
        return false;
    }
    const pc_walk *walk = in_overtime ? &queue->overtime : &queue->walk;
    queued.n = (uint64_t)next.n.number;
    const bool captures_alone = pc_capabilities_of(plan->inventory->backend)->captures_alone;
    queued.job.alone = queued.n > LARGEST_CONCURRENT || next.launch.code == PC_LAUNCH_CROWDED ||
                       (next.launch.code == PC_LAUNCH_GRAPH && captures_alone) ||
                       (plan->coordinator != NULL && pc_op_of(next.grammar)->across_ranks);
    queued.job.repeats = repeats_for(plan, &queued.job.name);
    queued.job.named = walk->named;
    queued.job.stand_ins = plan->selection.suite->stand_ins && !walk->named;
    queued.job.sim_limit = walk->sim_limit;
    for (uint32_t subject = 0; subject < recorder->subject_count; subject++) {
        pc_put_subject(&queued.job.subjects, subject,
                       (ops_due(queue, subject, in_overtime) & pc_op_of(next.grammar)->code) != 0);
    }
    if (issue(queue, &queued) && queue->owed > 0) {
        queue->owed--;
    }
    return true;
}

pc_queued_job *pc_queue_peek(pc_queue *queue) {
    while (queue->waiting_count > 0 || issue_next_case(queue)) {
        pc_queued_job *queued = &queue->waiting[queue->waiting_count - 1];
        for (uint32_t subject = 0; subject < queue->recorder->subject_count; subject++) {
            if (pc_is_stopped(&queue->recorder->tallies[subject])) {
                pc_put_subject(&queued->job.subjects, subject, false);
            }
        }
        if (pc_has_any_subject(&queued->job.subjects)) {
            return queued;
        }
        pc_queue_take(queue);
    }
    return NULL;
}
