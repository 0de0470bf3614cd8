/* What the ops whose inputs are sorted share. Only ops/ includes this. */
#ifndef PC_OPS_COMMON_SORTED_INPUTS_H
#define PC_OPS_COMMON_SORTED_INPUTS_H

#include "ops/common/op.h"

/* The first of such an op's own parameters. */
enum {
    PC_OWN_ORDER,
    PC_OWN_INTERLEAVE,
    PC_OWN_OF_SORTED_INPUTS
};

extern const pc_parameter pc_sorted_order_parameter, pc_interleave_parameter;

/* Tells the call the order of its keys, and gives the recipe for them. */
pc_sorting pc_describe_order(const pc_case *from, pc_call *call, uint64_t second_n);

/* An input whose keys must be in order. */
typedef struct pc_sorted_input {
    const char *label; /* its file's name */
    const void *keys;
    uint64_t length;
} pc_sorted_input;

/* The parts of an op's `withholds`, for a pattern and for one input from a file. On keys that are not sorted
 * as it compares them, a right kernel may read and write anywhere. */
const char *pc_withholds_pattern(const pc_shape *shape, const pc_contract *contract);
const char *pc_withholds_input(const pc_call *call, const pc_contract *contract, pc_sorted_input input);

/* An op's `check_data`: some order of floats must have both inputs sorted. */
bool pc_check_order(const pc_call *call, pc_sorted_input first, pc_sorted_input second, pc_error *error);

/* A certificate's `lacks`. A graph's first launch has another seed, whose NaNs would suit another order. */
const char *pc_lacks_order(const pc_shape *shape, const pc_contract *contract);

#endif
