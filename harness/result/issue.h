/* One entry of a known-issues file. Only result/ includes this. */
#ifndef PC_RESULT_ISSUE_H
#define PC_RESULT_ISSUE_H

#include "base/dictionary.h"
#include "base/yaml.h"
#include "case/case.h"
#include "case/range.h"
#include "ops/common/difference.h"

/* Any one of them may match. With none, everything does. */
typedef struct pc_texts {
    char **items;
    size_t count;
} pc_texts;

/* The values that one parameter may have. */
typedef struct pc_allowed {
    const pc_parameter *parameter;
    pc_range *ranges; /* of its numbers; they rise, and do not overlap */
    size_t range_count;
    pc_dictionary words; /* all other values, as printed */
} pc_allowed;

/* The cases of one op that have one of the allowed values of each of these parameters. */
typedef struct pc_covered {
    const pc_grammar *grammar;
    pc_allowed *allowed;
    size_t allowed_count;
} pc_covered;

/* One way in which an answer may be wrong. The wrong items of an array must meet all of it. */
typedef struct pc_allowance {
    pc_texts arrays, expected, got;
    uint64_t most;
    pc_range indices; /* negative ones count from the end */
    pc_damage damage;
} pc_allowance;

/* The releases of a family with which a file's entries have been tried. */
typedef struct pc_tried {
    char *prefix; /* of its subjects' names */
    pc_texts versions;
} pc_tried;

typedef struct pc_issue {
    char *place;
    char *fault; /* its name, which several entries may share */
    char *cause;
    char *link;
    char *example;
    pc_texts subjects, versions, backends, architectures, drivers, compilers, checks, details;
    pc_dictionary named; /* the printed names of single cases that it covers */
    pc_covered *covered; /* its other cases */
    size_t covered_count;
    uint32_t ops; /* of all those, as pc_op_code bits */
    pc_allowance *allowances;
    size_t allowance_count;
    bool intermittent;
    size_t tried_begin, tried_end; /* its file's part of the list in pc_known */
} pc_issue;

bool pc_texts_match(const pc_texts *patterns, const char *text);

/* Reads one text or a list of them, each with `add`. A NULL node has none. */
bool pc_issue_read_texts(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_visitor add, pc_texts *texts);

/* Two choices for `add`. A detail quotes a message, so it may hold any character; other patterns may not. */
bool pc_issue_add_pattern(pc_yaml *yaml, const yaml_node_t *node, void *texts);
bool pc_issue_add_detail(pc_yaml *yaml, const yaml_node_t *node, void *texts);

/* Reads an entry's `wrong`, which may be NULL, after its `check`. */
bool pc_issue_read_wrong(pc_yaml *yaml, const yaml_node_t *node, pc_issue *issue);
bool pc_issue_allows(const pc_issue *issue, const pc_wrong_items *wrong);

/* Reads an entry's `example` and `cases`. */
bool pc_issue_read_cases(pc_yaml *yaml, const yaml_node_t *example, const yaml_node_t *cases,
                         pc_issue *issue);

bool pc_issue_covers(const pc_issue *issue, const pc_case *candidate);

#endif
