/* The inputs that a user's files can supply. */
#include "ops/common/given_file.h"

const pc_role_row pc_roles[PC_ROLE_COUNT] = {
    {"in_items", offsetof(pc_call, items_in), "type", PC_SAME_TYPE},
    {"in_keys", offsetof(pc_call, keys_in), "key", PC_SAME_TYPE},
    {"in_values", offsetof(pc_call, values_in), "val", PC_SAME_WIDTH},
    {"in_flags", offsetof(pc_call, flags_in), NULL, PC_ANY_INTEGER},
    {"in_indices", offsetof(pc_call, indices_in), NULL, PC_ANY_INTEGER},
    {"in_begins", offsetof(pc_call, begins_in), NULL, PC_ANY_INTEGER},
    {"in_ends", offsetof(pc_call, ends_in), NULL, PC_ANY_INTEGER},
};

pc_role pc_role_of(const pc_array *input) {
    pc_role role = 0;
    while (role < PC_ROLE_COUNT && pc_roles[role].slot != input->slot) {
        role++;
    }
    return role;
}
