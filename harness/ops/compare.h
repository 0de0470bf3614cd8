/* The `reference` check. */
#ifndef PC_OPS_COMPARE_H
#define PC_OPS_COMPARE_H

#include "ops/map.h"
#include "ops/op.h"

/* Whether the outputs equal the answer's, as far as the contract fixes them. If not, `difference` says which
 * property broke, and shows the items around the first wrong one. */
bool pc_compare(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                const pc_call *outputs, pc_error *difference);

/* The same, but asks only that no moved item was lost. This is all that is left outside a contract. */
bool pc_compare_contents(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                         const pc_call *outputs, pc_error *difference);

/* Of the first output that has any. */
pc_map pc_map_wrong_items(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                          const pc_call *outputs);

#endif
