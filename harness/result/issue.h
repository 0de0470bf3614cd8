/* One entry of a known-issues file. Only result/ includes this. */
#ifndef PC_RESULT_ISSUE_H
#define PC_RESULT_ISSUE_H

#include "base/dictionary.h"
#include "base/yaml.h"
#include "case/case.h"
#include "case/range.h"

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

typedef struct pc_issue {
    char *place;
    char *cause;
    char *example;
    pc_texts subjects, versions, backends, architectures, drivers, compilers, checks, details;
    const pc_grammar *grammar;
    pc_allowed *allowed;
    size_t allowed_count;
    bool intermittent;
} pc_issue;

/* Reads an entry's `example` and `cases`. */
bool pc_issue_read_cases(pc_yaml *yaml, const yaml_node_t *example, const yaml_node_t *cases,
                         pc_issue *issue);

bool pc_issue_covers(const pc_issue *issue, const pc_case *candidate);

#endif
