#include "run/check/case_data.h"

#include "base/memory.h"
#include "ops/common/data.h"

#include <inttypes.h>
#include <stdlib.h>

static const pc_contract strictest = {0};

void pc_case_data_begin(pc_case_data *data, const pc_case *named, const pc_job *job) {
    data->job = job;
    data->named = *named;
    data->has_inputs = false;
    data->answers = NULL;
    data->answer_count = 0;
    data->golden_matched = false;
    data->lock = NULL;
    pc_shape_of(named, &data->shape);
}

void pc_case_data_end(pc_case_data *data) {
    for (size_t i = 0; i < data->answer_count; i++) {
        pc_free_outputs(&data->shape, &data->answers[i].call);
    }
    free(data->answers);
    if (data->has_inputs) {
        pc_free_inputs(&data->shape, &data->inputs);
    }
    if (data->lock != NULL) {
        pthread_mutex_unlock(data->lock);
    }
}

const pc_answer *pc_case_data_answer(pc_case_data *data, const pc_contract *contract) {
    if (!data->has_inputs) {
        pc_make_inputs(&data->shape, &data->inputs);
        data->has_inputs = true;
    }
    for (size_t i = 0; i < data->answer_count; i++) {
        if (pc_same_answer(&data->shape.call, &data->answers[i].contract, contract)) {
            return &data->answers[i];
        }
    }
    pc_answer *answer = PC_PUSH(data->answers, data->answer_count);
    answer->contract = *contract;
    pc_make_answer(&data->shape, &data->inputs, contract, &answer->call);
    answer->digest = pc_output_digest(&data->shape, &strictest, &answer->call, &answer->call);
    return answer;
}

bool pc_case_data_matches_golden(pc_case_data *data, pc_error *error) {
    if (data->job == NULL || !data->job->frozen || data->golden_matched) {
        return true;
    }
    const pc_digests frozen = data->job->golden;
    const uint64_t answer = pc_case_data_answer(data, &strictest)->digest;
    const uint64_t input = pc_input_digest(&data->shape, &data->inputs);
    const bool same_input = input == frozen.input;
    data->golden_matched = same_input && answer == frozen.answer;
    if (data->golden_matched) {
        return true;
    }
    return PC_FAIL(
        error, "the harness or its golden file is broken: the %s has digest %016" PRIx64 ", not %016" PRIx64,
        same_input ? "reference's answer" : "input", same_input ? answer : input,
        same_input ? frozen.answer : frozen.input);
}

uint64_t pc_case_data_traffic(const pc_case_data *data, const pc_contract *contract, const int64_t *counts) {
    const pc_shape *shape = &data->shape;
    uint64_t bytes = 0;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        const uint64_t moved = pc_defined_length(array, counts) - array->unread;
        bytes += pc_is_left_out(contract, array) ? 0 : moved * pc_type_bytes(array->type);
    }
    return bytes;
}

uint64_t pc_case_data_device_bytes(const pc_case_data *data) {
    uint64_t bytes = 0;
    for (const pc_array *array = data->shape.arrays; array < data->shape.arrays + data->shape.array_count;
         array++) {
        bytes += array->replaces == NULL ? pc_array_bytes(array) : 0;
    }
    return bytes;
}

uint64_t pc_case_data_host_bytes(const pc_case_data *data) {
    /* The case, two answers and the arena's two copies with scratch; and the rows that sorting takes. */
    return 6 * pc_case_data_device_bytes(data) + 64 * data->shape.call.n;
}
