/* The `wrong` key of a known issue, which says how an answer may be wrong. */
#include "base/memory.h"
#include "base/text.h"
#include "ops/common/data.h"
#include "ops/op.h"
#include "result/issue.h"

#include <stdlib.h>
#include <string.h>

/* The ops' own tables give the names. The one that is suggested for a slip is the nearest of any op. */
static const char *find_output(pc_suggestion *suggestion) {
    pc_dictionary offered = {0};
    const char *found = NULL;
    for (const pc_grammar *const *grammar = pc_grammars; found == NULL && *grammar != NULL; grammar++) {
        const char *const *outputs = pc_op_of(*grammar)->outputs;
        for (size_t i = 0; found == NULL && i < PC_MOST_ARRAYS && outputs[i] != NULL; i++) {
            const size_t before = offered.count;
            if (strcasecmp(suggestion->word, outputs[i]) == 0) {
                found = outputs[i];
            } else if (pc_number_of_text(&offered, outputs[i]) == before) {
                pc_suggest(suggestion, outputs[i]);
            }
        }
    }
    pc_dictionary_free(&offered);
    return found;
}

static bool add_array(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    pc_texts *arrays = context;
    pc_suggestion suggestion = {.word = ""};
    if (!pc_yaml_text(yaml, node, &suggestion.word)) {
        return false;
    }
    const char *output = find_output(&suggestion);
    if (output == NULL) {
        pc_set_unknown(yaml->error, "output", &suggestion);
        return PC_YAML_FAIL_AT(yaml, node);
    }
    *PC_PUSH(arrays->items, arrays->count) = pc_format("%s", output);
    return true;
}

static bool read_most(const pc_yaml *yaml, const yaml_node_t *node, uint64_t *most) {
    const char *text = "all";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    pc_number number = UINT64_MAX;
    if (strcasecmp(text, "all") != 0 &&
        (!pc_parse_number(text, &number) || number < 1 || number > UINT64_MAX)) {
        return PC_YAML_FAIL(yaml, node, "'at-most' takes a number of items above 0, or all, not '%s'", text);
    }
    *most = (uint64_t)number;
    return true;
}

static bool read_indices(const pc_yaml *yaml, const yaml_node_t *node, pc_range *indices) {
    const char *text = "0..";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    const pc_range bounds =
        text[strspn(text, ". ")] == '-' ? (pc_range){INT64_MIN, -1, 1} : (pc_range){0, UINT64_MAX, 1};
    if (!pc_parse_open_range(text, bounds, indices) || (indices->first < 0) != (indices->last < 0)) {
        return PC_YAML_FAIL(
            yaml, node,
            "'at' takes an index or a rising range, such as 0..3, or -4..-1 for the last four "
            "items, not '%s'",
            text);
    }
    return true;
}

static bool read_damage(const pc_yaml *yaml, const yaml_node_t *node, pc_damage *damage) {
    const char *text = NULL;
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    if (text == NULL) {
        *damage = PC_CHANGED;
    } else if (strcasecmp(text, "order") == 0) {
        *damage = PC_REORDERED;
    } else if (strcasecmp(text, "ties") == 0) {
        *damage = PC_TIES_REORDERED;
    } else {
        return PC_YAML_FAIL(yaml, node, "'only' takes order or ties, not '%s'", text);
    }
    return true;
}

static bool read_allowance(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    struct {
        const yaml_node_t *array, *most, *indices, *expected, *got, *only;
    } at;
    const pc_yaml_field fields[] = {
        {"array", true, &at.array},
        {"at-most", false, &at.most},
        {"at", false, &at.indices},
        {"expected", false, &at.expected},
        {"got", false, &at.got},
        {"only", false, &at.only},
        {0},
    };
    if (!pc_yaml_fields(yaml, node, fields)) {
        return false;
    }
    if (at.most == NULL && at.indices == NULL && at.expected == NULL && at.got == NULL && at.only == NULL) {
        return PC_YAML_FAIL(yaml, node,
                            "say which items may be wrong, with at-most, at, expected, got or only");
    }
    pc_issue *issue = context;
    pc_allowance *added = PC_PUSH(issue->allowances, issue->allowance_count);
    return pc_issue_read_texts(yaml, at.array, add_array, &added->arrays) &&
           read_most(yaml, at.most, &added->most) && read_indices(yaml, at.indices, &added->indices) &&
           pc_issue_read_texts(yaml, at.expected, pc_issue_add_pattern, &added->expected) &&
           pc_issue_read_texts(yaml, at.got, pc_issue_add_pattern, &added->got) &&
           read_damage(yaml, at.only, &added->damage);
}

bool pc_issue_read_wrong(pc_yaml *yaml, const yaml_node_t *node, pc_issue *issue) {
    if (node == NULL) {
        return true;
    }
    if (!pc_texts_match(&issue->checks, "reference")) {
        return PC_YAML_FAIL(yaml, node, "'wrong' describes a wrong answer, so 'check' must have reference");
    }
    if (!pc_yaml_each(yaml, node, read_allowance, issue)) {
        return false;
    }
    if (issue->allowance_count == 0) {
        return PC_YAML_FAIL(yaml, node, "the list is empty");
    }
    return true;
}

static bool allows_values(const pc_allowance *allowance, const pc_wrong_items *wrong) {
    if (wrong->more_pairs && allowance->expected.count + allowance->got.count > 0) {
        return false;
    }
    for (uint32_t i = 0; i < wrong->pair_count; i++) {
        if (!pc_texts_match(&allowance->expected,
                            pc_print_item(wrong->type, wrong->pairs[i].expected).text) ||
            !pc_texts_match(&allowance->got, pc_print_item(wrong->type, wrong->pairs[i].got).text)) {
            return false;
        }
    }
    return true;
}

bool pc_issue_allows(const pc_issue *issue, const pc_wrong_items *wrong) {
    for (size_t i = 0; i < issue->allowance_count; i++) {
        const pc_allowance *allowance = &issue->allowances[i];
        const pc_number origin = allowance->indices.first < 0 ? wrong->length : 0;
        if (pc_texts_match(&allowance->arrays, wrong->array) && wrong->count <= allowance->most &&
            wrong->first >= origin + allowance->indices.first &&
            wrong->last <= origin + allowance->indices.last && wrong->damage <= allowance->damage &&
            allows_values(allowance, wrong)) {
            return true;
        }
    }
    return false;
}
