/* Reads a result folder, and works out all that the reports say of it: the groups of results, the devices
 * that disagree, the speeds and the verdict. */
#ifndef PC_TRIAGE_ANALYSIS_FINDINGS_H
#define PC_TRIAGE_ANALYSIS_FINDINGS_H

#include "triage/analysis/group.h"
#include "triage/analysis/outliers.h"
#include "triage/analysis/speeds.h"

/* The kinds of group, in the order in which reports show them. */
typedef enum pc_group_kind {
    PC_FOUND_FAILURE, /* a group for each fault, and for each incident */
    PC_FOUND_KNOWN,   /* a group for each known issue */
    PC_FOUND_FIXED,
    PC_FOUND_NOTE,
    PC_FOUND_SKIP, /* a group for each reason, across subjects, and not described */
    PC_FOUND_NOTHING,
} pc_group_kind;

pc_group_kind pc_group_kind_of(pc_status status);

/* It points into itself, so it must not be copied or moved. */
typedef struct pc_findings {
    pc_names names;
    pc_table table;
    pc_groups groups;
    pc_outliers outliers; /* empty unless the run had --every-device */
    pc_speeds speeds;     /* empty unless it is a benchmark */
    json_t *problems;     /* run.json's, and those of the folder itself */
    json_t *unchecked; /* for a run that failed: the gaps in coverage that would have kept it from passing */
    pc_exit verdict;
} pc_findings;

/* Free the findings whether or not this worked. */
bool pc_findings_read(pc_findings *findings, const char *folder, pc_error *error);
void pc_findings_free(pc_findings *findings);

#endif
