/* The inputs that a user's files can supply. */
#include "ops/common/given_file.h"

_Static_assert((size_t)PC_ROLE_COUNT <= PC_MOST_COLUMNS, "a snapshot has a column for each role");

const pc_role_row pc_roles[PC_ROLE_COUNT] = {
    {"in_items", offsetof(pc_call, items_in), "type", PC_SAME_TYPE, PC_ROLE_ITEMS, false},
    {"in_keys", offsetof(pc_call, keys_in), "key", PC_SAME_TYPE, PC_ROLE_ITEMS, false},
    {"in_values", offsetof(pc_call, values_in), "val", PC_SAME_WIDTH, PC_ROLE_ITEMS, false},
    {"in_flags", offsetof(pc_call, flags_in), NULL, PC_ANY_INTEGER, PC_ROLE_ITEMS, false},
    {"in_indices", offsetof(pc_call, indices_in), NULL, PC_ANY_INTEGER, PC_ROLE_ITEMS, false},
    {"in_begins", offsetof(pc_call, begins_in), NULL, PC_ANY_INTEGER, PC_ROLE_BEGINS, false},
    {"in_ends", offsetof(pc_call, ends_in), NULL, PC_ANY_INTEGER, PC_ROLE_ENDS, false},
    {"in_second_keys", offsetof(pc_call, second_keys_in), "key", PC_SAME_TYPE, PC_ROLE_SECOND_KEYS, true},
    {"in_second_values", offsetof(pc_call, second_values_in), "val", PC_SAME_WIDTH, PC_ROLE_SECOND_KEYS,
     false},
    {"in_queries", offsetof(pc_call, queries_in), "key", PC_SAME_TYPE, PC_ROLE_QUERIES, false},
    {"in_edges", offsetof(pc_call, edges_in), "edge", PC_SAME_TYPE, PC_ROLE_EDGES, false},
};

pc_role pc_role_of(size_t slot) {
    pc_role role = 0;
    while (role < PC_ROLE_COUNT && pc_roles[role].slot != slot) {
        role++;
    }
    return role;
}
