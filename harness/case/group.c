#include "case/group.h"

#include <stdlib.h>

enum {
    DRAW_ATTEMPTS = 200
};

/* SplitMix64. Suites' contents depend on it, so it cannot change. */
uint32_t pc_draw(uint64_t *state, size_t limit) {
    *state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed = *state;
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((mixed ^ (mixed >> 31)) % limit);
}

bool pc_group_combine(const pc_group *group, const uint32_t *picks, pc_case *result, pc_error *error) {
    pc_case_init(result, group->grammar);
    for (size_t a = 0; a < group->axis_count; a++) {
        pc_axis_apply(&group->axes[a], picks[a], result);
    }
    /* A bad file must not pass for a combination to leave out: whoever opens the case will report it. */
    if (group->from_file != NULL) {
        group->from_file->take_from_file(result, NULL);
    }
    return group->grammar->settle(result, error);
}

bool pc_group_case(const pc_group *group, uint64_t index, uint32_t *picks, pc_case *result) {
    uint64_t point = index / group->rows;
    for (size_t a = group->product_count; a-- > 0;) {
        picks[a] = (uint32_t)(point % group->axes[a].count);
        point /= group->axes[a].count;
    }
    const bool drawn = group->table == NULL && group->axis_count > group->product_count;
    uint64_t state = group->seed + (index << 20);
    for (uint32_t attempt = 0; attempt < (drawn ? DRAW_ATTEMPTS : 1); attempt++) {
        for (size_t a = group->product_count; a < group->axis_count; a++) {
            picks[a] = group->table != NULL ? group->table[index % group->rows][a]
                                            : pc_draw(&state, group->axes[a].count);
        }
        if (pc_group_combine(group, picks, result, NULL)) {
            return true;
        }
    }
    return false;
}

void pc_group_free(pc_group *group) {
    if (group == NULL) {
        return;
    }
    for (size_t a = 0; a < group->axis_count; a++) {
        pc_axis_free(&group->axes[a]);
    }
    free(group->table);
    free(group);
}
