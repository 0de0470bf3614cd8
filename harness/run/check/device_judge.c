/* The checks on what a subject left on the device: reference, golden, bounds and input. */
#include "base/memory.h"
#include "ops/common/compare.h"
#include "ops/common/data.h"
#include "run/check/device_method.h"
#include "run/check/verdict.h"
#include "verify/certificate.h"

#include <string.h>

/* Up to these sizes the CPU reference takes under a second. */
enum {
    LARGEST_FETCHED = 1 << 22,
    MOST_FETCHED_BYTES = 1 << 29
};

static pc_tally run_on(pc_checker *checker, const pc_array *array, pc_step step, uint64_t begin,
                       uint64_t end) {
    pc_task *task = &checker->task;
    const bool input = pc_is_input(checker->shape, array);
    const pc_array *original = input ? array : array->replaces;
    task->slot = pc_slot_at(array->slot);
    task->original = original != NULL ? pc_slot_at(original->slot) : PC_SLOTS;
    task->by_class = !input && array->content == PC_COMPUTED;
    task->extent = pc_is_left_out(&task->contract, array) ? PC_WHOLE : array->extent;
    return pc_checker_run(checker, step, begin, end);
}

/* Whether it is; if not, that is a fault. */
static bool check_untouched(const pc_execution *execution, const pc_array *array, uint64_t begin,
                            pc_verdict *strays) {
    pc_checker *checker = &execution->thread->checking->checker;
    const pc_tally tally = run_on(checker, array, pc_untouched_step, begin, array->length);
    if (tally.flaws == 0) {
        return true;
    }
    return pc_verdict_touched(pc_verdict_for_stray_in(execution, array, strays), &execution->data->shape,
                              &execution->contract, array, tally.flaw.index, tally.flaw.expected,
                              tally.flaw.got);
}

/* A digest of the memory costs less than making the input again. */
static void check_inputs(const pc_execution *execution, pc_verdict *strays) {
    const pc_shape *shape = &execution->data->shape;
    pc_checker_state *checking = execution->thread->checking;
    for (uint32_t a = 0; a < shape->input_count; a++) {
        const pc_array *array = &shape->arrays[a];
        const bool kept = checking->mapped[a].buffer.array == array &&
                          !pc_may_overwrite(shape, &execution->contract, array);
        if (kept && run_on(&checking->checker, array, pc_digest_step, 0, array->length).sum !=
                        checking->input_sums[a]) {
            checking->checker.task.regenerate = true;
            checking->checker.disagreed |= check_untouched(execution, array, 0, strays);
        }
    }
}

/* Past the count there are fill values, which are checked faster by words, unless the output took an input's
 * place. `counts` is NULL if the subject's are wrong. */
static void check_rest_of_output(const pc_execution *execution, const pc_mapped_buffer *mapped,
                                 const int64_t *counts, pc_verdict *strays) {
    const pc_shape *shape = &execution->data->shape;
    pc_checker *checker = &execution->thread->checking->checker;
    const pc_array *array = mapped->buffer.array;
    if (array == NULL || pc_is_input(shape, array) || pc_may_overwrite(shape, &execution->contract, array) ||
        (counts == NULL && pc_ends_at_count(array))) {
        return;
    }
    const uint64_t defined =
        pc_is_left_out(&execution->contract, array) ? 0 : pc_defined_length(array, counts);
    if (pc_has_spans(array) && defined > 0) {
        if (array->extent == PC_IN_FIRST_K ? shape->call.row_length < shape->call.k
                                           : !shape->segments.contiguous) {
            check_untouched(execution, array, 0, strays);
        }
        return;
    }
    const uint8_t *start = pc_mapped_start(mapped);
    const uint8_t *rest = start + defined * pc_type_bytes(array->type);
    if (array->replaces != NULL ||
        pc_checker_find_overwritten(checker, rest, start + mapped->buffer.bytes).flaws > 0) {
        check_untouched(execution, array, defined, strays);
    }
}

static void check_guard(const pc_execution *execution, const pc_mapped_buffer *mapped, const uint8_t *begin,
                        const uint8_t *end, pc_verdict *strays) {
    const pc_tally tally = pc_checker_find_overwritten(&execution->thread->checking->checker, begin, end);
    if (tally.flaws > 0) {
        pc_verdict_outside(strays, &mapped->buffer,
                           (int64_t)(tally.flaw.index - (uintptr_t)pc_mapped_start(mapped)), tally.flaws);
    }
}

static void check_memory(const pc_execution *execution, const int64_t *counts, pc_verdict *strays) {
    const pc_checker_state *checking = execution->thread->checking;
    for (const pc_mapped_buffer *mapped = checking->mapped;
         mapped < checking->mapped + checking->buffer_count; mapped++) {
        const uint8_t *start = pc_mapped_start(mapped);
        check_guard(execution, mapped, mapped->mapping.memory, start, strays);
        check_guard(execution, mapped, start + mapped->buffer.bytes,
                    mapped->mapping.memory + mapped->mapping.bytes, strays);
        check_rest_of_output(execution, mapped, counts, strays);
    }
}

