/* A tree of partial results over the input, from which a step can have any range's counts, or its reduction,
 * in a few hundred reads. It is built a level at a time, so no thread waits for another.
 *
 * An op says what the tree holds with two functions: `leaf` gives the node for one item, and `join` the node
 * for two neighbouring ranges, of which the right one is not empty. A node of zeros stands for no items. */
#ifndef PC_VERIFY_TREE_H
#define PC_VERIFY_TREE_H

#include "verify/arithmetic.h"

typedef pc_node (*pc_leaf_function)(const pc_task *task, uint64_t i);
typedef pc_node (*pc_join_function)(const pc_task *task, pc_node left, pc_node right);

/* For functions that take a `leaf` and a `join`. Once they are inlined, no kernel calls through a pointer. */
#define PC_ALWAYS_INLINED PC_ANYWHERE __attribute__((always_inline))

PC_ANYWHERE pc_node pc_make_node(uint64_t first, uint64_t second) {
    const pc_node node = {first, second};
    return node;
}

/* The `join` of a tree of counts. */
PC_ANYWHERE pc_node pc_add_nodes(const pc_task *task, pc_node left, pc_node right) {
    (void)task;
    return pc_make_node(left.first + right.first, left.second + right.second);
}

PC_ANYWHERE uint64_t pc_items_under(uint32_t level) {
    return (uint64_t)PC_CHUNK << (4 * level);
}

PC_ANYWHERE uint64_t pc_nodes_in(uint64_t n, uint32_t level) {
    return (n + pc_items_under(level) - 1) / PC_CHUNK >> (4 * level);
}

/* Where a level starts in the tree. */
PC_ANYWHERE uint64_t pc_nodes_below(uint64_t n, uint32_t level) {
    uint64_t nodes = 0;
    while (level-- > 0) {
        nodes += pc_nodes_in(n, level);
    }
    return nodes;
}

PC_ANYWHERE pc_node pc_node_at(const pc_task *task, uint32_t level, uint64_t index) {
    const pc_bits words =
        pc_peek(task, task->tree, sizeof(pc_node), pc_nodes_below(task->leaves, level) + index);
    return pc_make_node((uint64_t)words, (uint64_t)(words >> 64));
}

/* The items of a chunk end here. */
PC_ANYWHERE uint64_t pc_chunk_end(const pc_task *task, uint64_t chunk) {
    return (chunk + 1) * PC_CHUNK < task->leaves ? (chunk + 1) * PC_CHUNK : task->leaves;
}

/* The node for a range of items. It takes the largest whole node at each place, and single items where none
 * fits. */
PC_ALWAYS_INLINED pc_node pc_fold(const pc_task *task, pc_leaf_function leaf, pc_join_function join,
                                  uint64_t begin, uint64_t end) {
    pc_node total = pc_make_node(0, 0);
    while (begin < end) {
        uint32_t levels = 0;
        while ((begin & (pc_items_under(levels) - 1)) == 0 && begin + pc_items_under(levels) <= end) {
            levels++;
        }
        total = join(task, total,
                     levels == 0 ? leaf(task, begin)
                                 : pc_node_at(task, levels - 1, begin / PC_CHUNK >> (4 * (levels - 1))));
        begin += levels == 0 ? 1 : pc_items_under(levels - 1);
    }
    return total;
}

/* The body of an op's step that builds the tree. The device writes the node, and the host checks what it
 * wrote. */
PC_ALWAYS_INLINED void pc_fold_node(const pc_task *task, pc_leaf_function leaf, pc_join_function join,
                                    uint64_t index, pc_tally *tally) {
    const uint32_t level = task->level;
    const uint64_t children = level == 0 ? PC_CHUNK : PC_FAN;
    const uint64_t below = level == 0 ? task->leaves : pc_nodes_in(task->leaves, level - 1);
    pc_node total = pc_make_node(0, 0);
    for (uint64_t child = index * children; child < (index + 1) * children && child < below; child++) {
        total = join(task, total, level == 0 ? leaf(task, child) : pc_node_at(task, level - 1, child));
    }
    if (task->fetch == NULL) {
        task->tree[pc_nodes_below(task->leaves, level) + index] = total;
        return;
    }
    const pc_node stored = pc_node_at(task, level, index);
    pc_demand(tally, stored.first == total.first && stored.second == total.second, "a wrong count", PC_SLOTS,
              index);
}

#endif
