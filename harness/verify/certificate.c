#include "verify/certificate.h"

#include "base/text.h"
#include "ops/data.h"
#include "verify/tree.h"

#include <inttypes.h>

/* Whether a sort must keep -0 and +0 in their order, with no values to show that it has. */
static bool orders_zeros(const pc_call *call, const pc_contract *contract) {
    return (call->op & (PC_SORT | PC_SEGSORT)) != 0 && call->value == PC_NONE &&
           pc_type_is_float(call->key) && !contract->unstable && contract->float_order != PC_TOTAL_ORDER;
}

static const char *lacks_sort_certificate(const pc_shape *shape, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    const bool has_nans = shape->arrays[0].source.pattern.kind == PC_FLOAT_SPECIALS;
    const bool window = pc_call_has_window(call);
    if (pc_type_is_float(call->key) && ((contract->float_order == PC_LESS_ORDER && has_nans) ||
                                        (contract->window_excludes_zeros && window))) {
        return "its keys may be outside the contract";
    }
    if (call->value != PC_NONE) {
        const bool fits =
            call->argsort || call->n == 0 || call->n - 1 <= pc_ones(8 * pc_type_bytes(call->value));
        return fits ? NULL : "its values are too narrow to hold a position";
    }
    const bool hidden_ties =
        (window && !contract->unstable) || (call->op == PC_SEGSORT && orders_zeros(call, contract));
    return hidden_ties ? "it has no values to show the order of keys that tie" : NULL;
}

const char *pc_lacks_certificate(const pc_shape *shape, const pc_contract *contract) {
    if (shape->from_file) {
        return "its input is a file";
    }
    if (shape->op->across_ranks) {
        return "no one device holds its output";
    }
    const pc_call *call = &shape->call;
    if (call->op == PC_SORT || call->op == PC_SEGSORT) {
        return lacks_sort_certificate(shape, contract);
    }
    if (call->op == PC_RELABEL && pc_type_is_float(call->key)) {
        return "float keys that tie can differ";
    }
    return call->ways == 3 && contract->partition_order == PC_ANY_ORDER ? "its three parts may have any order"
                                                                        : NULL;
}

static bool has_tree(const pc_call *call, const pc_contract *contract) {
    return orders_zeros(call, contract) ||
           (call->op & (PC_SELECT | PC_PARTITION | PC_UNIQUE | PC_RLE | PC_SEGREDUCE)) != 0;
}

/* Only whole nodes are ever read. */
static uint32_t levels_for(uint64_t n) {
    uint32_t levels = 1;
    while (pc_items_under(levels) <= n) {
        levels++;
    }
    return levels;
}

uint64_t pc_certificate_bytes(const pc_shape *shape, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    const uint64_t nodes = has_tree(call, contract) ? pc_nodes_below(call->n, levels_for(call->n)) : 0;
    return call->op == PC_RELABEL ? call->n + 8 : nodes * sizeof(pc_node);
}

static void build_tree(pc_checker *checker, pc_node *memory) {
    pc_task *task = &checker->task;
    task->tree = memory;
    for (task->level = 0; task->level < levels_for(task->call.n); task->level++) {
        pc_checker_run(checker, PC_STEP_FOLD, 0, pc_nodes_in(task->call.n, task->level));
    }
    const pc_task host = pc_checker_on_host(checker);
    task->counts = pc_fold(&host, 0, task->call.n);
}

/* With the items around it. */
static void describe_flaw(pc_checker *checker, const pc_tally *tally, pc_error *difference) {
    const pc_flaw *flaw = &tally->flaw;
    const pc_array *array = pc_checker_array(checker, flaw->slot);
    const pc_task host = pc_checker_on_host(checker);
    pc_set_error(difference, "%s: %" PRIu64 " flaws, the first in %s at %" PRIu64, flaw->property,
                 tally->flaws, array->name, flaw->index);
    for (uint64_t i = flaw->index > 0 ? flaw->index - 1 : 0; i <= flaw->index + 1 && i < array->length; i++) {
        const bool expected = i == flaw->index && flaw->has_expected;
        pc_append(difference->text, sizeof difference->text, "\n%c %" PRIu64 "   %s%s%s",
                  i == flaw->index ? '>' : ' ', i,
                  expected ? pc_print_item(array->type, flaw->expected).text : "", expected ? "   " : "",
                  pc_print_item(array->type, pc_stored(&host, flaw->slot, i)).text);
    }
}

