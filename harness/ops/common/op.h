/* All that the rest of the harness knows of an op, such as sort or scan. Each folder of ops/ fills in one of
 * these records, or two for ops that share their code. docs/adding-an-op.md walks through an example. */
#ifndef PC_OPS_COMMON_OP_H
#define PC_OPS_COMMON_OP_H

#include "case/case.h"
#include "ops/common/shape.h"

/* The codes of the `launch` parameter. */
enum {
    PC_LAUNCH_PLAIN,
    PC_LAUNCH_GRAPH,
    PC_LAUNCH_CROWDED
};

/* What an op's `validate` finds. */
typedef struct pc_validation {
    pc_call corrected; /* starts with a copy of the subject's outputs */
    pc_error why;      /* more about the first wrong item; starts empty */
    uint64_t unjudged; /* items for which nearly any value would be right */
} pc_validation;

typedef struct pc_op {
    pc_grammar grammar; /* its name and its parameters */
    pc_op_code code;

    /* The names of all outputs that any of its cases has. */
    const char *outputs[PC_MOST_ARRAYS];

    /* Sets the op's own fields of the shape's call, and adds the case's arrays.
     *
     * A subject that was compiled before a field existed cannot see that field, and so cannot decline a call
     * because of it. A new field must therefore be zero in every call that was possible before, and a subject
     * gets a call in which it is not zero only if it asks for one: by a new op code among its `ops`, or by a
     * new member of pc_contract, for which zero means "no". The same goes for a new type or operator. */
    void (*describe)(const pc_case *from, pc_shape *shape);

    /* The CPU reference. It is called as a subject is, but on host memory and never in place. */
    void (*reference)(const pc_call *call, const pc_contract *contract);

    /* All that follows is optional. */

    /* For an op with several right answers that are not rearrangements of each other, such as sums that
     * round. `call` has the case's inputs and the subject's outputs, whose counts equal the reference's. The
     * op corrects each wrong item in the validation's copy of those outputs. */
    void (*validate)(const pc_call *call, const pc_contract *contract, pc_validation *validation);

    /* Whether this case is such a one; without this, all are. `inputs` has arrays only for a user's file. */
    bool (*needs_validation)(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract);

    /* Whether the contract lets the neighbours at i - 1 and i of the reference's output change places. */
    bool (*may_swap)(const pc_call *answer, const pc_contract *contract, uint64_t i);

    /* Why the input is outside the contract, or NULL if it is inside. */
    const char *(*outside_contract)(const pc_call *call, const pc_contract *contract);

    /* Why a subject with this contract must not even be called with the case, or NULL. It is asked first with
     * NULL for `inputs`, and for a user's file again with them. */
    const char *(*withholds)(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract);

    /* Refuses a user's data that has no right answer. Patterns never make such data. */
    bool (*check_data)(const pc_call *inputs, pc_error *error);

    /* Checks outputs on the device; see verify/certificate.h. Without one, the host checks every case. */
    const struct pc_certificate *certificate;

    /* Whether it sorts keys with their values, so that a contract's `unstable` and `indices_only` apply. */
    bool sorts_pairs;

    /* Whether `key`, `val` and `type` may name structs, which its code then treats as it does a u64. */
    bool takes_structs;

    /* Whether every rank of a job takes part in each case, with a slice of the keys. */
    bool across_ranks;

    /* For such an op: whether the outputs give the figures that others have published for this input. */
    bool (*agrees_with_published)(const pc_shape *shape, const pc_call *call, pc_error *difference);
} pc_op;

/* An op's grammar is its first member. */
static inline const pc_op *pc_op_of(const pc_grammar *grammar) {
    return (const pc_op *)grammar;
}

/* Whether the op's `validate` judges this case, in place of the comparison with the reference. */
bool pc_is_validated(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract);

/* Whether the contract leaves a subject free to choose among several orders of its output. */
static inline bool pc_frees_order(const pc_contract *contract) {
    return contract->unstable || contract->unordered || contract->partition_order == PC_ANY_ORDER;
}

/* Works out the call and the arrays of a settled case. */
void pc_shape_of(const pc_case *from, pc_shape *shape);

#endif
