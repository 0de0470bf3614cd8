#include "run/check/refusal.h"

#include <inttypes.h>
#include <stdio.h>

static pc_error describe_refusal(const pc_execution *execution) {
    pc_error text;
    pc_set_error(&text, "its allocation %" PRIu64 " had been refused%s", execution->refused,
                 execution->out_of_memory ? ", since memory ran out" : "");
    return text;
}

bool pc_case_refuses(const pc_execution *execution) {
    const uint64_t first = (uint64_t)execution->data->named.refuse.number;
    return first > 0 && execution->allocations >= first;
}

void pc_note_refusal(pc_execution *execution) {
    if (execution->refused > 0) {
        return;
    }
    execution->refused = execution->allocations;
    pc_thread_status *status = execution->thread->status;
    snprintf(status->circumstance, sizeof status->circumstance, "%.*s", (int)sizeof status->circumstance - 1,
             describe_refusal(execution).text);
}

/* Where memory did run out, the verdict is already a skip. Otherwise it is a pass that has no digest. */
void pc_take_reported_refusal(pc_execution *execution, const char *problem) {
    execution->erred = true;
    if (execution->verdict->status == PC_PASS) {
        pc_set_error(&execution->verdict->detail, "%s, and it reported: %s", describe_refusal(execution).text,
                     problem);
    }
}

void pc_mention_refusal(const pc_execution *execution) {
    pc_verdict *verdict = execution->verdict;
    if (execution->refused > 0 && verdict->status == PC_FAILED) {
        pc_append(verdict->detail.text, sizeof verdict->detail.text, "\n%s%s",
                  describe_refusal(execution).text, execution->ran ? ", and it reported success" : "");
    }
}
