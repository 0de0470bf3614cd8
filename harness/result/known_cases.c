/* The cases that a known issue covers: reading them, and asking for one. */
#include "base/memory.h"
#include "ops/op.h"
#include "result/issue.h"

#include <stdlib.h>
#include <string.h>

static bool takes_numbers(const pc_parameter *parameter) {
    const pc_choice *choice = parameter->choices;
    while (choice->name != NULL && choice->form != PC_NUMBER) {
        choice++;
    }
    return choice->name != NULL;
}

static bool add_range(pc_allowed *allowed, const char *text, pc_error *error) {
    pc_range *range = PC_PUSH(allowed->ranges, allowed->range_count);
    if (!takes_numbers(allowed->parameter)) {
        return PC_FAIL(error, "%s takes no range; list its values", allowed->parameter->name);
    }
    if (!pc_parse_open_range(text, (pc_range){INT64_MIN, UINT64_MAX, 1}, range)) {
        return PC_FAIL(error,
                       "'%s' is not a rising range without a step, such as 2^31-4096..2^31-1, 513.. or ..64",
                       text);
    }
    return true;
}

static bool add_value(pc_allowed *allowed, const char *text, pc_error *error) {
    for (const pc_choice *choice = allowed->parameter->choices; choice->name != NULL; choice++) {
        /* A name such as rows-N stands for itself with any number. */
        if (choice->form == PC_SUFFIXED && strcasecmp(text, choice->name) == 0) {
            pc_number_of_text(&allowed->words, choice->name);
            return true;
        }
    }
    pc_case scratch;
    if (!pc_case_set(&scratch, allowed->parameter, text, error)) {
        return false;
    }
    const pc_value value = pc_case_get(&scratch, allowed->parameter);
    if (value.choice->form == PC_NUMBER) {
        *PC_PUSH(allowed->ranges, allowed->range_count) = (pc_range){value.number, value.number, 1};
    } else {
        pc_name printed = {""};
        pc_append_value(&scratch, allowed->parameter, &printed);
        pc_number_of_text(&allowed->words, printed.text);
    }
    return true;
}

static bool add_item(pc_yaml *yaml, const yaml_node_t *node, void *allowed) {
    const char *text = "";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    const bool added =
        pc_is_range(text) ? add_range(allowed, text, yaml->error) : add_value(allowed, text, yaml->error);
    if (!added) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    return true;
}

static int compare_firsts(const void *left, const void *right) {
    const pc_number a = ((const pc_range *)left)->first;
    const pc_number b = ((const pc_range *)right)->first;
    return (a > b) - (a < b);
}

static void join_ranges(pc_allowed *allowed) {
    qsort(allowed->ranges, allowed->range_count, sizeof *allowed->ranges, compare_firsts);
    pc_range *kept = allowed->ranges;
    for (const pc_range *next = kept + 1; next < allowed->ranges + allowed->range_count; next++) {
        if (next->first > kept->last) {
            *++kept = *next;
        } else if (next->last > kept->last) {
            kept->last = next->last;
        }
    }
    allowed->range_count = (size_t)(kept + 1 - allowed->ranges);
}

static bool read_parameter(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *values, void *context) {
    pc_covered *covered = context;
    const char *name = "";
    if (!pc_yaml_text(yaml, key, &name)) {
        return false;
    }
    if (strcasecmp(name, "op") == 0) {
        return true;
    }
    pc_allowed *allowed = PC_PUSH(covered->allowed, covered->allowed_count);
    if (!pc_find_parameter(covered->grammar, name, &allowed->parameter, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, key);
    }
    if (!pc_yaml_each(yaml, values, add_item, allowed)) {
        return false;
    }
    if (allowed->range_count > 0) {
        join_ranges(allowed);
    }
    if (allowed->range_count + allowed->words.count == 0) {
        return PC_YAML_FAIL(yaml, values, "the list is empty");
    }
    return true;
}

typedef struct reading {
    pc_issue *issue;
    const pc_grammar *usual;    /* the example's */
    const yaml_node_t *mapping; /* of `cases`, that is being read */
    const yaml_node_t *ops;     /* its `op`, or NULL */
} reading;

static bool read_for_op(pc_yaml *yaml, const reading *self, const pc_grammar *grammar) {
    pc_covered *covered = PC_PUSH(self->issue->covered, self->issue->covered_count);
    covered->grammar = grammar;
    self->issue->ops |= pc_op_of(grammar)->code;
    if (!pc_yaml_each_pair(yaml, self->mapping, read_parameter, covered)) {
        return false;
    }
    if (covered->allowed_count == 0) {
        return PC_YAML_FAIL(yaml, self->mapping, "'cases' must narrow at least one parameter");
    }
    return true;
}

