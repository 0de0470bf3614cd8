/* Reading the groups of a suite file. */
#include "base/memory.h"
#include "base/text.h"
#include "case/draft.h"

typedef struct reading {
    pc_drafts *drafts;
    size_t first; /* the draft for the group's first op */
    const yaml_node_t *node, *product, *pairwise, *drawn, *draws, *seed, *sim_limit;
    pc_group_draft *draft; /* for the op in hand */
} reading;

bool pc_read_count(const pc_yaml *yaml, const yaml_node_t *node, uint64_t lowest, uint64_t *count) {
    const char *text = NULL;
    pc_number number = *count;
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    if (text != NULL && (!pc_parse_number(text, &number) || number < lowest || number > UINT64_MAX)) {
        return PC_YAML_FAIL(yaml, node, "expected a whole number of at least %s, not '%s'",
                            pc_print_number(lowest).text, text);
    }
    *count = (uint64_t)number;
    return true;
}

static bool has_axis(const pc_group *group, const pc_parameter *parameter) {
    for (size_t a = 0; a < group->axis_count; a++) {
        if (group->axes[a].parameter == parameter) {
            return true;
        }
    }
    return false;
}

static bool read_axis(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *values, void *context) {
    const reading *state = context;
    pc_group *group = state->draft->group;
    const char *name = "";
    const pc_parameter *parameter = NULL;
    if (!pc_yaml_text(yaml, key, &name)) {
        return false;
    }
    if (!pc_find_parameter(group->grammar, name, &parameter, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, key);
    }
    if (has_axis(group, parameter)) {
        return PC_YAML_FAIL(yaml, key, "%s is listed twice in this group", parameter->name);
    }
    state->draft->axis_nodes[group->axis_count] = key;
    pc_axis *axis = &group->axes[group->axis_count++];
    axis->parameter = parameter;
    return pc_axis_read(yaml, values, group->grammar, &state->drafts->made, axis);
}

/* Whether all the group's inputs are files. */
static bool note_files(const pc_group *group, pc_drafts *drafts) {
    bool all = false;
    for (const pc_axis *axis = group->axes; axis < group->axes + group->axis_count; axis++) {
        size_t files = 0;
        for (size_t i = 0; i < axis->listed_count; i++) {
            files += axis->listed[i].value.choice->form == PC_PATH;
        }
        drafts->has_files |= files > 0;
        all |= files == axis->count;
    }
    return all;
}

static bool read_axes(pc_yaml *yaml, reading *state) {
    pc_group *group = state->draft->group;
    if (!pc_yaml_each_pair(yaml, state->product, read_axis, state)) {
        return false;
    }
    group->product_count = group->axis_count;
    if (!pc_yaml_each_pair(yaml, state->pairwise != NULL ? state->pairwise : state->drawn, read_axis,
                           state)) {
        return false;
    }
    const bool all_files = note_files(group, state->drafts);
    for (const pc_parameter *const *parameter = group->grammar->parameters; *parameter != NULL; parameter++) {
        if ((*parameter)->required && !has_axis(group, *parameter)) {
            if (!all_files || (*parameter)->take_from_file == NULL) {
                return PC_YAML_FAIL(yaml, state->node, "the group must list %s", (*parameter)->name);
            }
            group->from_file = *parameter;
        }
    }
    return true;
}

static bool read_for_op(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    reading *state = context;
    pc_drafts *drafts = state->drafts;
    const char *op = "";
    const pc_grammar *grammar = NULL;
    if (!pc_yaml_text(yaml, node, &op)) {
        return false;
    }
    if (!pc_find_grammar(drafts->grammars, op, &grammar, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    /* An op that is listed again would only make the same cases. */
    for (size_t i = state->first; i < drafts->count; i++) {
        if (drafts->items[i].group->grammar == grammar) {
            return true;
        }
    }
    pc_group *group = pc_allocate(1, sizeof *group);
    *group = (pc_group){.grammar = grammar, .rows = 1};
    state->draft = PC_PUSH(drafts->items, drafts->count);
    *state->draft = (pc_group_draft){.group = group, .node = state->node, .pairwise = state->pairwise};
    if (!read_axes(yaml, state) || !pc_read_count(yaml, state->seed, 0, &group->seed) ||
        !pc_read_count(yaml, state->sim_limit, 1, &group->sim_limit) ||
        !pc_read_count(yaml, state->draws, 1, &group->rows)) {
        return false;
    }
    group->seed = pc_hash_text(grammar->op, group->seed);
    return pc_measure_group(yaml, drafts, state->draft);
}

bool pc_draft_group(pc_yaml *yaml, const yaml_node_t *node, void *drafts) {
    reading state = {.drafts = drafts, .node = node};
    const yaml_node_t *ops = NULL;
    const pc_yaml_field fields[] = {
        {"op", true, &ops},
        {"product", false, &state.product},
        {"pairwise", false, &state.pairwise},
        {"drawn", false, &state.drawn},
        {"draws", false, &state.draws},
        {"draw-seed", false, &state.seed},
        {"sim-limit", false, &state.sim_limit},
        {0},
    };
    if (!pc_yaml_fields(yaml, node, fields)) {
        return false;
    }
    if (state.pairwise != NULL && state.drawn != NULL) {
        return PC_YAML_FAIL(yaml, state.drawn, "a group has 'pairwise' or 'drawn', not both");
    }
    if (state.draws != NULL && state.drawn == NULL) {
        return PC_YAML_FAIL(yaml, state.draws, "'draws' needs 'drawn'");
    }
    state.first = state.drafts->count;
    if (!pc_yaml_each(yaml, ops, read_for_op, &state)) {
        return false;
    }
    if (state.draft == NULL) {
        return PC_YAML_FAIL(yaml, ops, "the group lists no op");
    }
    return true;
}
