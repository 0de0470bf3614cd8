#include "verify/flaws.h"

#include "base/text.h"
#include "ops/common/data.h"
#include "verify/certificate.h"

#include <inttypes.h>

static uint64_t right_length(const pc_task *task, const pc_array *array) {
    const int64_t counts[] = {(int64_t)task->counts.first, (int64_t)task->counts.second};
    return task->tree != NULL ? pc_defined_length(array, counts) : array->length;
}

void pc_doubt_all_outputs(const pc_checker *checker, pc_damage damage, const char *text,
                          pc_differences *found) {
    const pc_shape *shape = checker->shape;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        const bool counted = array == pc_counts_of(shape) && checker->task.tree != NULL;
        if (!counted && !pc_is_left_out(&checker->task.contract, array)) {
            pc_wrong_items wrong = pc_all_wrong_items(array, array->length);
            wrong.damage = damage;
            pc_add_difference(found, &wrong, text);
        }
    }
}

/* With the items around it. */
static pc_error describe_first(pc_checker *checker, const pc_tally *tally) {
    const pc_flaw *flaw = &tally->flaw;
    const pc_array *array = pc_checker_array(checker, flaw->slot);
    const pc_task host = pc_checker_on_host(checker);
    pc_error difference;
    pc_set_error(&difference, "%s: %" PRIu64 " flaws, the first in %s at %" PRIu64, flaw->property,
                 tally->flaws, array->name, flaw->index);
    for (uint64_t i = flaw->index > 0 ? flaw->index - 1 : 0; i <= flaw->index + 1 && i < array->length; i++) {
        const bool expected = i == flaw->index && flaw->has_expected;
        pc_append(difference.text, sizeof difference.text, "\n%c %" PRIu64 "   %s%s%s",
                  i == flaw->index ? '>' : ' ', i,
                  expected ? pc_print_item(array->type, flaw->expected).text : "", expected ? "   " : "",
                  pc_print_item(array->type, pc_stored(&host, flaw->slot, i)).text);
    }
    return difference;
}

/* A step that covers a chunk of the input stands for the same part of the output. */
static void draw_map(pc_checker *checker, pc_step step, uint64_t steps, pc_map *map) {
    const bool by_chunks = (step.traits & PC_STEP_BY_CHUNKS) != 0;
    map->items = by_chunks ? checker->task.call.n : steps;
    for (uint64_t s = 0; s < pc_map_stretches(steps); s++) {
        const uint64_t begin = pc_stretch_start(steps, s);
        const uint64_t end = pc_stretch_start(steps, s + 1);
        map->digits[s] = pc_map_digit(pc_checker_run(checker, step, begin, end).flaws,
                                      (end - begin) * (by_chunks ? PC_CHUNK : 1));
    }
}

/* The device gives only the first flaw and their number. So the step is taken again with the flaws like the
 * first passed over, until none is left. Where several items are wrong, their places stay unknown. */
static void itemise(pc_checker *checker, pc_step step, uint64_t steps, pc_tally tally,
                    pc_differences *found) {
    pc_task *task = &checker->task;
    pc_wrong_items *of_slot[PC_SLOTS] = {0};
    while (tally.flaws > 0) {
        const pc_flaw flaw = tally.flaw;
        if (of_slot[flaw.slot] == NULL) {
            const pc_array *array = pc_checker_array(checker, flaw.slot);
            const pc_wrong_items none = pc_no_wrong_items(array, right_length(task, array));
            pc_add_difference(found, &none, describe_first(checker, &tally).text);
            of_slot[flaw.slot] = &found->items[found->count - 1].wrong;
        }
        pc_wrong_items *wrong = of_slot[flaw.slot];
        pc_add_item_pair(wrong, (pc_item_pair){flaw.expected, flaw.got});
        wrong->more_pairs |= !flaw.has_expected;
        task->passed_over[task->passed_over_count++] =
            wrong->more_pairs ? pc_slot_key(flaw.slot) : pc_item_key(flaw.slot, flaw.expected, flaw.got);
        const pc_tally rest = pc_checker_run(checker, step, 0, steps);
        wrong->count += tally.flaws - rest.flaws;
        wrong->first = wrong->count == 1 ? flaw.index : 0;
        wrong->last = wrong->count == 1 ? flaw.index : wrong->length - 1;
        if (rest.flaws >= tally.flaws || (rest.flaws > 0 && task->passed_over_count == PC_MOST_PASSED_OVER)) {
            checker->disagreed = true;
            break;
        }
        tally = rest;
    }
    task->passed_over_count = 0;
}

void pc_describe_flaws(pc_checker *checker, pc_step step, uint64_t steps, pc_tally tally,
                       pc_differences *found) {
    if (tally.flaws == 0) {
        pc_doubt_all_outputs(checker, PC_CHANGED,
                             "items lost or invented: the output is not a rearrangement of the input", found);
        return;
    }
    draw_map(checker, step, steps, &found->map);
    if (checker->itemises && (step.traits & PC_STEP_FINDS_SINGLE_ITEMS)) {
        itemise(checker, step, steps, tally, found);
        return;
    }
    const pc_certificate *certificate = checker->shape->op->certificate;
    const pc_damage damage =
        checker->itemises && certificate->damage != NULL ? certificate->damage(checker) : PC_CHANGED;
    pc_doubt_all_outputs(checker, damage, describe_first(checker, &tally).text, found);
}
