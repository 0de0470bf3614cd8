/* The checks on what a subject left in memory: reference, golden, bounds and input. */
#include "ops/arithmetic.h"
#include "ops/compare.h"
#include "ops/data.h"
#include "run/trial.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool wrote_nothing(const pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    const pc_arena *arena = &trial->station->arena;
    bool untouched = true;
    for (uint32_t a = shape->input_count; untouched && a < shape->array_count; a++) {
        const pc_buffer *buffer = pc_trial_buffer(trial, &shape->arrays[a]);
        untouched = memcmp(arena->before + buffer->offset, arena->after + buffer->offset, buffer->bytes) == 0;
    }
    return untouched;
}

static bool check_reference(const pc_trial *trial, const pc_call *outputs) {
    pc_error difference;
    return (trial->outside_contract != NULL ? pc_compare_contents : pc_compare)(
               &trial->work->shape, trial->contract, &trial->answer->call, outputs, &difference) ||
           pc_verdict_fail(trial->verdict, "reference", "%s%s",
                           wrote_nothing(trial) ? "nothing was written; " : "", difference.text);
}

/* This does not rest on the comparison, so it also guards against a fault in that. */
static bool check_golden(const pc_trial *trial) {
    const pc_job *job = trial->work->job;
    const pc_contract *contract = trial->contract;
    const bool free = contract->unstable || contract->indices_only ||
                      contract->partition_order == PC_ANY_ORDER || trial->outside_contract != NULL;
    const bool frozen = job != NULL && job->frozen && trial->answer->digest == job->golden.answer;
    return !frozen || free || trial->verdict->digest == job->golden.answer ||
           pc_verdict_fail(trial->verdict, "golden", "the output has digest %016" PRIx64 ", not %016" PRIx64,
                           trial->verdict->digest, job->golden.answer);
}

static void allow_writes(const pc_trial *trial, pc_arena *arena, const pc_buffer *buffer) {
    const pc_shape *shape = &trial->work->shape;
    const pc_contract *contract = trial->contract;
    const pc_array *array = buffer->array;
    if (array == NULL || pc_may_overwrite(shape, contract, array)) {
        pc_arena_allow(arena, buffer, 0, buffer->bytes);
    } else if (!pc_is_input(shape, array) && !pc_is_left_out(contract, array)) {
        const size_t item_bytes = pc_type_bytes(array->type);
        for (uint64_t s = 0; s < pc_span_count(shape, array); s++) {
            const pc_span span = pc_defined_span(shape, array, &trial->answer->call, s);
            pc_arena_allow(arena, buffer, span.begin * item_bytes, span.end * item_bytes);
        }
    }
}

static bool check_arena(const pc_trial *trial, pc_arena *arena) {
    for (uint32_t b = 0; b < arena->buffer_count; b++) {
        allow_writes(trial, arena, &arena->buffers[b]);
    }
    int64_t offset = 0;
    uint64_t changed = 0;
    const pc_buffer *buffer = pc_arena_find_stray(arena, &offset, &changed);
    if (buffer == NULL) {
        return true;
    }
    const pc_array *array = buffer->array;
    const int64_t item_bytes = pc_buffer_item_bytes(buffer);
    const int64_t index = (offset < 0 ? offset - item_bytes + 1 : offset) / item_bytes;
    if (array == NULL || offset < 0 || (size_t)offset >= buffer->bytes) {
        return pc_verdict_fail(trial->verdict, "bounds",
                               "wrote %s: %s[%" PRId64 "] of %" PRId64 "; %" PRIu64 " stray bytes in all",
                               offset < 0 ? "before the start" : "past the end", buffer->name, index,
                               (int64_t)buffer->bytes / item_bytes, changed);
    }
    const bool input = pc_is_input(&trial->work->shape, array);
    const char *what = input ? "changed its input"
                       : pc_is_left_out(trial->contract, array)
                           ? "wrote keys, though it declares indices_only"
                       : array->extent == PC_IN_SEGMENTS ? "wrote between segments"
                                                         : "wrote past the count";
    return pc_verdict_fail(
        trial->verdict, input ? "input" : "bounds",
        "%s: %s[%" PRId64 "] was %s and is %s; %" PRIu64 " stray bytes in all", what, buffer->name, index,
        pc_print_item(array->type, pc_get(arena->before + buffer->offset, array->type, (uint64_t)index)).text,
        pc_print_item(array->type, pc_get(arena->after + buffer->offset, array->type, (uint64_t)index)).text,
        changed);
}

void pc_trial_judge(pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    pc_station *station = trial->station;
    pc_verdict *verdict = trial->verdict;
    pc_call outputs = shape->call;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        pc_place_array(&outputs, &shape->arrays[a],
                       station->arena.after + pc_trial_buffer(trial, &shape->arrays[a])->offset);
    }
    *verdict = (pc_verdict){.status = PC_PASS, .has_digest = true};
    verdict->digest = pc_output_digest(shape, trial->contract, &trial->answer->call, &outputs);
    bool ok = check_reference(trial, &outputs) && check_golden(trial) && check_arena(trial, &station->arena);
    for (size_t i = 0; ok && i < trial->extras_used; i++) {
        ok = check_arena(trial, &station->extras[i]);
    }
    if (ok && trial->finding.check != NULL) {
        pc_verdict_fail(verdict, trial->finding.check, "%s", trial->finding.detail);
        verdict->status = PC_NOTE;
    }
}
