/* All that the reports say of one result folder. */
#ifndef PC_TRIAGE_ANALYSIS_FINDINGS_H
#define PC_TRIAGE_ANALYSIS_FINDINGS_H

#include "triage/analysis/dissent.h"
#include "triage/analysis/group.h"
#include "triage/analysis/speeds.h"

typedef enum pc_finding {
    PC_FOUND_FAILURE,
    PC_FOUND_KNOWN, /* a group for each known issue */
    PC_FOUND_FIXED,
    PC_FOUND_NOTE,
    PC_FOUND_SKIP, /* a group for each reason, across subjects, and not described */
    PC_FOUND_NOTHING,
} pc_finding;

pc_finding pc_finding_of(pc_status status);

/* It must not be moved. */
typedef struct pc_findings {
    pc_names names;
    pc_table table;
    pc_groups groups;
    pc_dissent dissent; /* empty unless the run had --every-device */
    pc_speeds speeds;   /* empty unless it is a benchmark */
    json_t *problems;   /* run.json's, and those of the folder itself */
    json_t *unchecked;  /* what it lacks for a pass, if a failure kept that from being among the problems */
    pc_exit verdict;
} pc_findings;

/* Free the findings whether or not this worked. */
bool pc_findings_read(pc_findings *findings, const char *folder, pc_error *error);
void pc_findings_free(pc_findings *findings);

#endif
