/* Checks that a user's floats have one right sum, minimum or maximum. Patterns are made so that they do. */
#ifndef PC_OPS_COMMON_EXACT_SUM_H
#define PC_OPS_COMMON_EXACT_SUM_H

#include "base/error.h"
#include "input/segments.h"

/* Which terms a subject may add to each other before the rest. */
typedef enum pc_grouping {
    PC_ANY_TERMS,          /* as a reduction may */
    PC_NEIGHBOURING_TERMS, /* as a scan may: any stretch, and any choice among 128 neighbours */
} pc_grouping;

/* False if a span of the call's items_in has a NaN, or if a sum of them could round. True for integers. */
bool pc_check_float_terms(const pc_call *call, pc_span span, pc_grouping grouping, pc_error *error);

#endif
