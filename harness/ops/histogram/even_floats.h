/* Even bins with float edges, where right kernels round in different ways. docs/ops.md has the rule. */
#ifndef PC_OPS_HISTOGRAM_EVEN_FLOATS_H
#define PC_OPS_HISTOGRAM_EVEN_FLOATS_H

#include "ops/common/op.h"

static inline bool pc_has_even_floats(const pc_call *call) {
    return call->even && pc_type_is_float(call->edge);
}

/* One of the right bins, for a number from the lower edge to the upper. */
uint64_t pc_even_float_bin(const pc_call *call, double number);

/* Whether the edges are so round that any formula puts an item on an edge into the bin above it. */
bool pc_has_round_edges(const pc_call *call);

/* The op's `needs_validation` and `validate`. */
bool pc_bins_may_round(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract);
void pc_validate_bins(const pc_call *call, const pc_contract *contract, pc_validation *validation);

/* For reproducers: the fewest and the most items that bins 0 to b may hold together, for each b. */
void pc_bound_running_counts(const pc_call *call, const pc_contract *contract, uint64_t *fewest,
                             uint64_t *most);

#endif
