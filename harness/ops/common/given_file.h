/* Which of a user's files holds which array. Only ops/ includes this. */
#ifndef PC_OPS_COMMON_GIVEN_FILE_H
#define PC_OPS_COMMON_GIVEN_FILE_H

#include "input/snapshot.h"
#include "ops/common/op.h"

/* The columns of a snapshot. Stored digests rest on their order. */
typedef enum pc_role {
    PC_ROLE_ITEMS,
    PC_ROLE_KEYS,
    PC_ROLE_VALUES,
    PC_ROLE_FLAGS,
    PC_ROLE_INDICES,
    PC_ROLE_BEGINS,
    PC_ROLE_ENDS,
    PC_ROLE_SECOND_KEYS,
    PC_ROLE_SECOND_VALUES,
    PC_ROLE_QUERIES,
    PC_ROLE_EDGES,
    PC_ROLE_COUNT,
} pc_role;

typedef struct pc_role_row {
    const char *label; /* its file's name in a folder, up to the first dot */
    size_t slot;
    const char *parameter; /* that gives its type, if any does */
    pc_leeway leeway;

    /* The role whose length it must have, which is its own if any length will do. PC_ROLE_ITEMS stands for
     * the keys in an op without items. */
    pc_role as_long_as;
    bool adds_to_n; /* its items count toward n too, so no pattern can stand in for it */
} pc_role_row;

extern const pc_role_row pc_roles[PC_ROLE_COUNT];

/* Of the input at this offset in pc_call. PC_ROLE_COUNT for one that no file can supply, and that always
 * comes from its pattern. */
pc_role pc_role_of(size_t slot);

/* The case's data, whatever its n, with lengths that agree and segments and indices that are in range. NULL,
 * with an error, if it cannot be had. */
const pc_snapshot *pc_snapshot_of(const pc_case *from, pc_error *error);

/* The same, but the data must also have the n items that the case asks for. */
const pc_snapshot *pc_snapshot_for_n(const pc_case *from, pc_error *error);

/* The largest n that it has items for. */
uint64_t pc_snapshot_length(const pc_snapshot *snapshot);

/* For PC_ROLE_COUNT columns, of which the items, or else the keys, are `length` long. */
bool pc_check_columns(const pc_column *columns, uint64_t length, pc_error *error);

#endif
