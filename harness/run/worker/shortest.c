#include "run/worker/shortest.h"

#include "run/worker/sequence_case.h"

#include <inttypes.h>

typedef struct trial {
    pc_part_fails fails;
    void *context;
} trial;

uint32_t pc_fewest_failing_calls(uint32_t failing, pc_part_fails fails, void *context) {
    uint32_t passing = 0;
    while (passing + 1 < failing) {
        const uint32_t doubled = passing > 0 ? 2 * passing : 1;
        const uint32_t count = doubled < failing ? doubled : passing + (failing - passing) / 2;
        if (fails((pc_calls){0, count}, context)) {
            failing = count;
        } else {
            passing = count;
        }
    }
    return failing;
}

/* The first run may fail only for what the runs before it left in the subject. */
static bool fails_twice(pc_calls part, void *context) {
    const trial *self = context;
    uint32_t failures = 0;
    while (failures < 2 && self->fails(part, self->context)) {
        failures++;
    }
    return failures == 2;
}

/* Whether one of the suspects fails with no call before it. */
static bool try_alone(trial *self, uint32_t length, pc_verdict *verdict) {
    const pc_calls suspects = verdict->suspects;
    pc_error *detail = &verdict->detail;
    for (uint32_t distance = suspects.nearest + suspects.count; distance-- > suspects.nearest;) {
        if (fails_twice((pc_calls){distance, 1}, self)) {
            pc_append(detail->text, sizeof detail->text, "\ncall %" PRIu32 " fails alone too",
                      length - distance);
            return true;
        }
    }
    if (suspects.count > 0) {
        pc_append(detail->text, sizeof detail->text, "\n%s alone",
                  suspects.count > 1 ? "each of those calls passes" : "that call passes");
    }
    return false;
}

void pc_narrow_sequence(const pc_execution *plan, pc_part_fails fails, void *context, pc_verdict *verdict) {
    const pc_case *named = &plan->data->named;
    const uint32_t length = (uint32_t)named->calls.number;
    trial self = {fails, context};
    /* The detail has the name of a single suspect, and nothing is shorter than that. */
    if (try_alone(&self, length, verdict) && verdict->suspects.count == 1) {
        return;
    }
    const uint32_t fewest = pc_fewest_failing_calls(length, fails_twice, &self);
    pc_append(verdict->detail.text, sizeof verdict->detail.text,
              "\nthe shortest failing sequence found is %s", pc_name_with_calls(named, fewest).text);
}
