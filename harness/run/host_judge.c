#include "ops/arithmetic.h"
#include "ops/compare.h"
#include "ops/data.h"
#include "run/host_method.h"
#include "run/verdict.h"

#include <stdio.h>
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
    pc_differences found;
    if ((trial->outside_contract != NULL ? pc_compare_contents : pc_compare)(
            &trial->work->shape, &trial->contract, &trial->answer->call, outputs, &found)) {
        return true;
    }
    const bool untouched = wrote_nothing(trial);
    for (uint32_t i = 0; untouched && i < found.count; i++) {
        const pc_difference plain = found.items[i];
        snprintf(found.items[i].text, sizeof plain.text, "nothing was written; %.1000s", plain.text);
    }
    return pc_verdict_wrong(trial->verdict, &found);
}

static bool check_golden(const pc_trial *trial) {
    const pc_job *job = trial->work->job;
    const bool frozen = job != NULL && job->frozen && trial->answer->digest == job->golden.answer;
    return !frozen || trial->outside_contract != NULL ||
           pc_check_golden(trial->verdict, &trial->contract, job->golden.answer);
}

/* With no counts to go by, all of an output that ends at one is the subject's. */
static void allow_writes(const pc_trial *trial, const pc_call *counted, pc_arena *arena,
                         const pc_buffer *buffer) {
    const pc_shape *shape = &trial->work->shape;
    const pc_contract *contract = &trial->contract;
    const pc_array *array = buffer->array;
    if (array == NULL || pc_may_overwrite(shape, contract, array) ||
        (counted == NULL && pc_ends_at_count(array))) {
        pc_arena_allow(arena, buffer, 0, buffer->bytes);
    } else if (!pc_is_input(shape, array) && !pc_is_left_out(contract, array)) {
        const size_t item_bytes = pc_type_bytes(array->type);
        for (uint64_t s = 0; s < pc_span_count(shape, array); s++) {
            const pc_span span = pc_defined_span(shape, array, counted != NULL ? counted : &shape->call, s);
            pc_arena_allow(arena, buffer, span.begin * item_bytes, span.end * item_bytes);
        }
    }
}

/* Counts the bytes that changed from `begin` up to `end`, and finds the first. */
static uint64_t count_changed(const pc_arena *arena, size_t begin, size_t end, size_t *first) {
    uint64_t changed = 0;
    for (size_t i = end; i-- > begin;) {
        if (arena->before[i] != arena->after[i]) {
            changed++;
            *first = i;
        }
    }
    return changed;
}

static void check_guard(const pc_arena *arena, const pc_buffer *buffer, size_t begin, size_t end,
                        pc_verdict *strays) {
    size_t first = 0;
    const uint64_t changed = count_changed(arena, begin, end, &first);
    if (changed > 0) {
        pc_verdict_outside(strays, buffer, (int64_t)first - (int64_t)buffer->offset, changed);
    }
}

static void check_inside(const pc_trial *trial, const pc_arena *arena, const pc_buffer *buffer,
                         pc_verdict *strays) {
    size_t first = 0;
    if (count_changed(arena, buffer->offset, buffer->offset + buffer->bytes, &first) == 0) {
        return;
    }
    const pc_array *array = buffer->array;
    const uint64_t index = (first - buffer->offset) / pc_buffer_item_bytes(buffer);
    pc_verdict_touched(pc_verdict_for_stray_in(trial, array, strays), &trial->work->shape, &trial->contract,
                       array, index, pc_get(arena->before + buffer->offset, array->type, index),
                       pc_get(arena->after + buffer->offset, array->type, index));
}

/* The guard band between two buffers is split between them. */
static void check_arena(const pc_trial *trial, const pc_call *counted, pc_arena *arena, pc_verdict *strays) {
    for (uint32_t b = 0; b < arena->buffer_count; b++) {
        allow_writes(trial, counted, arena, &arena->buffers[b]);
    }
    if (memcmp(arena->before, arena->after, arena->used) == 0) {
        return;
    }
    size_t begin = 0;
    for (uint32_t b = 0; b < arena->buffer_count; b++) {
        const pc_buffer *buffer = &arena->buffers[b];
        const size_t past = buffer->offset + buffer->bytes;
        const size_t end = b + 1 < arena->buffer_count ? (past + buffer[1].offset) / 2 : arena->used;
        check_guard(arena, buffer, begin, buffer->offset, strays);
        check_inside(trial, arena, buffer, strays);
        check_guard(arena, buffer, past, end, strays);
        begin = end;
    }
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
    pc_verdict strays = {0};
    check_arena(trial, counted, &station->arena, &strays);
    for (size_t i = 0; i < trial->extras_used; i++) {
        check_arena(trial, counted, &station->extras[i], &strays);
    }
    pc_verdict_outrank(trial->verdict, &strays);
    if (trial->verdict->status == PC_PASS && trial->finding.check != NULL) {
        pc_verdict_fail(trial->verdict, trial->finding.check, "%s", trial->finding.detail);
        trial->verdict->status = PC_NOTE;
    }
}

void pc_judge_on_host(pc_trial *trial) {
    if (trial->erred) {
        pc_judge_memory(trial, NULL);
        return;
    }
    const pc_call outputs = pc_outputs_on_host(trial);
    const pc_call *answer = &trial->answer->call;
    const pc_array *counts = pc_counts_of(&trial->work->shape);
    *trial->verdict = (pc_verdict){.status = PC_PASS};
    pc_judge_outputs(trial, &outputs);
    const bool miscounted =
        counts != NULL && memcmp(answer->count_out, outputs.count_out, pc_array_bytes(counts)) != 0;
    pc_judge_memory(trial, miscounted ? NULL : answer);
}
