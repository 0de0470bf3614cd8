#include "run/supervisor/isolation.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    FEWEST_REPEATS = 3
};

void pc_isolation_add(pc_isolation *isolation, const pc_queued_job *queued, uint32_t subject) {
    pc_suspect *suspect = &isolation->suspects[isolation->count++];
    *suspect = (pc_suspect){.queued = *queued, .subject = subject};
    pc_job *job = &suspect->queued.job;
    job->subjects = (pc_subject_set){0};
    pc_put_subject(&job->subjects, subject, true);
    job->alone = true;
    job->repeats = job->repeats > FEWEST_REPEATS ? job->repeats : FEWEST_REPEATS;
}

void pc_isolation_begin(pc_isolation *isolation, const pc_recorder *recorder,
                        const pc_device_record *device) {
    uint64_t keys[PC_MOST_THREADS];
    for (uint32_t i = 0; i < isolation->count; i++) {
        const pc_suspect *suspect = &isolation->suspects[i];
        keys[i] = pc_result_key(recorder->plan, device, suspect->subject, suspect->queued.job.name.text);
        isolation->death.incident += keys[i];
    }
    const pc_suspect *first = isolation->suspects;
    char *what =
        pc_format("%s on %s, or a case beside it: %s", recorder->tallies[first->subject].subject.name,
                  first->queued.job.name.text, isolation->death.detail.text);
    pc_doubts_add(&recorder->doubts, keys, isolation->count, what);
    free(what);
}

pc_queued_job *pc_isolation_next(pc_isolation *isolation) {
    return isolation->count > 0 ? &isolation->suspects[isolation->finished].queued : NULL;
}

static bool explains_death(const pc_suspect *suspect) {
    return suspect->verdict.status == PC_CRASH || suspect->verdict.status == PC_TIMEOUT;
}

/* With no culprit the death must still fail the run, so all who were there share the blame. */
static void share_blame(const pc_isolation *isolation, pc_suspect *suspect) {
    if (suspect->verdict.status != PC_PASS && suspect->verdict.status != PC_NOTE) {
        return;
    }
    const double seconds = suspect->verdict.seconds;
    suspect->verdict = isolation->death;
    suspect->verdict.seconds = seconds;
    suspect->verdict.status = PC_FLAKY;
    pc_append(suspect->verdict.detail.text, sizeof suspect->verdict.detail.text,
              "\nthis was one of %" PRIu32 "%s", isolation->count, pc_incident_suffix);
}

void pc_isolation_take(pc_isolation *isolation, const pc_verdict *verdict, pc_recorder *recorder,
                       const pc_device_record *device) {
    isolation->suspects[isolation->finished++].verdict = *verdict;
    if (isolation->finished < isolation->count) {
        return;
    }
    bool explained = false;
    for (uint32_t i = 0; i < isolation->count; i++) {
        explained |= explains_death(&isolation->suspects[i]);
    }
    bool blamed = explained;
    for (pc_suspect *suspect = isolation->suspects; suspect < isolation->suspects + isolation->count;
         suspect++) {
        if (!explained) {
            share_blame(isolation, suspect);
        }
        blamed |= pc_is_failure(suspect->verdict.status);
        pc_recorder_record(recorder, device, suspect->subject, suspect->queued.job.name.text,
                           &suspect->verdict);
    }
    if (!blamed) {
        pc_recorder_doubt(recorder, "no case explains this: %s", isolation->death.detail.text);
    }
    isolation->count = 0;
    isolation->finished = 0;
}
