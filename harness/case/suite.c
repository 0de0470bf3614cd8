/* Reading suite files. */
#include "case/suite.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "case/group.h"

#include <stdlib.h>

enum {
    MOST_PLACES = 100000000,
    MOST_PAIRWISE_VALUES = 2000
};

typedef struct loading {
    pc_suite *suite;
    const pc_grammar *const *grammars;
    uint64_t places;

    /* The group in hand */
    const yaml_node_t *node, *product, *pairwise, *drawn, *draws, *seed;
    pc_group *group;
    const yaml_node_t *axis_nodes[PC_MOST_AXES];
} loading;

static pc_suite_part *add_part(pc_suite *suite, const pc_grammar *grammar, uint64_t size) {
    size_t index = 0;
    while (index < suite->op_count && suite->ops[index].grammar != grammar) {
        index++;
    }
    if (index == suite->op_count) {
        PC_PUSH(suite->ops, suite->op_count)->grammar = grammar;
    }
    pc_suite_op *op = &suite->ops[index];
    pc_suite_part *part = PC_PUSH(op->parts, op->part_count);
    part->start = op->size;
    op->size += size;
    return part;
}

void pc_suite_add_case(pc_suite *suite, const pc_case *named) {
    pc_case *copy = pc_allocate(1, sizeof *copy);
    *copy = *named;
    pc_name name;
    pc_case_print(named, &name);
    suite->digest = pc_hash_text(name.text, suite->digest);
    suite->has_files |= pc_has_file(named);
    add_part(suite, named->grammar, 1)->named = copy;
}

