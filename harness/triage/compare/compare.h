/* What changed between two runs. Results are matched by subject, case and model of device. */
#ifndef PC_TRIAGE_COMPARE_COMPARE_H
#define PC_TRIAGE_COMPARE_COMPARE_H

#include "triage/analysis/group.h"

/* How the result of one subject and case changed from the old run to the new one. */
typedef enum pc_change {
    PC_CHANGE_BROKE,      /* it passed, and fails */
    PC_CHANGE_FIRST_TRY,  /* it fails, and this input was not checked before */
    PC_CHANGE_OTHER_KIND, /* it fails a further check, or has gone between failing, crashing and hanging */
    PC_CHANGE_NO_LONGER_KNOWN, /* it was a known issue, and is a failure */
    PC_CHANGE_LOST,            /* it was checked, and has no result */
    PC_CHANGE_SKIPPED,         /* it was checked, and is skipped. The changes up to here are for the worse */
    PC_CHANGE_FIXED,           /* it failed, and passes */
    PC_CHANGE_INPUT,           /* its input file has other contents */
    PC_CHANGE_OUTPUT,          /* it passes with another output */
    PC_CHANGE_NOTED,           /* it passes, and has a note now. The changes up to here are grouped */
    PC_CHANGE_ADDED,
    PC_CHANGE_UNSAMPLED, /* both runs are samples, and the new one, which is not much thinner, did not reach
                            it */
    PC_CHANGE_STILL_FAILS,
    PC_CHANGE_STILL_PASSES,
    PC_CHANGE_NEVER_CHECKED,
    PC_CHANGE_COUNT
} pc_change;

/* It points into itself, so it must not be copied or moved. */
typedef struct pc_comparison {
    pc_names names;
    pc_table old;
    pc_table new;
    pc_groups groups;
    size_t counts[PC_CHANGE_COUNT];
    size_t in_common; /* checked by both */
    json_t *losses;   /* sentences on coverage that was lost as a whole */
    bool pooled;      /* the models that only one run has were matched with each other */
} pc_comparison;

/* Free the comparison whether or not this worked. */
bool pc_comparison_read(pc_comparison *self, const char *old, const char *new, pc_error *error);
void pc_compare_runs(pc_comparison *self);
void pc_comparison_free(pc_comparison *self);

/* The table that holds the rows of such a group. */
pc_table *pc_table_for(pc_comparison *self, pc_change change);

/* How many changes from `first` to `last` there are. */
size_t pc_count_changes(const pc_comparison *self, pc_change first, pc_change last);

#endif
