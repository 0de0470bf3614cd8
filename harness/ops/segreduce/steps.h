/* The device's part of the certificate of segreduce: each output is what a tree of reductions gives for its
 * segment. */
#ifndef PC_OPS_SEGREDUCE_STEPS_H
#define PC_OPS_SEGREDUCE_STEPS_H

#include "verify/tree.h"

/* A node holds a value, and one more than the position that it came from, so that 0 means no item. */
PC_ANYWHERE pc_node pc_reduction_leaf(const pc_task *task, uint64_t i) {
    return pc_make_node((uint64_t)pc_input(task, PC_SLOT(items_in), i), i + 1);
}

PC_ANYWHERE pc_node pc_reduce_nodes(const pc_task *task, pc_node left, pc_node right) {
    if (left.second == 0) {
        return right;
    }
    const uint64_t value = (uint64_t)pc_apply(task->call.with, task->accumulator, left.first, right.first);
    return pc_make_node(value, value == left.first ? left.second : right.second);
}

PC_ANYWHERE pc_node pc_fold_reduction(const pc_task *task, uint64_t begin, uint64_t end) {
    return pc_fold(task, pc_reduction_leaf, pc_reduce_nodes, begin, end);
}

PC_ANYWHERE void pc_build_reduction(const pc_task *task, uint64_t index, pc_tally *tally) {
    pc_fold_node(task, pc_reduction_leaf, pc_reduce_nodes, index, tally);
}

PC_STEP(pc_reduction_tree_step, pc_build_reduction, PC_STEP_WRITES_TREE | PC_STEP_LONG | PC_STEP_NARROWED);

PC_ANYWHERE void pc_reduced(const pc_task *task, uint64_t segment, pc_tally *tally) {
    const pc_operator with = task->call.with;
    const pc_span span = pc_segment(task->segments, segment);
    const pc_node found = pc_fold_reduction(task, span.begin, span.end);
    const bool empty = span.begin == span.end;
    /* The largest finite float lies one below infinity. */
    const bool finite =
        with != PC_SUM && task->accumulator.exponent_width != 0 && !task->contract.starts_from_infinity;
    const pc_bits start = task->call.init - finite;
    if (with == PC_ARGMIN || with == PC_ARGMAX) {
        pc_expect_computed(task, tally, PC_SLOT(items_out), segment, empty ? start : found.first);
        pc_expect_computed(task, tally, PC_SLOT(indices_out), segment,
                           empty ? (uint64_t)task->contract.empty_index : found.second - 1 - span.begin);
    } else {
        pc_expect_computed(task, tally, PC_SLOT(items_out), segment,
                           empty ? start : pc_apply(with, task->accumulator, start, found.first));
    }
}

PC_STEP(pc_reduced_step, pc_reduced, PC_STEP_LONG | PC_STEP_FINDS_SINGLE_ITEMS);

#endif
