/* Drafts known issues and suppressions for the failures of a stored run. docs/checks.md says how narrow they
 * are. */
#ifndef PC_TRIAGE_KNOWN_DRAFT_H
#define PC_TRIAGE_KNOWN_DRAFT_H

#include "triage/analysis/findings.h"

/* Stands where the user is to write a cause or a reason. */
#define PC_UNEXPLAINED "Not explained yet."

/* Why a failed result has no entry. */
typedef enum pc_omission {
    PC_OMITTED_OWN,      /* it is of an own/ kernel */
    PC_OMITTED_INCIDENT, /* it is only a suspect */
    PC_OMITTED_UNSTORED, /* its faults were not stored in a form that this release reads */
    PC_OMISSION_COUNT
} pc_omission;

typedef struct pc_drafted {
    json_t *issues;
    size_t faults;  /* that the issues are for */
    size_t partial; /* results with an entry, in which a new run may find further faults */
    size_t omitted[PC_OMISSION_COUNT];
} pc_drafted;

/* The caller owns `issues`. */
pc_drafted pc_draft_issues(pc_findings *findings);

/* A list with one for each finding that some result has with a right output. */
json_t *pc_draft_suppressions(pc_table *table);

#endif
