/* The checks on what a subject left on the device: reference, golden, bounds and input. */
#include "ops/data.h"
#include "run/device_method.h"
#include "run/verdict.h"
#include "verify/certificate.h"

static pc_tally run_on(pc_checker *checker, const pc_array *array, pc_step step, uint64_t begin,
                       uint64_t end) {
    pc_task *task = &checker->task;
    const bool input = pc_is_input(checker->shape, array);
    const pc_array *original = input ? array : array->replaces;
    task->slot = PC_SLOT_AT(array->slot);
    task->original = original != NULL ? PC_SLOT_AT(original->slot) : PC_SLOTS;
    task->by_class = !input && array->content == PC_COMPUTED;
    task->in_segments = array->extent == PC_IN_SEGMENTS && !pc_is_left_out(&task->contract, array);
    return pc_checker_run(checker, step, begin, end);
}

static bool report_touched(const pc_trial *trial, const pc_array *array, uint64_t index, pc_bits was) {
    const pc_task host = pc_checker_on_host(&trial->station->desk->checker);
    return pc_verdict_touched(trial->verdict, &trial->work->shape, &trial->contract, array, index, was,
                              pc_stored(&host, PC_SLOT_AT(array->slot), index));
}

static bool is_untouched(const pc_trial *trial, const pc_array *array, uint64_t begin) {
    const pc_tally tally =
        run_on(&trial->station->desk->checker, array, PC_STEP_UNTOUCHED, begin, array->length);
    return tally.flaws == 0 || report_touched(trial, array, tally.flaw.index, tally.flaw.expected);
}

/* A digest of the memory costs less than making the input again. */
static const pc_array *find_changed_input(const pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    pc_desk *desk = trial->station->desk;
    for (uint32_t a = 0; a < shape->input_count; a++) {
        const pc_array *array = &shape->arrays[a];
        const bool kept =
            desk->fenced[a].buffer.array == array && !pc_may_overwrite(shape, &trial->contract, array);
        if (kept &&
            run_on(&desk->checker, array, PC_STEP_DIGEST, 0, array->length).sum != desk->input_sums[a]) {
            return array;
        }
    }
    return NULL;
}

/* Past the count there is dirt, which goes faster by words, unless the output took an input's place. */
static bool check_rest_of_output(const pc_trial *trial, const pc_fenced *fenced, const int64_t *counts) {
    const pc_shape *shape = &trial->work->shape;
    pc_checker *checker = &trial->station->desk->checker;
    const pc_array *array = fenced->buffer.array;
    if (array == NULL || pc_is_input(shape, array) || pc_may_overwrite(shape, &trial->contract, array)) {
        return true;
    }
    const uint64_t defined = pc_is_left_out(&trial->contract, array) ? 0 : pc_defined_length(array, counts);
    if (array->extent == PC_IN_SEGMENTS && defined > 0) {
        return shape->segments.contiguous || is_untouched(trial, array, 0);
    }
    const uint8_t *start = pc_fenced_start(fenced);
    const bool dirty = array->replaces == NULL &&
                       pc_checker_find_clean(checker, start + defined * pc_type_bytes(array->type),
                                             start + fenced->buffer.bytes)
                               .flaws == 0;
    return dirty || is_untouched(trial, array, defined);
}

static bool check_guards(const pc_trial *trial, const pc_fenced *fenced) {
    pc_checker *checker = &trial->station->desk->checker;
    const uint8_t *start = pc_fenced_start(fenced);
    const pc_tally before = pc_checker_find_clean(checker, fenced->mapping.memory, start);
    const pc_tally after = pc_checker_find_clean(checker, start + fenced->buffer.bytes,
                                                 fenced->mapping.memory + fenced->mapping.bytes);
    const uint64_t address = before.flaws > 0 ? before.flaw.index : after.flaw.index;
    return before.flaws + after.flaws == 0 ||
           pc_verdict_outside(trial->verdict, &fenced->buffer, (int64_t)(address - (uintptr_t)start),
                              before.flaws + after.flaws);
}

static uint64_t digest_outputs(const pc_trial *trial, const int64_t *counts) {
    const pc_shape *shape = &trial->work->shape;
    uint64_t digest = 0;
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        const uint64_t defined =
            pc_is_left_out(&trial->contract, array) ? 0 : pc_defined_length(array, counts);
        digest = pc_chain_digest(
            digest, array, run_on(&trial->station->desk->checker, array, PC_STEP_DIGEST, 0, defined).sum);
    }
    return digest;
}

static bool has_frozen_input(const pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    uint64_t digest = 0;
    for (uint32_t a = 0; a < shape->input_count; a++) {
        digest = pc_chain_digest(digest, &shape->arrays[a], trial->station->desk->input_sums[a]);
    }
    return digest == trial->work->job->golden.input;
}

static void check_all(const pc_trial *trial, bool frozen) {
    pc_desk *desk = trial->station->desk;
    pc_verdict *verdict = trial->verdict;
    const pc_array *changed = find_changed_input(trial);
    desk->checker.task.regenerate |= changed != NULL;
    int64_t counts[2] = {0};
    pc_error difference;
    const bool right = pc_certify(&desk->checker, desk->certificate_memory, counts, &difference) ||
                       pc_verdict_fail(verdict, "reference", "%s", difference.text);
    verdict->map = desk->checker.map;
    verdict->timing.bytes = pc_work_traffic(trial->work, &trial->contract, counts);
    verdict->has_digest = right;
    verdict->digest = right ? digest_outputs(trial, counts) : 0;
    /* The certificate stands for the reference here, so if it passes what the golden file does not, one of
     * them is wrong. */
    if (right && frozen && pc_same_answer(&trial->call, &trial->contract, &(pc_contract){0}) &&
        !pc_check_golden(verdict, &trial->contract, trial->work->job->golden.answer)) {
        pc_verdict_broken(
            verdict, "golden",
            "the harness or its golden file is broken: a certified output is not the frozen answer");
        return;
    }
    /* Stray writes outrank a wrong answer, or a known wrong answer would hide them. */
    desk->checker.disagreed |= changed != NULL && is_untouched(trial, changed, 0);
    bool ok = changed == NULL;
    for (size_t i = 0; ok && i < desk->fenced_count; i++) {
        ok = check_guards(trial, &desk->fenced[i]) &&
             (!right || check_rest_of_output(trial, &desk->fenced[i], counts));
    }
}

void pc_judge_on_device(pc_trial *trial) {
    const bool frozen = trial->work->job != NULL && trial->work->job->frozen;
    *trial->verdict = (pc_verdict){.status = PC_PASS};
    if (frozen && !has_frozen_input(trial)) {
        pc_verdict_broken(trial->verdict, "golden",
                          "the harness, its golden file or the device is broken: the input that the device "
                          "made is not the frozen one");
        return;
    }
    check_all(trial, frozen);
    if (trial->station->desk->checker.disagreed) {
        pc_verdict_broken(trial->verdict, "reference",
                          "the device and the CPU disagree in checking it, so the device may compute "
                          "wrongly; try --verify host");
    }
}
