#include "run/worker/agreement.h"

#include "run/check/verdict.h"
#include "run/process/collective.h"

#include <inttypes.h>

typedef struct opinion {
    uint32_t gravity;
    pc_verdict verdict;
} opinion;

bool pc_collective_agree(pc_verdict *verdict, bool follows) {
    const uint32_t gravity = verdict->status == PC_PASS   ? 0
                             : verdict->status == PC_NOTE ? 1
                             : follows                    ? 2
                             : verdict->status == PC_SKIP ? 3
                                                          : 4;
    opinion gravest = {gravity, *verdict};
    if (pc_collective()->count > 1 && gravity > 0 && verdict->status != PC_SKIP) {
        pc_prefix_error(&gravest.verdict.detail, "rank %" PRIu32 " of %" PRIu32, pc_collective()->rank,
                        pc_collective()->count);
    }
    if (pc_collective()->rank != 0) {
        pc_collective_send(0, &gravest, sizeof gravest);
    }
    for (uint32_t rank = 1; pc_collective()->rank == 0 && rank < pc_collective()->count; rank++) {
        opinion other;
        pc_collective_receive(rank, &other, sizeof other);
        if (other.gravity > gravest.gravity) {
            gravest = other;
        } else if (other.gravity == gravest.gravity) {
            pc_verdict_join(&gravest.verdict, &other.verdict);
        }
    }
    pc_collective_broadcast(&gravest, sizeof gravest);
    *verdict = gravest.verdict;
    return gravest.gravity <= 1;
}

bool pc_agree_in_time(const pc_thread *thread, pc_verdict *verdict) {
    pc_thread_enter(thread, true);
    const bool passed = pc_collective_agree(verdict, false);
    pc_thread_leave(thread);
    return passed;
}
