#include "verify/certificate.h"
#include "ops/common/op.h"
#include "verify/flaws.h"
#include "verify/tree.h"

const char *pc_lacks_certificate(const pc_shape *shape, const pc_contract *contract) {
    const pc_certificate *certificate = shape->op->certificate;
    if (shape->from_file) {
        return "its input is a file";
    }
    if (shape->op->across_ranks) {
        return "no one device holds its output";
    }
    if (certificate == NULL) {
        return "its op has no certificate";
    }
    if (!certificate->takes_several_answers && pc_is_validated(shape, &shape->call, contract)) {
        return "several answers are right";
    }
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        if (array->slot == offsetof(pc_call, items_in) && array->source.pattern.kind == PC_NANS &&
            shape->call.with != PC_SUM) {
            return "the certificates' minima and maxima take no NaNs";
        }
        if (pc_slot_at(array->slot) >= (pc_is_input(shape, array) ? PC_INPUT_SLOTS : PC_SLOTS)) {
            return "one of its arrays has no slot in verify/slot.h";
        }
    }
    return certificate->lacks != NULL ? certificate->lacks(shape, contract) : NULL;
}

bool pc_certificate_reads_at_random(const pc_shape *shape) {
    const pc_certificate *certificate = shape->op->certificate;
    return certificate != NULL && certificate->reads_at_random != NULL &&
           certificate->reads_at_random(&shape->call);
}

uint64_t pc_certificate_bytes(const pc_shape *shape, const pc_contract *contract) {
    const pc_certificate *certificate = shape->op->certificate;
    return certificate->bytes != NULL ? certificate->bytes(&shape->call, contract) : 0;
}

bool pc_certify(pc_checker *checker, void *memory, int64_t counts[2], pc_differences *found) {
    pc_clear_differences(found);
    checker->memory = memory;
    checker->counts = counts;
    /* Once the device has gone wrong, nothing that it finds can be relied on. */
    if (checker->disagreed) {
        pc_doubt_all_outputs(checker, PC_CHANGED, "the device's counts are wrong", found);
        return false;
    }
    checker->shape->op->certificate->certify(checker, found);
    return found->count == 0;
}

bool pc_step_holds(pc_checker *checker, pc_step step, uint64_t steps, pc_differences *found) {
    const pc_tally tally = pc_checker_run(checker, step, 0, steps);
    if (tally.flaws == 0 && tally.sum == 0) {
        return true;
    }
    pc_describe_flaws(checker, step, steps, tally, found);
    return false;
}

bool pc_keys_have_nans(const pc_shape *shape) {
    return pc_type_is_float(shape->call.key) && pc_has_nans(shape->arrays[0].source.pattern.kind);
}

const char *pc_lacks_origins(const pc_shape *shape, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    if ((contract->float_order == PC_LESS_ORDER && pc_keys_have_nans(shape)) ||
        (pc_type_is_float(call->key) && contract->window_excludes_zeros && pc_call_has_window(call))) {
        return "its keys may be outside the contract";
    }
    const bool fits = call->value == PC_NONE || call->argsort || call->n == 0 ||
                      call->n - 1 <= pc_ones(8 * pc_type_bytes(call->value));
    return fits ? NULL : "its values are too narrow to hold a position";
}

/* Under a mask, a byte of a fill value can be zero. */
void pc_clear_marks(pc_checker *checker, const uint8_t *marks, uint64_t count) {
    const uint64_t mask = checker->task.fill_mask;
    checker->task.fill_mask = 0;
    pc_checker_fill(checker, marks, count);
    checker->task.fill_mask = mask;
}

int64_t pc_stored_count(pc_checker *checker, uint64_t index) {
    const pc_task host = pc_checker_on_host(checker);
    return (int64_t)pc_stored(&host, PC_SLOT(count_out), index);
}

/* Only whole nodes are ever read. */
static uint32_t levels_for(uint64_t n) {
    uint32_t levels = 1;
    while (pc_items_under(levels) <= n) {
        levels++;
    }
    return levels;
}

uint64_t pc_tree_bytes_for(uint64_t leaves) {
    return pc_nodes_below(leaves, levels_for(leaves)) * sizeof(pc_node);
}

uint64_t pc_tree_bytes(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    return pc_tree_bytes_for(call->n);
}

bool pc_build_tree(pc_checker *checker, pc_step step, pc_fold_function fold, pc_differences *found) {
    pc_task *task = &checker->task;
    task->tree = checker->memory;
    for (task->level = 0; task->level < levels_for(task->leaves); task->level++) {
        pc_checker_run(checker, step, 0, pc_nodes_in(task->leaves, task->level));
    }
    const pc_task host = pc_checker_on_host(checker);
    task->counts = fold(&host, 0, task->leaves);
    /* Ranks from a wrong tree could lead outside the outputs. */
    if (checker->disagreed) {
        pc_doubt_all_outputs(checker, PC_CHANGED, "the device's counts are wrong", found);
        return false;
    }
    return true;
}

void pc_certify_compaction(pc_checker *checker, pc_step step, pc_differences *found) {
    const pc_task *task = &checker->task;
    int64_t *counts = checker->counts;
    counts[0] = (int64_t)task->counts.first;
    counts[1] = (int64_t)task->counts.second;
    int64_t stored[2] = {0};
    for (uint64_t i = 0; i < pc_counts_of(checker->shape)->length; i++) {
        stored[i] = pc_stored_count(checker, i);
    }
    pc_compare_counts(checker->shape, counts, stored, found);
    if (found->count == 0 || checker->itemises) {
        pc_step_holds(checker, step, pc_nodes_in(task->call.n, 0), found);
    }
}
