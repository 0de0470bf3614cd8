/* Puts results into groups, so that a report shows one fault once. separate.h forms the groups of failures.
 * The results of any other group have the same kind, subject, check and reason. */
#ifndef PC_TRIAGE_ANALYSIS_GROUP_H
#define PC_TRIAGE_ANALYSIS_GROUP_H

#include "result/symptoms.h"
#include "triage/analysis/describe.h"

enum {
    PC_MOST_FURTHER = 8,
    PC_MOST_LISTED_PLACES = 64
};

/* What other subjects did with the cases of a group's results, each on the same device. */
typedef struct pc_peers {
    size_t checked; /* results whose case another checked */
    size_t passed;  /* those whose case another passed */
} pc_peers;

/* One of a result's symptoms, by its place in the detail. */
typedef struct pc_instance {
    const pc_row *row;
    uint32_t symptom;
} pc_instance;

/* Of the table's words. */
typedef struct pc_numbers {
    uint32_t *items;
    size_t count;
} pc_numbers;

/* Its rows are of one subject, except in a group of skips and in an incident. */
typedef struct pc_group {
    uint32_t kind; /* the caller's own; groups are shown in its order */
    pc_rows rows;
    const pc_row *example; /* the one with the smallest n, and not a flaky one if there is a choice */
    pc_description description;
    pc_peers peers;

    bool incident; /* its rows are the suspects for a death that none of them explains */

    /* The rest is only for a fault. */
    uint32_t symptom; /* the example's that shows it */
    uint64_t name;    /* is likely to be the same in another run that shows it */
    pc_numbers checks;
    pc_numbers places; /* the lines of its findings, without their callers */
    uint64_t *sites;   /* a hash of each finding's check, array, lines and source files */
    size_t site_count;
    pc_instance further[PC_MOST_FURTHER]; /* symptoms of its results that may only follow from it */
    uint32_t further_count;
    struct pc_group *joined; /* the groups of other subjects that have the same fault */
    size_t joined_count;
} pc_group;

/* All zeros is an empty list. */
typedef struct pc_groups {
    pc_group *items;
    size_t count;
    pc_dictionary keys;
} pc_groups;

bool pc_is_better_example(const pc_table *table, const pc_row *row, const pc_row *example);

/* Rows must come in their table's order, and before any group of failures. Without `by_subject`, a group
 * holds every subject's results. */
void pc_add_to_group(pc_groups *groups, const pc_table *table, const pc_row *row, uint32_t kind,
                     bool by_subject);

/* Ends the adding, and puts the groups in order: by kind, and the largest first. */
void pc_rank_groups(pc_groups *groups);

/* Sets the descriptions of a group and of those joined to it. An incident has none. `work` is pc_describe's.
 */
void pc_describe_group(pc_group *group, const pc_table *table, uint64_t *work);

/* Sets `peers` in these groups, which are all of this table and of failed results. */
void pc_ask_peers(pc_group *groups, size_t count, const pc_table *table);

/* The symptom with this place in a result's detail, or its last. */
pc_symptom pc_symptom_at(const pc_result *result, uint32_t place);

/* The groups of one kind, which stand together once they are ranked. Sets `count`. */
pc_group *pc_groups_of_kind(const pc_groups *groups, uint32_t kind, size_t *count);

void pc_groups_free(pc_groups *groups);

#endif