static uint64_t digest_outputs(const pc_execution *execution, const int64_t *counts) {
    const pc_shape *shape = &execution->data->shape;
    uint64_t digest = 0;
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        const uint64_t defined =
            pc_is_left_out(&execution->contract, array) ? 0 : pc_defined_length(array, counts);
        digest = pc_chain_digest(
            digest, array,
            run_on(&execution->thread->checking->checker, array, pc_digest_step, 0, defined).sum);
    }
    return digest;
}

static bool has_frozen_input(const pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    uint64_t digest = 0;
    for (uint32_t a = 0; a < shape->input_count; a++) {
        digest = pc_chain_digest(digest, &shape->arrays[a], execution->thread->checking->input_sums[a]);
    }
    return digest == execution->data->job->golden.input;
}

/* A certificate shows that outputs are wrong, but the reference shows just which of their items are. The
 * first text and the map stay the certificate's. */
static void compare_on_host(const pc_execution *execution, pc_differences *found) {
    const pc_backend *backend = pc_backend_of(execution);
    pc_case_data data;
    pc_case_data_begin(&data, &execution->data->named, NULL);
    const pc_shape *shape = &data.shape;
    const pc_call *answer = &pc_case_data_answer(&data, &execution->contract)->call;
    pc_call outputs = *answer;
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        pc_place_array(&outputs, array, pc_allocate(pc_array_bytes(array), 1));
        pc_require(backend->copy(pc_array_in(&outputs, array), pc_array_in(&execution->call, array),
                                 pc_array_bytes(array), execution->thread->stream));
    }
    pc_require(backend->synchronise(execution->thread->stream));

    pc_differences exact;
    if (pc_compare(shape, &execution->contract, answer, &outputs, &exact)) {
        execution->thread->checking->checker.disagreed = true;
    } else {
        for (uint32_t i = 0; i < exact.count && exact.items[i].wrong.in_first_text; i++) {
            memcpy(exact.items[i].text, found->items[0].text, sizeof exact.items[i].text);
        }
        exact.map = found->map;
        *found = exact;
    }
    pc_free_outputs(shape, &outputs);
    pc_case_data_end(&data);
}

/* Whether `counts` are right, and are those that the subject gave. */
static bool check_outputs(const pc_execution *execution, bool frozen, int64_t counts[2]) {
    pc_checker_state *checking = execution->thread->checking;
    pc_verdict *verdict = execution->verdict;
    const bool small = pc_longest_array(&execution->data->shape) <= LARGEST_FETCHED &&
                       pc_case_data_device_bytes(execution->data) <= MOST_FETCHED_BYTES;
    checking->checker.itemises = execution->excusable && !small;
    pc_differences found;
    if (!pc_certify(&checking->checker, checking->certificate_memory, counts, &found)) {
        if (execution->excusable && small) {
            compare_on_host(execution, &found);
        }
        pc_verdict_wrong(verdict, &found);
        verdict->partial |= !execution->excusable;
        /* Only a tree of counts gives the right ones. */
        return checking->checker.task.tree != NULL && strcmp(found.items[0].wrong.array, "count_out") != 0;
    }
    verdict->timing.bytes = pc_case_data_traffic(execution->data, &execution->contract, counts);
    verdict->has_digest = true;
    verdict->digest = digest_outputs(execution, counts);
    /* The certificate stands for the reference here, so if it passes what the golden file does not, one of
     * them is wrong. */
    if (frozen && pc_same_answer(&execution->call, &execution->contract, &(pc_contract){0}) &&
        !pc_check_golden(verdict, &execution->contract, execution->data->job->golden.answer)) {
        pc_verdict_broken(
            verdict, PC_CHECK_GOLDEN,
            "the harness or its golden file is broken: a certified output is not the frozen answer");
    }
    return true;
}

static void check_all(const pc_execution *execution, bool frozen) {
    pc_verdict strays = {0};
    int64_t counts[2] = {0};
    check_inputs(execution, &strays);
    const bool counted = !execution->erred && check_outputs(execution, frozen, counts);
    if (!execution->verdict->harness_broke) {
        check_memory(execution, counted ? counts : NULL, &strays);
        pc_verdict_outrank(execution->verdict, &strays);
    }
}

void pc_judge_on_device(pc_execution *execution) {
    const bool frozen = execution->data->job != NULL && execution->data->job->frozen;
    if (!execution->erred) {
        *execution->verdict = (pc_verdict){.status = PC_PASS};
    }
    if (frozen && !has_frozen_input(execution)) {
        pc_verdict_broken(execution->verdict, PC_CHECK_GOLDEN,
                          "the harness, its golden file or the device is broken: the input that the device "
                          "made is not the frozen one");
        return;
    }
    check_all(execution, frozen);
    if (execution->thread->checking->checker.disagreed) {
        pc_verdict_broken(execution->verdict, PC_CHECK_REFERENCE,
                          "the device and the CPU disagree in checking it, so the device may compute "
                          "wrongly; try --verify host");
    }
}
