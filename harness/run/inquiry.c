#include "run/inquiry.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    FEWEST_REPEATS = 3
};

void pc_inquiry_add(pc_inquiry *inquiry, const pc_ticket *ticket, uint32_t subject) {
    pc_suspect *suspect = &inquiry->suspects[inquiry->count++];
    *suspect = (pc_suspect){.ticket = *ticket, .subject = subject};
    pc_job *job = &suspect->ticket.job;
    job->subjects = (pc_subject_set){0};
    pc_put_subject(&job->subjects, subject, true);
    job->alone = true;
    job->repeats = job->repeats > FEWEST_REPEATS ? job->repeats : FEWEST_REPEATS;
}

void pc_inquiry_begin(const pc_inquiry *inquiry, const pc_ledger *ledger, const json_t *device) {
    uint64_t keys[PC_MOST_STATIONS];
    for (uint32_t i = 0; i < inquiry->count; i++) {
        const pc_suspect *suspect = &inquiry->suspects[i];
        keys[i] = pc_result_key(ledger->plan, device, suspect->subject, suspect->ticket.job.name.text);
    }
    const pc_suspect *first = inquiry->suspects;
    char *what = pc_format("%s on %s, or a case beside it: %s", ledger->accounts[first->subject].name,
                           first->ticket.job.name.text, inquiry->death.detail.text);
    pc_doubts_add(&ledger->doubts, keys, inquiry->count, what);
    free(what);
}

pc_ticket *pc_inquiry_next(pc_inquiry *inquiry) {
    return inquiry->count > 0 ? &inquiry->suspects[inquiry->heard].ticket : NULL;
}

static bool explains_death(const pc_suspect *suspect) {
    return suspect->verdict.status == PC_CRASH || suspect->verdict.status == PC_TIMEOUT;
}

/* With no culprit the death must still fail the run, so all who were there share the blame. */
static void share_blame(const pc_inquiry *inquiry, pc_suspect *suspect) {
    if (suspect->verdict.status != PC_PASS && suspect->verdict.status != PC_NOTE) {
        return;
    }
    suspect->verdict = inquiry->death;
    suspect->verdict.status = PC_FLAKY;
    pc_append(suspect->verdict.detail.text, sizeof suspect->verdict.detail.text,
              "\nthis was one of %" PRIu32 " cases on the device at the time, and none does it alone",
              inquiry->count);
}

void pc_inquiry_hear(pc_inquiry *inquiry, const pc_verdict *verdict, pc_ledger *ledger,
                     const json_t *device) {
    inquiry->suspects[inquiry->heard++].verdict = *verdict;
    if (inquiry->heard < inquiry->count) {
        return;
    }
    bool explained = false;
    for (uint32_t i = 0; i < inquiry->count; i++) {
        explained |= explains_death(&inquiry->suspects[i]);
    }
    bool blamed = explained;
    for (pc_suspect *suspect = inquiry->suspects; suspect < inquiry->suspects + inquiry->count; suspect++) {
        if (!explained) {
            share_blame(inquiry, suspect);
        }
        blamed |= pc_is_failure(suspect->verdict.status);
        pc_ledger_record(ledger, device, suspect->subject, suspect->ticket.job.name.text, &suspect->verdict);
    }
    if (!blamed) {
        pc_ledger_doubt(ledger, "no case explains this: %s", inquiry->death.detail.text);
    }
    inquiry->count = 0;
    inquiry->heard = 0;
}
