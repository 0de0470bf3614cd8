#include "ops/op.h"

#include <string.h>

#define PC_OP(name) extern const pc_op pc_##name;
#include "ops/list.h"
#undef PC_OP

const pc_grammar *const pc_grammars[] = {
#define PC_OP(name) &pc_##name.grammar,
#include "ops/list.h"
    NULL,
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
