/* The ops. All that the runner and the reports know of one is here. */
#ifndef PC_OPS_OP_H
#define PC_OPS_OP_H

#include "case/case.h"
#include "ops/common/shape.h"

enum {
    PC_LAUNCH_PLAIN,
    PC_LAUNCH_GRAPH,
    PC_LAUNCH_CROWDED
};

typedef struct pc_op {
    pc_grammar grammar;
    pc_op_code code;

    /* Adds the op's own part of the call, and its arrays. */
    void (*describe)(const pc_case *from, pc_shape *shape);

    /* The CPU reference. It is called as a subject is, but on host memory and never in place. */
    void (*reference)(const pc_call *call, const pc_contract *contract);

    /* Whether the contract lets the neighbours at i - 1 and i of the reference's output change places. NULL
     * if none ever may. */
    bool (*may_swap)(const pc_call *answer, const pc_contract *contract, uint64_t i);

    /* Why the input is outside the contract, or NULL if it is inside. NULL if it always is. */
    const char *(*outside_contract)(const pc_call *call, const pc_contract *contract);

    /* Whether every rank of a job takes part in each case, with a slice of the keys. */
    bool across_ranks;

    /* For such an op: whether the outputs give the figures that others have published for this input. */
    bool (*agrees_with_published)(const pc_shape *shape, const pc_call *call, pc_error *difference);
} pc_op;

/* Each is the start of its pc_op. Ends with NULL. */
extern const pc_grammar *const pc_grammars[];

static inline const pc_op *pc_op_of(const pc_grammar *grammar) {
    return (const pc_op *)grammar;
}

/* Whether the op is among the pc_op_code bits at `ops`, a uint32_t: a filter for a pc_walk. */
bool pc_op_is_among(const pc_grammar *grammar, const void *ops);

/* The pc_op_code bits of the ops across ranks. */
uint32_t pc_ops_across_ranks(void);

/* Of a case's printed name. */
bool pc_is_across_ranks(const char *case_name);

void pc_shape_of(const pc_case *from, pc_shape *shape);

#endif
