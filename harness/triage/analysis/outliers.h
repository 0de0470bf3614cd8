/* For a run with --every-device, finds the outliers: devices that fail cases which other devices pass. */
#ifndef PC_TRIAGE_ANALYSIS_OUTLIERS_H
#define PC_TRIAGE_ANALYSIS_OUTLIERS_H

#include "triage/analysis/table.h"

/* A device is compared with the others of its model, or with all others if it is the only one of its model.
 */
typedef struct pc_outlier {
    const pc_table_device *device;
    size_t outvoted;       /* its failures where at least as many passed as failed */
    size_t among_most;     /* its failures where most failed, but some passed */
    bool has_twin;         /* another of its model took part */
    const pc_row *example; /* of its failures */
} pc_outlier;

typedef struct pc_outliers {
    pc_outlier *items; /* the most outvoted first */
    size_t count;
    size_t compared; /* devices that checked a case which another checked too */
    bool by_model;   /* all devices of one model fail a case that another model passes */
    bool scattered;  /* every device fails some, and none stands out: the mark of a race */
} pc_outliers;

/* The caller frees the items. */
pc_outliers pc_find_outliers(const pc_table *table);

#endif
