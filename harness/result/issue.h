/* One entry of a known-issues file. Only result/ includes this. */
#ifndef PC_RESULT_ISSUE_H
#define PC_RESULT_ISSUE_H

#include "case/case.h"

/* Any one of them may match. With none, everything does. */
typedef struct pc_texts {
    char **items;
    size_t count;
} pc_texts;

/* A value that a parameter may have: one printed value, or else a range of numbers. */
typedef struct pc_allowed {
    const pc_parameter *parameter;
    char *printed;
    pc_number first;
    pc_number last;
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

bool pc_issue_covers(const pc_issue *issue, const pc_case *candidate);

#endif
