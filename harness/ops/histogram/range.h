/* From a histogram's parameters to its range, and to the recipe for its items and edges. */
#ifndef PC_OPS_HISTOGRAM_RANGE_H
#define PC_OPS_HISTOGRAM_RANGE_H

#include "ops/common/op.h"

/* The op's own parameters. */
enum {
    PC_HISTOGRAM_EDGE,
    PC_HISTOGRAM_COUNTER,
    PC_HISTOGRAM_BINS,
    PC_HISTOGRAM_EDGES,
    PC_HISTOGRAM_LOWER,
    PC_HISTOGRAM_UPPER,
    PC_HISTOGRAM_DIVISOR,
    PC_HISTOGRAM_ITEMS,
};

/* The parameter `items` is a pc_placement, or PC_AT_EDGES with the items kept to the range. */
enum {
    PC_AT_EDGES_INSIDE = PC_UNPLACED + 1,
    PC_AT_EDGES_CLOSED, /* the range and its upper edge */
};

extern const pc_choice pc_edge_choices[], pc_lower_choices[], pc_upper_choices[];

typedef struct pc_bin_range {
    pc_type edge;
    pc_bits lower;
    pc_bits upper;
    pc_bins recipe;
} pc_bin_range;

/* False if the parameters do not go together. `error` may be NULL. */
bool pc_find_bin_range(const pc_case *from, pc_bin_range *range, pc_error *error);

/* The number that an item stands for. Every type's are exact. */
long double pc_exact_number(pc_type type, pc_bits item);

#endif
