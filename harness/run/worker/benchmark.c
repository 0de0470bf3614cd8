#include "run/worker/benchmark.h"

#include "run/check/timing.h"

enum {
    WARM_UPS = 2
};

static void time_once(pc_timed_subject *timed, bool counts) {
    pc_execution execution = timed->plan;
    const pc_worker *worker = execution.thread->worker;
    pc_verdict verdict = {0};
    /* Nothing is checked, so the device can make any input but a file's. */
    const bool on_device = worker->verifier.launch != NULL && worker->verify != PC_VERIFY_ON_HOST &&
                           !execution.data->shape.from_file;
    execution.method = on_device ? &pc_device_method : execution.method;
    execution.answer = NULL;
    execution.alone = true;
    execution.timed = true;
    execution.verdict = &verdict;
    execution.thread->status->subject = timed->reply.subject;
    pc_thread_enter(execution.thread, true);
    pc_execution_run(&execution);
    pc_thread_leave(execution.thread);
    pc_verdict *result = &timed->reply.verdict;
    if (verdict.status != PC_PASS) {
        *result = verdict;
        result->status = verdict.status == PC_FAILED ? PC_FLAKY : verdict.status;
        pc_prefix_error(&result->detail, "while it was timed");
    } else if (counts) {
        result->timing.samples[result->timing.count++] = execution.milliseconds;
    }
}

void pc_time_subjects(pc_timed_subject *subjects, size_t count, uint32_t samples) {
    float copies[WARM_UPS + PC_MOST_SAMPLES];
    for (uint32_t round = 0; count > 0 && round < WARM_UPS + samples; round++) {
        copies[round] = pc_time_copy(subjects->plan.thread);
        /* None always follows the same other. */
        for (size_t turn = 0; turn < count; turn++) {
            pc_timed_subject *timed = &subjects[round % 2 == 0 ? turn : count - 1 - turn];
            if (timed->reply.verdict.status == PC_PASS) {
                time_once(timed, round >= WARM_UPS);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        subjects[i].reply.verdict.timing.copy_rate =
            (float)(2e-6 * (double)pc_copied_bytes() / pc_estimate_median(copies + WARM_UPS, samples).median);
    }
}
