/* Finds the few known issues that could speak of a result, however many there are. Only result/ includes
 * this. */
#ifndef PC_RESULT_KNOWN_INDEX_H
#define PC_RESULT_KNOWN_INDEX_H

#include "result/issue.h"

typedef struct pc_issue_index pc_issue_index;

/* Makes the index if it is NULL. Entries come in the order of their numbers. */
void pc_index_issue(pc_issue_index **index, const pc_issue *issue, uint32_t number);
void pc_issue_index_free(pc_issue_index *index);

typedef struct pc_issue_query {
    const char *subject;
    const pc_case *failed; /* NULL to look among the examples */
    const char *case_name;

    /* This decides the match. The index only leaves out entries that cannot match. */
    bool (*accepts)(const struct pc_issue_query *query, uint32_t number);
    const void *context;
} pc_issue_query;

#define PC_NO_ISSUE UINT32_MAX

/* The number of the first entry that the query accepts. */
uint32_t pc_find_issue(const pc_issue_index *index, const pc_issue_query *query);

#endif
