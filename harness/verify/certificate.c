#include "verify/certificate.h"

#include "ops/op.h"
#include "verify/flaws.h"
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

static bool holds(pc_checker *checker, pc_step step, uint64_t steps, pc_differences *found) {
    const pc_tally tally = pc_checker_run(checker, step, 0, steps);
    if (tally.flaws == 0 && tally.sum == 0) {
        return true;
    }
    pc_describe_flaws(checker, step, steps, tally, found);
    return false;
}

static int64_t stored_count(pc_checker *checker, uint64_t index) {
    const pc_task host = pc_checker_on_host(checker);
    return (int64_t)pc_stored(&host, PC_SLOT(count_out), index);
}

static void certify_compaction(pc_checker *checker, pc_step step, int64_t counts[2], pc_differences *found) {
    const pc_task *task = &checker->task;
    counts[0] = (int64_t)task->counts.first;
    counts[1] = (int64_t)task->counts.second;
    int64_t stored[2] = {0};
    for (uint64_t i = 0; i < pc_counts_of(checker->shape)->length; i++) {
        stored[i] = stored_count(checker, i);
    }
    pc_compare_counts(checker->shape, counts, stored, found);
    if (found->count == 0 || checker->itemises) {
        holds(checker, step, pc_nodes_in(task->call.n, 0), found);
    }
}

static void certify_labels(pc_checker *checker, uint8_t *marks, int64_t counts[2], pc_differences *found) {
    pc_task *task = &checker->task;
    counts[0] = stored_count(checker, 0);
    if ((uint64_t)counts[0] > task->call.n) {
        pc_error text;
        pc_set_error(&text, "wrong count: got %" PRId64 " for %" PRIu64 " keys", counts[0], task->call.n);
        pc_doubt_all_outputs(checker, PC_CHANGED, text.text, found);
        return;
    }
    task->counts.first = (uint64_t)counts[0];
    task->marks = marks;
    pc_checker_soil(checker, marks, task->counts.first);
    if (holds(checker, PC_STEP_LABELLED, task->call.n, found)) {
        holds(checker, PC_STEP_LABEL_USED, task->counts.first, found);
    }
}

bool pc_certify(pc_checker *checker, void *memory, int64_t counts[2], pc_differences *found) {
    const pc_call *call = &checker->task.call;
    const pc_contract *contract = &checker->task.contract;
    pc_clear_differences(found);
    if (has_tree(call, contract)) {
        build_tree(checker, memory);
    }
    /* Ranks from a wrong tree could lead outside the outputs. */
    if (checker->disagreed) {
        pc_doubt_all_outputs(checker, PC_CHANGED, "the device's counts are wrong", found);
        return false;
    }
    switch (call->op) {
    case PC_SORT:
    case PC_SEGSORT:
        if (holds(checker, PC_STEP_SORTED, call->n, found) && orders_zeros(call, contract)) {
            holds(checker, PC_STEP_ZEROS_IN_ORDER, pc_nodes_in(call->n, 0), found);
        }
        break;
    case PC_SCAN:
    case PC_KEYSCAN:
        holds(checker, PC_STEP_SCANNED, call->n, found);
        break;
    case PC_SELECT:
    case PC_PARTITION:
        certify_compaction(checker, PC_STEP_SELECTED, counts, found);
        break;
    case PC_UNIQUE:
    case PC_RLE:
        certify_compaction(checker, PC_STEP_RUNS, counts, found);
        break;
    case PC_HEADS:
        holds(checker, PC_STEP_HEADS, call->n, found);
        break;
    case PC_SEGREDUCE:
        holds(checker, PC_STEP_REDUCED, call->segment_count, found);
        break;
    case PC_GATHER:
        holds(checker, PC_STEP_GATHERED, call->n, found);
        break;
    case PC_RELABEL:
        certify_labels(checker, memory, counts, found);
        break;
    default:
        pc_doubt_all_outputs(checker, PC_CHANGED, "this op has no certificate", found);
    }
    return found->count == 0;
}
