/* Which of a user's files holds which array. Only ops/ includes this. */
#ifndef PC_OPS_COMMON_GIVEN_FILE_H
#define PC_OPS_COMMON_GIVEN_FILE_H

#include "input/snapshot.h"
#include "ops/common/op.h"

/* The columns of a snapshot. Those before the begins have an item for each of the n. */
typedef enum pc_role {
    PC_ROLE_ITEMS,
    PC_ROLE_KEYS,
    PC_ROLE_VALUES,
    PC_ROLE_FLAGS,
    PC_ROLE_INDICES,
    PC_ROLE_BEGINS,
    PC_ROLE_ENDS,
    PC_ROLE_COUNT,
} pc_role;

typedef struct pc_role_row {
    const char *label; /* its file's name in a folder, up to the first dot */
    size_t slot;
    const char *parameter; /* that gives its type, if any does */
    pc_leeway leeway;
} pc_role_row;

extern const pc_role_row pc_roles[PC_ROLE_COUNT];

/* PC_ROLE_COUNT for an input that no file can supply, and that always comes from its pattern. */
pc_role pc_role_of(const pc_array *input);

/* The case's data, whatever its n, with lengths that agree and segments and indices that are in range. NULL,
 * with an error, if it cannot be had. */
const pc_snapshot *pc_snapshot_of(const pc_case *from, pc_error *error);

/* The same, but the data must also have the n items that the case asks for. */
const pc_snapshot *pc_snapshot_for_n(const pc_case *from, pc_error *error);

/* The largest n that it has items for. */
uint64_t pc_snapshot_length(const pc_snapshot *snapshot);

/* For PC_ROLE_COUNT columns, of which the first that has items is `length` long. */
bool pc_check_columns(const pc_column *columns, uint64_t length, pc_error *error);

#endif
