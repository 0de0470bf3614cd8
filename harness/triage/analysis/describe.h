/* Describes a group of one subject's results by what their cases have in common: the parameters that they all
 * share, their range of n, and the devices if the fault depends on them. An example is
 * "order=desc, n from 65 to 100, only on cuda:2". */
#ifndef PC_TRIAGE_ANALYSIS_DESCRIBE_H
#define PC_TRIAGE_ANALYSIS_DESCRIBE_H

#include "triage/analysis/table.h"

/* The counts are of cases, each once however many devices ran it. */
typedef struct pc_description {
    char *text;             /* true of every result in the group; NULL if the group is not described */
    bool has_conditions;    /* the text names a parameter or a range of n */
    bool by_device;         /* the text names the devices, and the counts leave the other devices out */
    size_t cases;           /* in the group */
    size_t mixed;           /* of those, the ones that also passed on a device that counts */
    size_t passing_within;  /* outside the group, and passing although they meet the conditions */
    size_t passing_without; /* outside the group and outside the conditions, and passing */
    size_t failing_outside; /* outside the group, and failing */
} pc_description;

/* Each description reads all of the subject's results, and adds their number to `work`. Once that passes a
 * limit no more groups are described, so that a run with thousands of groups is still reported quickly. */
pc_description pc_describe(const pc_table *table, pc_rows group, uint64_t *work);
void pc_description_free(pc_description *description);

#endif
