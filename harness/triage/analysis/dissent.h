/* Where every device ran every case: those that fail what others pass. */
#ifndef PC_TRIAGE_ANALYSIS_DISSENT_H
#define PC_TRIAGE_ANALYSIS_DISSENT_H

#include "triage/analysis/table.h"

/* A device is held against the others of its model, or against all others if it is the only one. */
typedef struct pc_dissenter {
    const pc_table_device *device;
    size_t outvoted;       /* its failures where at least as many passed as failed */
    size_t among_most;     /* its failures where most failed, but some passed */
    bool has_twin;         /* another of its model took part */
    const pc_row *example; /* of its failures */
} pc_dissenter;

typedef struct pc_dissent {
    pc_dissenter *items; /* the most outvoted first */
    size_t count;
    size_t compared; /* devices that checked a case which another checked too */
    bool by_model;   /* all devices of one model fail a case that another model passes */
    bool scattered;  /* every device fails some, and none stands out: the mark of a race */
} pc_dissent;

/* The caller frees the items. */
pc_dissent pc_find_dissent(const pc_table *table);

#endif
