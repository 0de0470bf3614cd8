#include "ops/common/arithmetic.h"
#include "ops/common/compare.h"
#include "ops/common/data.h"
#include "run/check/host_method.h"
#include "run/check/verdict.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const pc_buffer *pc_execution_buffer(const pc_execution *execution, const pc_array *array) {
    const pc_buffer *buffer = execution->thread->guarded.buffers;
    while (buffer->array != array && buffer->array->replaces != array) {
        buffer++;
    }
    return buffer;
}

static bool wrote_nothing(const pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    const pc_guarded_memory *guarded = &execution->thread->guarded;
    /* Across ranks, the arena holds only this rank's part. */
    bool untouched = !shape->op->across_ranks;
    for (uint32_t a = shape->input_count; untouched && a < shape->array_count; a++) {
        const pc_buffer *buffer = pc_execution_buffer(execution, &shape->arrays[a]);
        untouched =
            memcmp(guarded->before + buffer->offset, guarded->after + buffer->offset, buffer->bytes) == 0;
    }
    return untouched;
}

/* A pattern has its sharp outputs by design, but a user must learn how little of the data was checked. */
static void note_unjudged(const pc_execution *execution, uint64_t count) {
    if (count > 0 && execution->data->shape.from_file) {
        pc_verdict_fail(
            execution->verdict, PC_CHECK_REFERENCE,
            "%" PRIu64
            " outputs were hardly checked: rounding could change each by as much as its terms come to",
            count);
        execution->verdict->status = PC_NOTE;
    }
}

static bool check_reference(const pc_execution *execution, const pc_call *outputs) {
    pc_differences found;
    if ((execution->outside_contract != NULL ? pc_compare_contents : pc_compare)(
            &execution->data->shape, &execution->contract, &execution->answer->call, outputs, &found)) {
        note_unjudged(execution, found.unjudged);
        return true;
    }
    const bool untouched = wrote_nothing(execution);
    for (uint32_t i = 0; untouched && i < found.count; i++) {
        const pc_difference plain = found.items[i];
        snprintf(found.items[i].text, sizeof plain.text, "nothing was written; %.1000s", plain.text);
    }
    return pc_verdict_wrong(execution->verdict, &found);
}

static bool check_golden(const pc_execution *execution) {
    const pc_job *job = execution->data->job;
    const bool frozen = job != NULL && job->frozen && execution->answer->digest == job->golden.answer;
    if (!frozen || execution->outside_contract != NULL ||
        pc_is_validated(&execution->data->shape, &execution->answer->call, &execution->contract)) {
        return true;
    }
    return pc_check_golden(execution->verdict, &execution->contract, job->golden.answer);
}

/* With no counts to go by, all of an output that ends at one is the subject's. */
static void allow_writes(const pc_execution *execution, const pc_call *counted, pc_guarded_memory *guarded,
                         const pc_buffer *buffer) {
    const pc_shape *shape = &execution->data->shape;
    const pc_contract *contract = &execution->contract;
    const pc_array *array = buffer->array;
    if (array == NULL || pc_may_overwrite(shape, contract, array) ||
        (counted == NULL && pc_ends_at_count(array))) {
        pc_guarded_allow(guarded, buffer, 0, buffer->bytes);
    } else if (!pc_is_input(shape, array) && !pc_is_left_out(contract, array)) {
        const size_t item_bytes = pc_type_bytes(array->type);
        for (uint64_t s = 0; s < pc_span_count(shape, array); s++) {
            const pc_span span =
                pc_defined_span(shape, array, counted != NULL ? counted : &execution->data->inputs, s);
            pc_guarded_allow(guarded, buffer, span.begin * item_bytes, span.end * item_bytes);
        }
    }
}

/* Counts the bytes that changed from `begin` up to `end`, and finds the first. */
static uint64_t count_changed(const pc_guarded_memory *guarded, size_t begin, size_t end, size_t *first) {
    uint64_t changed = 0;
    for (size_t i = end; i-- > begin;) {
        if (guarded->before[i] != guarded->after[i]) {
            changed++;
            *first = i;
        }
    }
    return changed;
}

static void check_guard(const pc_guarded_memory *guarded, const pc_buffer *buffer, size_t begin, size_t end,
                        pc_verdict *strays) {
    size_t first = 0;
    const uint64_t changed = count_changed(guarded, begin, end, &first);
    if (changed > 0) {
        pc_verdict_outside(strays, buffer, (int64_t)first - (int64_t)buffer->offset, changed);
    }
}

