/* Judges sums of floats, which a subject may add in any order. docs/ops.md states the bound and proves it. */
#ifndef PC_OPS_COMMON_ROUNDING_H
#define PC_OPS_COMMON_ROUNDING_H

#include "ops/common/op.h"

/* All that the bound needs to know of some terms. All zeros is none. Each pair is by sign, positive first. */
typedef struct pc_terms {
    long double size[2]; /* the total of the finite terms */
    long double unit;    /* the largest power of two that divides them all; 0 while there is none */
    uint64_t count;      /* of those that are not zero */
    bool infinite[2];
    bool nan;
} pc_terms;

void pc_add_term(pc_terms *terms, double term);

static inline bool pc_is_float_sum(const pc_call *call) {
    return call->with == PC_SUM && pc_type_is_float(call->item);
}

/* Whether the contract has the subject add in a type that cannot hold all values of this one. */
bool pc_adds_in_less_than(const pc_contract *contract, pc_type type);

/* Whether the type holds every multiple of `unit` up to `size`, none of them subnormal. */
bool pc_holds_multiples(pc_type type, long double unit, long double size);

/* What is known of the arithmetic of one call. */
typedef struct pc_sum_judge {
    const pc_call *call;
    pc_validation *validation;
    pc_type accumulator; /* the output's type, unless the subject's is narrower */
    uint64_t tile_items; /* how far a tile of the contract's error_tile reaches */
    pc_terms *tiles;
} pc_sum_judge;

/* The arguments are those of an op's `validate`. */
pc_sum_judge pc_open_sum_judge(const pc_call *call, const pc_contract *contract, pc_validation *validation);
void pc_close_sum_judge(const pc_sum_judge *judge);

/* Corrects items_out[index], unless some order of adding the terms could give it. The terms are the items of
 * `span`, and any initial value. */
void pc_judge_sum(const pc_sum_judge *judge, const pc_terms *terms, pc_span span, uint64_t index);

/* The same, where the items of `span` are all the terms. */
void pc_judge_sum_of_span(const pc_sum_judge *judge, pc_span span, uint64_t index);

#endif
