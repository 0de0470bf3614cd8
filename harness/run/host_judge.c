#include "ops/arithmetic.h"
#include "ops/compare.h"
#include "ops/data.h"
#include "run/host_method.h"
#include "run/verdict.h"

#include <string.h>

static bool wrote_nothing(const pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    const pc_arena *arena = &trial->station->arena;
    /* Across ranks, the arena holds only this rank's part. */
    bool untouched = !shape->op->across_ranks;
    for (uint32_t a = shape->input_count; untouched && a < shape->array_count; a++) {
        const pc_buffer *buffer = pc_trial_buffer(trial, &shape->arrays[a]);
        untouched = memcmp(arena->before + buffer->offset, arena->after + buffer->offset, buffer->bytes) == 0;
    }
    return untouched;
}

static bool check_reference(const pc_trial *trial, const pc_call *outputs) {
    pc_error difference;
    const pc_shape *shape = &trial->work->shape;
    if ((trial->outside_contract != NULL ? pc_compare_contents : pc_compare)(
            shape, &trial->contract, &trial->answer->call, outputs, &difference)) {
        return true;
    }
    if (trial->outside_contract == NULL) {
        trial->verdict->map = pc_map_wrong_items(shape, &trial->contract, &trial->answer->call, outputs);
    }
    return pc_verdict_fail(trial->verdict, "reference", "%s%s",
                           wrote_nothing(trial) ? "nothing was written; " : "", difference.text);
}

static bool check_golden(const pc_trial *trial) {
    const pc_job *job = trial->work->job;
    const bool frozen = job != NULL && job->frozen && trial->answer->digest == job->golden.answer;
    return !frozen || trial->outside_contract != NULL ||
           pc_check_golden(trial->verdict, &trial->contract, job->golden.answer);
}

/* Where the answer is wrong, the count may be too, so all of an output is then the subject's. */
static void allow_writes(const pc_trial *trial, const pc_call *counted, pc_arena *arena,
                         const pc_buffer *buffer) {
    const pc_shape *shape = &trial->work->shape;
    const pc_contract *contract = &trial->contract;
    const pc_array *array = buffer->array;
    const bool wrong = trial->verdict->status == PC_FAILED;
    if (array == NULL || pc_may_overwrite(shape, contract, array) || (wrong && !pc_is_input(shape, array))) {
        pc_arena_allow(arena, buffer, 0, buffer->bytes);
    } else if (!pc_is_input(shape, array) && !pc_is_left_out(contract, array)) {
        const size_t item_bytes = pc_type_bytes(array->type);
        for (uint64_t s = 0; s < pc_span_count(shape, array); s++) {
            const pc_span span = pc_defined_span(shape, array, counted, s);
            pc_arena_allow(arena, buffer, span.begin * item_bytes, span.end * item_bytes);
        }
    }
}

static bool check_arena(const pc_trial *trial, const pc_call *counted, pc_arena *arena) {
    for (uint32_t b = 0; b < arena->buffer_count; b++) {
        allow_writes(trial, counted, arena, &arena->buffers[b]);
    }
    int64_t offset = 0;
    uint64_t changed = 0;
    const pc_buffer *buffer = pc_arena_find_stray(arena, &offset, &changed);
    if (buffer == NULL) {
        return true;
    }
    const pc_array *array = buffer->array;
    if (array == NULL || offset < 0 || (size_t)offset >= buffer->bytes) {
        return pc_verdict_outside(trial->verdict, buffer, offset, changed);
    }
    const uint64_t index = (uint64_t)offset / pc_buffer_item_bytes(buffer);
    return pc_verdict_touched(trial->verdict, &trial->work->shape, &trial->contract, array, index,
                              pc_get(arena->before + buffer->offset, array->type, index),
                              pc_get(arena->after + buffer->offset, array->type, index));
}

pc_call pc_outputs_on_host(const pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    pc_call outputs = shape->call;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        pc_place_array(&outputs, &shape->arrays[a],
                       trial->station->arena.after + pc_trial_buffer(trial, &shape->arrays[a])->offset);
    }
    return outputs;
}

bool pc_judge_outputs(const pc_trial *trial, const pc_call *outputs) {
    trial->verdict->timing.bytes =
        pc_work_traffic(trial->work, &trial->contract, trial->answer->call.count_out);
    trial->verdict->has_digest = true;
    trial->verdict->digest =
        pc_output_digest(&trial->work->shape, &trial->contract, &trial->answer->call, outputs);
    return check_reference(trial, outputs) && check_golden(trial);
}

void pc_judge_memory(const pc_trial *trial, const pc_call *counted) {
    pc_station *station = trial->station;
    bool ok = check_arena(trial, counted, &station->arena);
    for (size_t i = 0; ok && i < trial->extras_used; i++) {
        ok = check_arena(trial, counted, &station->extras[i]);
    }
    if (trial->verdict->status == PC_PASS && trial->finding.check != NULL) {
        pc_verdict_fail(trial->verdict, trial->finding.check, "%s", trial->finding.detail);
        trial->verdict->status = PC_NOTE;
    }
}

void pc_judge_on_host(pc_trial *trial) {
    const pc_call outputs = pc_outputs_on_host(trial);
    *trial->verdict = (pc_verdict){.status = PC_PASS};
    pc_judge_outputs(trial, &outputs);
    /* Stray writes outrank a wrong answer, or a known wrong answer would hide them. */
    pc_judge_memory(trial, &trial->answer->call);
}
