/* A plain tree over the input, from which any range's counts, or its reduction, can be had in a few hundred
 * reads. It is built a level at a time, so no thread waits for another. */
#ifndef PC_VERIFY_TREE_H
#define PC_VERIFY_TREE_H

#include "verify/arithmetic.h"

/* A reduction's position for no item at all. */
#define PC_NOWHERE UINT64_MAX

PC_ANYWHERE pc_node pc_make_node(uint64_t first, uint64_t second) {
    const pc_node node = {first, second};
    return node;
}

/* What item i counts for in each op that has a tree. */
PC_ANYWHERE pc_node pc_leaf(const pc_task *task, uint64_t i) {
    const pc_call *call = &task->call;
    switch (call->op) {
    case PC_SORT: {
        /* The zeros, and the keys that come before them. */
        const pc_bits rank = pc_rank_of(&task->order, pc_input(task, PC_SLOT(keys_in), i));
        return pc_make_node(rank == pc_rank_of(&task->order, 0), rank < pc_rank_of(&task->order, 0));
    }
    case PC_SELECT:
    case PC_PARTITION: {
        const pc_bits item = call->by_predicate || call->ways == 3 ? pc_input(task, PC_SLOT(items_in), i) : 0;
        const bool kept = call->by_predicate ? (item & 1) != 0 : pc_input(task, PC_SLOT(flags_in), i) != 0;
        return pc_make_node(kept, call->ways == 3 && !kept && (item & 2) != 0);
    }
    case PC_SEGREDUCE:
        return pc_make_node((uint64_t)pc_input(task, PC_SLOT(items_in), i), i);
    default: {
        /* The runs that are written, and all runs. */
        const bool head = pc_is_head(task, i);
        return pc_make_node(head && (!call->nontrivial || (i + 1 < call->n && !pc_is_head(task, i + 1))),
                            head);
    }
    }
}

PC_ANYWHERE pc_node pc_no_items(const pc_task *task) {
    return pc_make_node(0, task->call.op == PC_SEGREDUCE ? PC_NOWHERE : 0);
}

/* `right` lies after `left`, and is not empty. */
PC_ANYWHERE pc_node pc_join(const pc_task *task, pc_node left, pc_node right) {
    if (task->call.op != PC_SEGREDUCE) {
        return pc_make_node(left.first + right.first, left.second + right.second);
    }
    if (left.second == PC_NOWHERE) {
        return right;
    }
    const uint64_t value = (uint64_t)pc_apply(task->call.with, task->accumulator, left.first, right.first);
    return pc_make_node(value, value == left.first ? left.second : right.second);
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
        pc_peek(task, task->tree, sizeof(pc_node), pc_nodes_below(task->call.n, level) + index);
    return pc_make_node((uint64_t)words, (uint64_t)(words >> 64));
}

/* The items of a chunk end here. */
PC_ANYWHERE uint64_t pc_chunk_end(const pc_task *task, uint64_t chunk) {
    return (chunk + 1) * PC_CHUNK < task->call.n ? (chunk + 1) * PC_CHUNK : task->call.n;
}

/* Takes the largest whole node at each place, and single items where none fits. */
PC_ANYWHERE pc_node pc_fold(const pc_task *task, uint64_t begin, uint64_t end) {
    pc_node total = pc_no_items(task);
    while (begin < end) {
        uint32_t levels = 0;
        while ((begin & (pc_items_under(levels) - 1)) == 0 && begin + pc_items_under(levels) <= end) {
            levels++;
        }
        total = pc_join(task, total,
                        levels == 0 ? pc_leaf(task, begin)
                                    : pc_node_at(task, levels - 1, begin / PC_CHUNK >> (4 * (levels - 1))));
        begin += levels == 0 ? 1 : pc_items_under(levels - 1);
    }
    return total;
}

/* The device writes the node; the host checks what it wrote. */
PC_ANYWHERE void pc_fold_node(const pc_task *task, uint64_t index, pc_tally *tally) {
    const uint32_t level = task->level;
    const uint64_t children = level == 0 ? PC_CHUNK : PC_FAN;
    const uint64_t below = level == 0 ? task->call.n : pc_nodes_in(task->call.n, level - 1);
    pc_node total = pc_no_items(task);
    for (uint64_t child = index * children; child < (index + 1) * children && child < below; child++) {
        total = pc_join(task, total, level == 0 ? pc_leaf(task, child) : pc_node_at(task, level - 1, child));
    }
    if (task->fetch == NULL) {
        task->tree[pc_nodes_below(task->call.n, level) + index] = total;
        return;
    }
    const pc_node stored = pc_node_at(task, level, index);
    pc_demand(tally, stored.first == total.first && stored.second == total.second, "a wrong count", PC_SLOTS,
              index);
}

#endif