static bool read_op(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    const char *op = "";
    const pc_grammar *grammar = NULL;
    if (!pc_yaml_text(yaml, node, &op)) {
        return false;
    }
    if (!pc_find_grammar(pc_grammars, op, &grammar, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    return read_for_op(yaml, context, grammar);
}

static bool find_ops(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *values, void *context) {
    reading *self = context;
    const char *name = "";
    const bool ok = pc_yaml_text(yaml, key, &name);
    self->ops = strcasecmp(name, "op") == 0 ? values : self->ops;
    return ok;
}

static bool read_mapping(pc_yaml *yaml, const yaml_node_t *mapping, reading *self) {
    const size_t before = self->issue->covered_count;
    self->mapping = mapping;
    self->ops = NULL;
    if (!pc_yaml_each_pair(yaml, mapping, find_ops, self)) {
        return false;
    }
    if (self->ops == NULL) {
        return read_for_op(yaml, self, self->usual);
    }
    if (!pc_yaml_each(yaml, self->ops, read_op, self)) {
        return false;
    }
    if (self->issue->covered_count == before) {
        return PC_YAML_FAIL(yaml, self->ops, "the list is empty");
    }
    return true;
}

static bool read_case(pc_yaml *yaml, const yaml_node_t *node, pc_case *parsed, pc_name *printed) {
    const char *name = "";
    if (!pc_yaml_text(yaml, node, &name)) {
        return false;
    }
    if (!pc_case_parse(pc_grammars, name, parsed, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    pc_case_print(parsed, printed);
    return true;
}

static bool read_name_or_mapping(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    reading *self = context;
    if (node->type == YAML_MAPPING_NODE) {
        return read_mapping(yaml, node, self);
    }
    pc_case parsed;
    pc_name printed;
    if (!read_case(yaml, node, &parsed, &printed)) {
        return false;
    }
    pc_number_of_text(&self->issue->named, printed.text);
    self->issue->ops |= pc_op_of(parsed.grammar)->code;
    return true;
}

/* The example gives the op where `cases` names none, and must be one of the cases that the entry covers. */
bool pc_issue_read_cases(pc_yaml *yaml, const yaml_node_t *example, const yaml_node_t *cases,
                         pc_issue *issue) {
    pc_case parsed;
    pc_name printed;
    if (!read_case(yaml, example, &parsed, &printed)) {
        return false;
    }
    issue->example = pc_format("%s", printed.text);
    if (!pc_yaml_each(yaml, cases, read_name_or_mapping,
                      &(reading){.issue = issue, .usual = parsed.grammar})) {
        return false;
    }
    if (!pc_issue_covers(issue, &parsed)) {
        return PC_YAML_FAIL(yaml, example, "the example is not among 'cases'");
    }
    return true;
}

static int compare_with_range(const void *key, const void *item) {
    const pc_number number = *(const pc_number *)key;
    const pc_range *range = item;
    return (number > range->last) - (number < range->first);
}

static bool has_word(const pc_allowed *allowed, const char *word) {
    return pc_look_up(&allowed->words, word, strlen(word)) < allowed->words.count;
}

static bool allows(const pc_allowed *allowed, const pc_case *candidate) {
    const pc_value value = pc_case_get(candidate, allowed->parameter);
    if (value.choice->form == PC_NUMBER) {
        return allowed->range_count > 0 && bsearch(&value.number, allowed->ranges, allowed->range_count,
                                                   sizeof *allowed->ranges, compare_with_range) != NULL;
    }
    pc_name printed = {""};
    pc_append_value(candidate, allowed->parameter, &printed);
    return has_word(allowed, printed.text) || has_word(allowed, value.choice->name);
}

static bool is_among(const pc_covered *covered, const pc_case *candidate) {
    bool among = candidate->grammar == covered->grammar;
    for (size_t i = 0; among && i < covered->allowed_count; i++) {
        among = allows(&covered->allowed[i], candidate);
    }
    return among;
}

bool pc_issue_covers(const pc_issue *issue, const pc_case *candidate) {
    for (size_t i = 0; i < issue->covered_count; i++) {
        if (is_among(&issue->covered[i], candidate)) {
            return true;
        }
    }
    if (issue->named.count == 0) {
        return false;
    }
    pc_name name;
    pc_case_print(candidate, &name);
    return pc_look_up(&issue->named, name.text, strlen(name.text)) < issue->named.count;
}
