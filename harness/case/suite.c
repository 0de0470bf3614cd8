/* Reading suite files. */
#include "case/suite.h"

#include "base/memory.h"
#include "base/text.h"
#include "case/draft.h"

#include <stdlib.h>

typedef struct loading {
    pc_suite *suite;
    const pc_grammar *const *grammars;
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

static pc_suite_part *add_named_part(pc_suite *suite, const pc_case *named, pc_name *name) {
    pc_case_print(named, name);
    suite->digest = pc_hash_text(name->text, suite->digest);
    suite->has_files |= pc_has_file(named);
    return add_part(suite, named->grammar, 1);
}

void pc_suite_add_case(pc_suite *suite, const pc_case *named) {
    pc_name name;
    pc_case *copy = pc_allocate(1, sizeof *copy);
    *copy = *named;
    add_named_part(suite, named, &name)->named = copy;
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
    /* A file may name a million cases, and a name takes a twentieth of the memory. Only one with a path could
     * be too long to print whole. */
    if (pc_has_file(&named)) {
        pc_suite_add_case(state->suite, &named);
    } else {
        pc_name printed;
        pc_suite_part *part = add_named_part(state->suite, &named, &printed);
        part->name = pc_format("%s", printed.text);
    }
    return true;
}

static bool read_groups(pc_yaml *yaml, const yaml_node_t *groups, const loading *state) {
    pc_drafts drafts = {.grammars = state->grammars};
    bool ok = pc_yaml_each(yaml, groups, pc_draft_group, &drafts);
    for (size_t i = 0; i < drafts.count; i++) {
        pc_group *group = drafts.items[i].group;
        if (ok) {
            ok = pc_finish_group(yaml, &drafts, &drafts.items[i]);
        }
        if (ok) {
            add_part(state->suite, group->grammar, group->size)->group = group;
        } else {
            pc_group_free(group);
        }
    }
    state->suite->has_files |= drafts.has_files;
    free(drafts.items);
    return ok;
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
    suite->digest += yaml.digest;
    suite->file_digest = yaml.digest;
    loading state = {.suite = suite, .grammars = grammars};
    bool ok = pc_yaml_flag(&yaml, stand_ins, &suite->stand_ins) &&
              pc_read_count(&yaml, sim_limit, 1, &suite->sim_limit) &&
              pc_yaml_each(&yaml, cases, read_case, &state) && read_groups(&yaml, groups, &state);
    if (ok && suite->op_count == 0) {
        ok = PC_FAIL(error, "%s: the suite has no 'cases' and no 'groups'", path);
    }
    pc_yaml_close(&yaml);
    return ok;
}

void pc_suite_free(pc_suite *suite) {
    for (size_t o = 0; o < suite->op_count; o++) {
        for (size_t p = 0; p < suite->ops[o].part_count; p++) {
            const pc_suite_part *part = &suite->ops[o].parts[p];
            pc_group_free(part->group);
            free(part->name);
            free(part->named);
        }
        free(suite->ops[o].parts);
    }
    free(suite->ops);
    *suite = (pc_suite){0};
}
