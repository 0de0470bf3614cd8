#include "verify/checker.h"

#include <string.h>

/* The host repeats windows of a task: the first, the last, and random ones. */
enum {
    WINDOWS = 4,
    WINDOW_STEPS = 32
};

void pc_checker_init(pc_checker *checker, pc_link link, const pc_shape *shape, const pc_contract *contract,
                     const pc_call *call, const pc_segments *segments, uint64_t seed) {
    checker->link = link;
    checker->shape = shape;
    checker->random = seed;
    checker->disagreed = false;
    checker->itemises = false;
    pc_task *task = &checker->task;
    *task = (pc_task){
        .fill_seed = seed,
        .call = shape->call,
        .contract = *contract,
        .order = pc_order_of(call, contract),
        .accumulator = pc_encoding_of(call->item_out),
        .regenerate = call->inplace || contract->clobbers_input,
        .segments = segments,
        .leaves = shape->call.n,
    };
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        const uint32_t slot = pc_slot_at(array->slot);
        task->views[slot] = (pc_view){pc_array_in(call, array), pc_encoding_of(array->type),
                                      pc_is_struct(array->type) ? pc_type_bytes(array->type) : 0};
        if (pc_is_input(shape, array)) {
            task->sources[slot] = array->source;
        }
    }
}

const pc_array *pc_checker_array(const pc_checker *checker, uint32_t slot) {
    const pc_array *array = checker->shape->arrays;
    while (pc_slot_at(array->slot) != slot) {
        array++;
    }
    return array;
}

static pc_bits fetch(void *fetcher, const void *address, uint32_t bytes) {
    pc_checker *checker = fetcher;
    const size_t offset = (uintptr_t)address % PC_LINE_BYTES;
    const char *start = (const char *)address - offset;
    const size_t line = pc_mix((uintptr_t)start) % PC_LINES;
    if (checker->line_starts[line] != start) {
        checker->link.read_line(checker->link.context, start, checker->lines[line]);
        checker->line_starts[line] = start;
    }
    pc_bits item = 0;
    memcpy(&item, checker->lines[line] + offset, bytes);
    return item;
}

pc_task pc_checker_on_host(pc_checker *checker) {
    pc_task task = checker->task;
    task.fetch = fetch;
    task.fetcher = checker;
    task.regenerate = true;
    task.segments = task.segments != NULL ? &checker->shape->segments : NULL;
    memset(checker->line_starts, 0, sizeof checker->line_starts);
    return task;
}

/* Where the device made something, the host looks at what it made. */
static pc_task to_repeat(pc_checker *checker) {
    pc_task task = pc_checker_on_host(checker);
    if (task.step.traits & PC_STEP_WRITES_INPUT) {
        task.step = pc_untouched_step;
        task.original = task.slot;
        task.extent = PC_WHOLE;
    } else if (task.step.traits & PC_STEP_WRITES_FILL) {
        task.step = pc_still_filled_step;
        task.range = (pc_span){8 * task.begin, 8 * task.end};
    }
    return task;
}

static pc_tally repeat_all(pc_checker *checker, pc_tally device) {
    const pc_step step = checker->task.step;
    const pc_task task = to_repeat(checker);
    pc_tally host;
    checker->link.stream(checker->link.context, &task, &host);
    if (step.traits & (PC_STEP_WRITES_FILL | PC_STEP_WRITES_INPUT | PC_STEP_WRITES_TREE)) {
        checker->disagreed |= host.flaws > 0;
        return (pc_tally){.sum = device.sum};
    }
    return host;
}

static void repeat_windows(pc_checker *checker, pc_tally *found) {
    pc_task task = to_repeat(checker);
    const uint64_t steps = task.end - task.begin;
    const uint64_t most = (task.step.traits & PC_STEP_LONG) ? 1 : WINDOW_STEPS;
    const uint64_t length = steps < most ? steps : most;
    for (uint32_t window = 0; window < WINDOWS; window++) {
        checker->random = pc_mix(checker->random + 1);
        const uint64_t offset =
            window < 2 ? window * (steps - length) : checker->random % (steps - length + 1);
        task.begin = checker->task.begin + offset;
        task.end = task.begin + length;
        pc_perform_here(&task, found);
    }
}

pc_tally pc_checker_run(pc_checker *checker, pc_step step, uint64_t begin, uint64_t end) {
    pc_task *task = &checker->task;
    pc_tally tally = {0};
    pc_tally repeated = {0};
    if (begin >= end) {
        return tally;
    }
    task->view = task->views[task->slot];
    task->source = task->sources[task->slot < PC_INPUT_SLOTS ? task->slot : 0];
    task->step = step;
    task->begin = begin;
    task->end = end;
    checker->link.perform(checker->link.context, task, (step.traits & PC_STEP_WRITES_FILL) ? NULL : &tally);
    if (checker->link.stream != NULL) {
        return repeat_all(checker, tally);
    }
    if (tally.flaws > 0 && ~tally.first_step >= begin && ~tally.first_step < end) {
        pc_task first = pc_checker_on_host(checker);
        first.begin = ~tally.first_step;
        first.end = first.begin + 1;
        pc_perform_here(&first, &repeated);
    } else if (!(step.traits & PC_STEP_NOT_SAMPLED)) {
        repeat_windows(checker, &repeated);
    }
    if ((repeated.flaws > 0) != (tally.flaws > 0)) {
        checker->disagreed = true;
        return (pc_tally){0};
    }
    tally.flaw = repeated.flaw;
    return tally;
}

void pc_checker_fill(pc_checker *checker, const void *memory, size_t bytes) {
    pc_checker_run(checker, pc_fill_step, (uintptr_t)memory / 8, ((uintptr_t)memory + bytes + 7) / 8);
}

pc_tally pc_checker_find_overwritten(pc_checker *checker, const void *begin, const void *end) {
    const pc_span range = {(uintptr_t)begin, (uintptr_t)end};
    checker->task.range = range;
    return pc_checker_run(checker, pc_still_filled_step, range.begin / 8,
                          range.begin < range.end ? (range.end + 7) / 8 : 0);
}
