#include "ops/op.h"

#include <string.h>

extern const pc_op pc_sort, pc_segsort, pc_scan, pc_keyscan, pc_select, pc_partition, pc_unique, pc_rle,
    pc_heads, pc_segreduce, pc_gather, pc_relabel, pc_bucketsort;

const pc_grammar *const pc_grammars[] = {
    &pc_sort.grammar,       &pc_segsort.grammar,
    &pc_scan.grammar,       &pc_keyscan.grammar,
    &pc_select.grammar,     &pc_partition.grammar,
    &pc_unique.grammar,     &pc_rle.grammar,
    &pc_heads.grammar,      &pc_segreduce.grammar,
    &pc_gather.grammar,     &pc_relabel.grammar,
    &pc_bucketsort.grammar, NULL,
};

bool pc_op_is_among(const pc_grammar *grammar, const void *ops) {
    return (*(const uint32_t *)ops & pc_op_of(grammar)->code) != 0;
}

uint32_t pc_ops_across_ranks(void) {
    uint32_t ops = 0;
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        ops |= pc_op_of(*grammar)->across_ranks ? pc_op_of(*grammar)->code : 0;
    }
    return ops;
}

bool pc_is_across_ranks(const char *case_name) {
    const size_t length = strcspn(case_name, ":");
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        if (pc_op_of(*grammar)->across_ranks && strlen((*grammar)->op) == length &&
            memcmp((*grammar)->op, case_name, length) == 0) {
            return true;
        }
    }
    return false;
}

void pc_shape_of(const pc_case *from, pc_shape *shape) {
    /* The table of segments is large, and only as much of it is touched as is used. */
    memset(shape, 0, offsetof(pc_shape, segments.spans));
    shape->op = pc_op_of(from->grammar);
    shape->call = (pc_call){
        .op = shape->op->code,
        .n = (uint64_t)from->n.number,
        .count = from->count.code,
        .key = from->key.code,
        .item = from->type.code,
        .item_out = from->out.code != PC_NONE ? from->out.code : from->type.code,
        .inplace = from->inplace.code != 0,
        .graph = from->launch.code == PC_LAUNCH_GRAPH,
        .shift = (uint32_t)from->shift.number,
    };
    shape->op->describe(from, shape);
}
