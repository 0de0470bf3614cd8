/* The range of a case's keys, which the parameters `lowest` and `below` give, and the range that a subject's
 * contract allows. */
#ifndef PC_OPS_COMMON_KEY_RANGE_H
#define PC_OPS_COMMON_KEY_RANGE_H

#include "ops/common/op.h"

static inline pc_key_range pc_range_of(const pc_case *from) {
    return (pc_key_range){(int64_t)from->lowest.number, (uint64_t)from->below.number};
}

/* Refuses a range that is empty, or that the key's type cannot hold. */
bool pc_check_range(const pc_case *self, pc_error *error);

/* Whether the contract takes every key that the case's pattern can make. A file's keys must be looked at. */
bool pc_range_is_allowed(const pc_case *self, const pc_contract *contract);
bool pc_keys_are_allowed(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract);

/* Gives the case the widest range that both its type and the contract allow. It may then fail to settle. */
void pc_take_allowed_range(pc_case *self, const pc_contract *contract);

#endif
