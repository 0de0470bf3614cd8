/* The `reference` check on the host: compares a subject's outputs with the reference's answer, and says how
 * they differ. */
#ifndef PC_OPS_COMMON_COMPARE_H
#define PC_OPS_COMMON_COMPARE_H

#include "ops/common/difference.h"
#include "ops/common/op.h"

/* Whether the outputs equal the answer's, as far as the contract fixes them, or else pass the op's
 * `validate`. `found` gets a difference for each array that does not. */
bool pc_compare(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                const pc_call *outputs, pc_differences *found);

/* The same, but asks only that no moved item was lost. This is all that is left outside a contract. */
bool pc_compare_contents(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                         const pc_call *outputs, pc_differences *found);

#endif
