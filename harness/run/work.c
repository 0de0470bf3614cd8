#include "run/work.h"

#include "base/memory.h"
#include "ops/data.h"

#include <inttypes.h>
#include <stdlib.h>

static const pc_contract strictest = {0};

void pc_work_begin(pc_work *work, const pc_case *named, const pc_job *job) {
    work->job = job;
    work->named = *named;
    work->has_inputs = false;
    work->answers = NULL;
    work->answer_count = 0;
    work->golden_matched = false;
    work->lock = NULL;
    pc_shape_of(named, &work->shape);
}

void pc_work_end(pc_work *work) {
    for (size_t i = 0; i < work->answer_count; i++) {
        pc_free_outputs(&work->shape, &work->answers[i].call);
    }
    free(work->answers);
    if (work->has_inputs) {
        pc_free_inputs(&work->shape, &work->inputs);
    }
    if (work->lock != NULL) {
        pthread_mutex_unlock(work->lock);
    }
}

const pc_answer *pc_work_answer(pc_work *work, const pc_contract *contract) {
    if (!work->has_inputs) {
        pc_make_inputs(&work->shape, &work->inputs);
        work->has_inputs = true;
    }
    for (size_t i = 0; i < work->answer_count; i++) {
        if (pc_same_answer(&work->shape.call, &work->answers[i].contract, contract)) {
            return &work->answers[i];
        }
    }
    pc_answer *answer = PC_PUSH(work->answers, work->answer_count);
    answer->contract = *contract;
    pc_make_answer(&work->shape, &work->inputs, contract, &answer->call);
    answer->digest = pc_output_digest(&work->shape, &strictest, &answer->call, &answer->call);
    return answer;
}

bool pc_work_matches_golden(pc_work *work, pc_error *error) {
    if (work->job == NULL || !work->job->frozen || work->golden_matched) {
        return true;
    }
    const pc_digests frozen = work->job->golden;
    const uint64_t answer = pc_work_answer(work, &strictest)->digest;
    const uint64_t input = pc_input_digest(&work->shape, &work->inputs);
    const bool same_input = input == frozen.input;
    work->golden_matched = same_input && answer == frozen.answer;
    return work->golden_matched ||
           PC_FAIL(error,
                   "the harness or its golden file is broken: the %s has digest %016" PRIx64
                   ", not %016" PRIx64,
                   same_input ? "reference's answer" : "input", same_input ? answer : input,
                   same_input ? frozen.answer : frozen.input);
}

uint64_t pc_work_traffic(const pc_work *work, const pc_contract *contract, const int64_t *counts) {
    const pc_shape *shape = &work->shape;
    uint64_t bytes = 0;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        /* An argsort's positions need not be read. */
        const bool spared = pc_is_left_out(contract, array) ||
                            (shape->call.argsort && array->slot == offsetof(pc_call, values_in));
        bytes += spared ? 0 : pc_defined_length(array, counts) * pc_type_bytes(array->type);
    }
    return bytes;
}

uint64_t pc_work_device_bytes(const pc_work *work) {
    uint64_t bytes = 0;
    for (const pc_array *array = work->shape.arrays; array < work->shape.arrays + work->shape.array_count;
         array++) {
        bytes += array->replaces == NULL ? pc_array_bytes(array) : 0;
    }
    return bytes;
}

uint64_t pc_work_host_bytes(const pc_work *work) {
    /* The case, two answers and the arena's two copies with scratch; and the rows that sorting takes. */
    return 6 * pc_work_device_bytes(work) + 64 * work->shape.call.n;
}
