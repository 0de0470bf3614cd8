/* What some of a subject's results share, and its passing ones do not. */
#ifndef PC_TRIAGE_DESCRIBE_H
#define PC_TRIAGE_DESCRIBE_H

#include "triage/analysis/table.h"

/* It counts cases, each once however many devices ran it. */
typedef struct pc_description {
    char *text;    /* true of every one of the results; NULL if they are not described */
    char *caveats; /* each after a semicolon */
    bool has_conditions;
    bool by_device; /* the text names the devices, and the counts leave the others out */
    size_t cases;
    size_t mixed;          /* those of them that also passed, on a device that the text does not rule out */
    size_t passing_within; /* that meet the conditions too */
    size_t passing_without;
} pc_description;

/* `work` adds up what the descriptions of one report cost. Past one limit they get a single clause, and past
 * another there are no more. */
pc_description pc_describe(const pc_table *table, pc_rows rows, uint64_t *work);
void pc_description_free(pc_description *description);

#endif
