/* Holding a suite's groups to the limits, and to having a use for each value. */
#include "case/draft.h"

enum {
    MOST_GROUPS = 500000,
    MOST_VALUES = 100000000,
    MOST_PLACES = 100000000,
    MOST_PAIRWISE_VALUES = 2000,
    MOST_PAIRS = 10000000,
    MOST_INVALID_PAIRS = 20000,
    COMPANY_ATTEMPTS = 2000
};

/* Sets the group's size, anew if it had one. */
static bool count_places(const pc_yaml *yaml, pc_drafts *drafts, const pc_group_draft *draft) {
    pc_group *group = draft->group;
    pc_number size = group->rows;
    for (size_t a = 0; a < group->product_count && size <= MOST_PLACES; a++) {
        size *= group->axes[a].count;
    }
    drafts->places -= group->size;
    if (drafts->places + size > MOST_PLACES) {
        return PC_YAML_FAIL(yaml, draft->node,
                            "a suite may expand to at most %d cases, counting invalid and repeated ones",
                            MOST_PLACES);
    }
    group->size = (uint64_t)size;
    drafts->places += group->size;
    return true;
}

static bool count_pairs(const pc_yaml *yaml, pc_drafts *drafts, const pc_group_draft *draft) {
    const pc_group *group = draft->group;
    uint64_t values = 0;
    for (size_t a = group->product_count; a < group->axis_count; a++) {
        drafts->pairs += values * group->axes[a].count;
        values += group->axes[a].count;
    }
    if (values > MOST_PAIRWISE_VALUES) {
        return PC_YAML_FAIL(yaml, draft->pairwise,
                            "pairwise takes at most %d values; put long lists in product",
                            MOST_PAIRWISE_VALUES);
    }
    /* A lone axis pairs with itself. */
    drafts->pairs += group->axis_count == group->product_count + 1 ? values : 0;
    if (drafts->pairs > MOST_PAIRS) {
        return PC_YAML_FAIL(yaml, draft->pairwise,
                            "a suite's pairwise groups may have at most %d pairs in all", MOST_PAIRS);
    }
    return true;
}

bool pc_measure_group(const pc_yaml *yaml, pc_drafts *drafts, const pc_group_draft *draft) {
    for (size_t a = 0; a < draft->group->axis_count; a++) {
        drafts->values += draft->group->axes[a].count;
    }
    if (drafts->count > MOST_GROUPS) {
        return PC_YAML_FAIL(yaml, draft->node, "a suite may have at most %d groups, counting each op of one",
                            MOST_GROUPS);
    }
    if (!count_places(yaml, drafts, draft)) {
        return false;
    }
    if (draft->pairwise != NULL && !count_pairs(yaml, drafts, draft)) {
        return false;
    }
    if (drafts->values > MOST_VALUES) {
        return PC_YAML_FAIL(yaml, draft->node, "a suite's groups may list at most %d values in all",
                            MOST_VALUES);
    }
    return true;
}

/* Looks for company in which a value makes a valid case: first that in `picks`, then the other axes' first
 * values, then random ones. */
static bool find_company(const pc_group *group, size_t axis, uint32_t index, uint32_t *picks) {
    uint64_t random = index;
    pc_case ignored;
    for (uint32_t attempt = 0; attempt <= COMPANY_ATTEMPTS; attempt++) {
        picks[axis] = index;
        if (pc_group_combine(group, picks, &ignored, NULL)) {
            return true;
        }
        for (size_t a = 0; a < group->axis_count; a++) {
            picks[a] = attempt > 0 && pc_draw(&random, 2) == 0 ? pc_draw(&random, group->axes[a].count) : 0;
        }
    }
    return false;
}

/* The reason given is the one that holds beside the other axes' first values. */
static bool refuse_value(const pc_yaml *yaml, const pc_group_draft *draft, size_t axis, uint32_t index) {
    const pc_axis *refused = &draft->group->axes[axis];
    uint32_t picks[PC_MOST_AXES] = {0};
    pc_case shown;
    pc_name value = {""};
    picks[axis] = index;
    pc_group_combine(draft->group, picks, &shown, yaml->error);
    pc_axis_apply(refused, index, &shown);
    pc_append_value(&shown, refused->parameter, &value);
    pc_prefix_error(yaml->error, "%s=%s is in no valid case of this group", refused->parameter->name,
                    value.text);
    return PC_YAML_FAIL_AT(yaml, draft->axis_nodes[axis]);
}

/* Invalid combinations are left out, but a value that this leaves out altogether is a mistake. */
static bool check_values(const pc_yaml *yaml, const pc_group_draft *draft) {
    const pc_group *group = draft->group;
    uint32_t picks[PC_MOST_AXES] = {0};
    for (size_t a = 0; a < group->axis_count; a++) {
        for (uint32_t index = 0; index < group->axes[a].count; index++) {
            if (!find_company(group, a, index, picks)) {
                return refuse_value(yaml, draft, a, index);
            }
        }
    }
    return true;
}

bool pc_finish_group(const pc_yaml *yaml, pc_drafts *drafts, const pc_group_draft *draft) {
    pc_group *group = draft->group;
    if (!check_values(yaml, draft)) {
        return false;
    }
    if (draft->pairwise == NULL || group->axis_count == group->product_count) {
        return true;
    }
    drafts->invalid_pairs += pc_group_cover_pairs(group, MOST_INVALID_PAIRS - drafts->invalid_pairs);
    if (drafts->invalid_pairs > MOST_INVALID_PAIRS) {
        return PC_YAML_FAIL(yaml, draft->pairwise,
                            "a suite's pairwise groups may have at most %d pairs that are in no valid case",
                            MOST_INVALID_PAIRS);
    }
    return count_places(yaml, drafts, draft);
}