static bool read_case(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    const loading *state = context;
    const char *name = "";
    pc_case named;
    if (!pc_yaml_text(yaml, node, &name)) {
        return false;
    }
    if (!pc_case_parse_in(state->grammars, name, yaml->path, &named, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    pc_suite_add_case(state->suite, &named);
    return true;
}

static bool read_count(const pc_yaml *yaml, const yaml_node_t *node, uint64_t lowest, uint64_t *count) {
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
    loading *state = context;
    pc_group *group = state->group;
    const char *name = "";
    const pc_parameter *parameter = NULL;
    if (!pc_yaml_text(yaml, key, &name) ||
        !pc_find_parameter(group->grammar, name, &parameter, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, key);
    }
    if (has_axis(group, parameter)) {
        return PC_YAML_FAIL(yaml, key, "%s is listed twice in this group", parameter->name);
    }
    state->axis_nodes[group->axis_count] = key;
    pc_axis *axis = &group->axes[group->axis_count++];
    axis->parameter = parameter;
    return pc_axis_read(yaml, values, group->grammar, axis);
}

/* Whether all the group's inputs are files. */
static bool note_files(const loading *state) {
    bool all = false;
    for (const pc_axis *axis = state->group->axes; axis < state->group->axes + state->group->axis_count;
         axis++) {
        size_t files = 0;
        for (size_t v = 0; v < axis->count; v++) {
            files += axis->values[v].value.choice->form == PC_PATH;
        }
        state->suite->has_files |= files > 0;
        all |= files == axis->count;
    }
    return all;
}

static bool read_axes(pc_yaml *yaml, loading *state) {
    pc_group *group = state->group;
    if (!pc_yaml_each_pair(yaml, state->product, read_axis, state)) {
        return false;
    }
    group->product_count = group->axis_count;
    if (!pc_yaml_each_pair(yaml, state->pairwise != NULL ? state->pairwise : state->drawn, read_axis,
                           state)) {
        return false;
    }
    const bool all_files = note_files(state);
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

static bool make_rows(const pc_yaml *yaml, loading *state) {
    pc_group *group = state->group;
    if (!read_count(yaml, state->seed, 0, &group->seed) || !read_count(yaml, state->draws, 1, &group->rows)) {
        return false;
    }
    group->seed = pc_hash_text(group->grammar->op, group->seed);
    size_t values = 0;
    for (size_t a = group->product_count; a < group->axis_count; a++) {
        values += group->axes[a].count;
    }
    if (state->pairwise != NULL && values > MOST_PAIRWISE_VALUES) {
        return PC_YAML_FAIL(yaml, state->pairwise,
                            "pairwise takes at most %d values; put long lists in product",
                            MOST_PAIRWISE_VALUES);
    }
    if (state->pairwise != NULL && values > 0) {
        pc_group_cover_pairs(group);
    }
    pc_number size = group->rows;
    for (size_t a = 0; a < group->product_count && size <= MOST_PLACES; a++) {
        size *= group->axes[a].count;
    }
    if (state->places + size > MOST_PLACES) {
        return PC_YAML_FAIL(yaml, state->node, "a suite may expand to at most %d cases", MOST_PLACES);
    }
    group->size = (uint64_t)size;
    state->places += group->size;
    return true;
}

/* Whether a value stands in some valid case, judging by random company. If not, `error` says why. */
static bool can_occur(const pc_group *group, size_t axis, uint32_t index, pc_error *error) {
    uint64_t random = index;
    uint32_t picks[PC_MOST_AXES] = {0};
    pc_case ignored;
    for (uint32_t attempt = 0; attempt < 2000; attempt++) {
        picks[axis] = index;
        if (pc_group_combine(group, picks, &ignored, attempt == 0 ? error : NULL)) {
            return true;
        }
        for (size_t a = 0; a < group->axis_count; a++) {
            picks[a] = pc_draw(&random, 2) == 0 ? pc_draw(&random, group->axes[a].count) : 0;
        }
    }
    return false;
}

/* Invalid combinations are left out, but a value that this leaves out altogether is a mistake. */
static bool check_values(const pc_yaml *yaml, const loading *state) {
    const pc_group *group = state->group;
    for (size_t a = 0; a < group->axis_count; a++) {
        for (uint32_t v = 0; v < group->axes[a].count; v++) {
            if (!can_occur(group, a, v, yaml->error)) {
                pc_case shown;
                pc_name value = {""};
                pc_axis_apply(&group->axes[a], v, &shown);
                pc_append_value(&shown, group->axes[a].parameter, &value);
                pc_prefix_error(yaml->error, "%s=%s is in no valid case of this group",
                                group->axes[a].parameter->name, value.text);
                return PC_YAML_FAIL_AT(yaml, state->axis_nodes[a]);
            }
        }
    }
    return true;
}

static bool read_group_for_op(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    loading *state = context;
    const char *op = "";
    const pc_grammar *grammar = NULL;
    if (!pc_yaml_text(yaml, node, &op)) {
        return false;
    }
    if (!pc_find_grammar(state->grammars, op, &grammar, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    pc_group *group = pc_allocate(1, sizeof *group);
    *group = (pc_group){.grammar = grammar, .rows = 1};
    state->group = group;
    if (!read_axes(yaml, state) || !check_values(yaml, state) || !make_rows(yaml, state)) {
        pc_group_free(group);
        free(group);
        return false;
    }
    add_part(state->suite, grammar, group->size)->group = group;
    return true;
}

static bool read_group(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    loading *state = context;
    const yaml_node_t *ops = NULL;
    const pc_yaml_field fields[] = {
        {"op", true, &ops},
        {"product", false, &state->product},
        {"pairwise", false, &state->pairwise},
        {"drawn", false, &state->drawn},
        {"draws", false, &state->draws},
        {"draw-seed", false, &state->seed},
        {0},
    };
    state->node = node;
    if (!pc_yaml_fields(yaml, node, fields)) {
        return false;
    }
    if (state->pairwise != NULL && state->drawn != NULL) {
        return PC_YAML_FAIL(yaml, state->drawn, "a group has 'pairwise' or 'drawn', not both");
    }
    if (state->draws != NULL && state->drawn == NULL) {
        return PC_YAML_FAIL(yaml, state->draws, "'draws' needs 'drawn'");
    }
    state->group = NULL;
    return pc_yaml_each(yaml, ops, read_group_for_op, state) &&
           (state->group != NULL || PC_YAML_FAIL(yaml, ops, "the group lists no op"));
}

bool pc_suite_load(pc_suite *suite, const char *path, const pc_grammar *const *grammars, pc_error *error) {
    const yaml_node_t *stand_ins = NULL;
    const yaml_node_t *sim_limit = NULL;
    const yaml_node_t *anchors = NULL;
    const yaml_node_t *cases = NULL;
    const yaml_node_t *groups = NULL;
    const pc_yaml_field fields[] = {
        {"stand-ins", false, &stand_ins}, {"sim-limit", false, &sim_limit}, {"lists", false, &anchors},
        {"cases", false, &cases},         {"groups", false, &groups},       {0},
    };
    pc_yaml yaml;
    if (!pc_yaml_open(&yaml, path, fields, error)) {
        return false;
    }
    suite->digest += pc_hash_file(path);
    loading state = {.suite = suite, .grammars = grammars};
    const bool ok =
        pc_yaml_flag(&yaml, stand_ins, &suite->stand_ins) &&
        read_count(&yaml, sim_limit, 1, &suite->sim_limit) && pc_yaml_each(&yaml, cases, read_case, &state) &&
        pc_yaml_each(&yaml, groups, read_group, &state) &&
        (suite->op_count > 0 || PC_FAIL(error, "%s: the suite has no 'cases' and no 'groups'", path));
    pc_yaml_close(&yaml);
    return ok;
}

void pc_suite_free(pc_suite *suite) {
    for (size_t o = 0; o < suite->op_count; o++) {
        for (size_t p = 0; p < suite->ops[o].part_count; p++) {
            const pc_suite_part *part = &suite->ops[o].parts[p];
            if (part->group != NULL) {
                pc_group_free(part->group);
            }
            free(part->group);
            free(part->named);
        }
        free(suite->ops[o].parts);
    }
    free(suite->ops);
    *suite = (pc_suite){0};
}
