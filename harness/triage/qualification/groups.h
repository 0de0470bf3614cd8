/* The groups of all of a qualification's parts, with those that are alike joined. */
#ifndef PC_TRIAGE_QUALIFICATION_GROUPS_H
#define PC_TRIAGE_QUALIFICATION_GROUPS_H

#include "triage/analysis/findings.h"

/* A group's `kind` in qualification.json. */
extern const char *const pc_group_kind_names[PC_FOUND_NOTHING];

/* Adds a part's groups to an object that is keyed by what makes groups alike. */
void pc_join_groups(json_t *joined, pc_findings *findings, const char *part);

/* A new array of the largest few of each kind. Sets `omitted` to the number of the others. */
json_t *pc_list_joined_groups(json_t *joined, uint64_t *omitted);

#endif