static void check_inside(const pc_execution *execution, const pc_guarded_memory *guarded,
                         const pc_buffer *buffer, pc_verdict *strays) {
    size_t first = 0;
    if (count_changed(guarded, buffer->offset, buffer->offset + buffer->bytes, &first) == 0) {
        return;
    }
    const pc_array *array = buffer->array;
    const uint64_t index = (first - buffer->offset) / pc_buffer_item_bytes(buffer);
    pc_verdict_touched(pc_verdict_for_stray_in(execution, array, strays), &execution->data->shape,
                       &execution->contract, array, index,
                       pc_get(guarded->before + buffer->offset, array->type, index),
                       pc_get(guarded->after + buffer->offset, array->type, index));
}

/* The guard region between two buffers is split between them. */
static void check_guarded(const pc_execution *execution, const pc_call *counted, pc_guarded_memory *guarded,
                          pc_verdict *strays) {
    for (uint32_t b = 0; b < guarded->buffer_count; b++) {
        allow_writes(execution, counted, guarded, &guarded->buffers[b]);
    }
    if (memcmp(guarded->before, guarded->after, guarded->used) == 0) {
        return;
    }
    size_t begin = 0;
    for (uint32_t b = 0; b < guarded->buffer_count; b++) {
        const pc_buffer *buffer = &guarded->buffers[b];
        const size_t past = buffer->offset + buffer->bytes;
        const size_t end = b + 1 < guarded->buffer_count ? (past + buffer[1].offset) / 2 : guarded->used;
        check_guard(guarded, buffer, begin, buffer->offset, strays);
        check_inside(execution, guarded, buffer, strays);
        check_guard(guarded, buffer, past, end, strays);
        begin = end;
    }
}

void pc_judge_scratch_guards(const pc_thread *thread, pc_verdict *strays) {
    const pc_guarded_memory *guarded = &thread->guarded;
    const pc_buffer *scratch = guarded->buffers;
    check_guard(guarded, scratch, 0, scratch->offset, strays);
    check_guard(guarded, scratch, scratch->offset + scratch->bytes, guarded->used, strays);
}

pc_call pc_outputs_on_host(const pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    pc_call outputs = shape->call;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        pc_place_array(&outputs, &shape->arrays[a],
                       execution->thread->guarded.after +
                           pc_execution_buffer(execution, &shape->arrays[a])->offset);
    }
    return outputs;
}

bool pc_judge_outputs(const pc_execution *execution, const pc_call *outputs) {
    execution->verdict->timing.bytes =
        pc_case_data_traffic(execution->data, &execution->contract, execution->answer->call.count_out);
    execution->verdict->has_digest = true;
    execution->verdict->digest =
        pc_output_digest(&execution->data->shape, &execution->contract, &execution->answer->call, outputs);
    return check_reference(execution, outputs) && check_golden(execution);
}

void pc_judge_memory(const pc_execution *execution, const pc_call *counted) {
    pc_thread *thread = execution->thread;
    pc_verdict strays = {0};
    check_guarded(execution, counted, &thread->guarded, &strays);
    for (size_t i = 0; i < execution->extras_used; i++) {
        check_guarded(execution, counted, &thread->extras[i], &strays);
    }
    pc_verdict_outrank(execution->verdict, &strays);
    if (execution->verdict->status == PC_PASS && execution->finding.check != NULL) {
        pc_verdict_detected(execution->verdict, &execution->finding);
        execution->verdict->status = PC_NOTE;
    }
}

void pc_judge_on_host(pc_execution *execution) {
    if (execution->erred) {
        pc_judge_memory(execution, NULL);
        return;
    }
    const pc_call outputs = pc_outputs_on_host(execution);
    const pc_call *answer = &execution->answer->call;
    const pc_array *counts = pc_counts_of(&execution->data->shape);
    *execution->verdict = (pc_verdict){.status = PC_PASS};
    pc_judge_outputs(execution, &outputs);
    const bool miscounted =
        counts != NULL && memcmp(answer->count_out, outputs.count_out, pc_array_bytes(counts)) != 0;
    pc_judge_memory(execution, miscounted ? NULL : answer);
}