/* A step that covers a chunk of the input stands for the same part of the output. */
static void draw_map(pc_checker *checker, pc_step step, uint64_t steps) {
    const bool by_chunks = step == PC_STEP_ZEROS_IN_ORDER || step == PC_STEP_SELECTED || step == PC_STEP_RUNS;
    checker->map.items = by_chunks ? checker->task.call.n : steps;
    for (uint64_t s = 0; s < pc_map_stretches(steps); s++) {
        const uint64_t begin = pc_stretch_start(steps, s);
        const uint64_t end = pc_stretch_start(steps, s + 1);
        checker->map.digits[s] = pc_map_digit(pc_checker_run(checker, step, begin, end).flaws,
                                              (end - begin) * (by_chunks ? PC_CHUNK : 1));
    }
}

static bool holds(pc_checker *checker, pc_step step, uint64_t steps, pc_error *difference) {
    const pc_tally tally = pc_checker_run(checker, step, 0, steps);
    if (tally.flaws > 0) {
        describe_flaw(checker, &tally, difference);
        draw_map(checker, step, steps);
        return false;
    }
    return tally.sum == 0 ||
           PC_FAIL(difference, "items lost or invented: the output is not a rearrangement of the input");
}

static int64_t stored_count(pc_checker *checker, uint64_t index) {
    const pc_task host = pc_checker_on_host(checker);
    return (int64_t)pc_stored(&host, PC_SLOT(count_out), index);
}

static bool has_counts(pc_checker *checker, int64_t counts[2], pc_error *difference) {
    const pc_task *task = &checker->task;
    counts[0] = (int64_t)task->counts.first;
    counts[1] = (int64_t)task->counts.second;
    for (uint64_t i = 0; i < (task->call.ways == 3 ? 2U : 1U); i++) {
        const int64_t stored = stored_count(checker, i);
        if (stored != counts[i]) {
            return PC_FAIL(difference, "wrong %scount: expected %" PRId64 ", got %" PRId64,
                           i == 0 ? "" : "second ", counts[i], stored);
        }
    }
    return true;
}

static bool is_relabelled(pc_checker *checker, uint8_t *marks, int64_t counts[2], pc_error *difference) {
    pc_task *task = &checker->task;
    counts[0] = stored_count(checker, 0);
    if ((uint64_t)counts[0] > task->call.n) {
        return PC_FAIL(difference, "wrong count: got %" PRId64 " for %" PRIu64 " keys", counts[0],
                       task->call.n);
    }
    task->counts.first = (uint64_t)counts[0];
    task->marks = marks;
    pc_checker_soil(checker, marks, task->counts.first);
    return holds(checker, PC_STEP_LABELLED, task->call.n, difference) &&
           holds(checker, PC_STEP_LABEL_USED, task->counts.first, difference);
}

bool pc_certify(pc_checker *checker, void *memory, int64_t counts[2], pc_error *difference) {
    const pc_call *call = &checker->task.call;
    const pc_contract *contract = &checker->task.contract;
    const uint64_t chunks = pc_nodes_in(call->n, 0);
    if (has_tree(call, contract)) {
        build_tree(checker, memory);
    }
    /* Ranks from a wrong tree could lead outside the outputs. */
    if (checker->disagreed) {
        return PC_FAIL(difference, "the device's counts are wrong");
    }
    switch (call->op) {
    case PC_SORT:
    case PC_SEGSORT:
        return holds(checker, PC_STEP_SORTED, call->n, difference) &&
               holds(checker, PC_STEP_ZEROS_IN_ORDER, orders_zeros(call, contract) ? chunks : 0, difference);
    case PC_SCAN:
    case PC_KEYSCAN:
        return holds(checker, PC_STEP_SCANNED, call->n, difference);
    case PC_SELECT:
    case PC_PARTITION:
        return has_counts(checker, counts, difference) &&
               holds(checker, PC_STEP_SELECTED, chunks, difference);
    case PC_UNIQUE:
    case PC_RLE:
        return has_counts(checker, counts, difference) && holds(checker, PC_STEP_RUNS, chunks, difference);
    case PC_HEADS:
        return holds(checker, PC_STEP_HEADS, call->n, difference);
    case PC_SEGREDUCE:
        return holds(checker, PC_STEP_REDUCED, call->segment_count, difference);
    case PC_GATHER:
        return holds(checker, PC_STEP_GATHERED, call->n, difference);
    case PC_RELABEL:
        return is_relabelled(checker, memory, counts, difference);
    default:
        return PC_FAIL(difference, "this op has no certificate");
    }
}
