/* Puts results into groups, so that a report shows one fault once. The results of a group have the same kind,
 * subject, check and reason. */
#ifndef PC_TRIAGE_ANALYSIS_GROUP_H
#define PC_TRIAGE_ANALYSIS_GROUP_H

#include "triage/analysis/describe.h"

enum {
    PC_PEERS_NAMED = 3,
    PC_FURTHER_EXAMPLES = 8
};

/* What other subjects did with the cases of a group's results, each on the same device. */
typedef struct pc_peers {
    size_t passed;                         /* results whose case another passed */
    size_t failed;                         /* those whose case another failed too */
    size_t unanimous;                      /* of these, those whose case no other passed */
    uint32_t subjects[PC_PEERS_NAMED + 1]; /* some that failed */
    uint32_t subject_count;
} pc_peers;

typedef struct pc_group {
    uint32_t kind; /* the caller's own; groups are shown in its order */
    pc_rows rows;
    const pc_row *example; /* the one with the smallest n, and not a flaky one if there is a choice */
    pc_rows further;       /* each has a finding that no example before it has */
    pc_description description;
    pc_peers peers;
} pc_group;

/* All zeros is an empty list. */
typedef struct pc_groups {
    pc_group *items;
    size_t count;
    pc_dictionary keys;
} pc_groups;

/* Rows must come in their table's order. Without `by_subject`, a group holds every subject's results. */
void pc_add_to_group(pc_groups *groups, const pc_table *table, const pc_row *row, uint32_t kind,
                     bool by_subject);

/* Ends the adding, and puts the groups in order: by kind, and the largest first. */
void pc_rank_groups(pc_groups *groups);

/* Sets `further` in these groups, which are all of this table. */
void pc_choose_further_examples(pc_group *groups, size_t count, pc_table *table);

/* Sets `peers` in these groups, which are all of this table and of failed results. */
void pc_ask_peers(pc_group *groups, size_t count, const pc_table *table);

/* Whether another subject fails much the same cases as the group: among the cases that both checked on one
 * device, more fail in both than in only one of the two. */
bool pc_fails_alike(const pc_group *group, const pc_table *table, uint32_t peer);

/* How many there are, if those of one check that have the same cases on the same devices count as one. */
size_t pc_count_distinct(const pc_group *groups, size_t count);

/* The groups of one kind, which stand together once they are ranked. Sets `count`. */
pc_group *pc_groups_of_kind(const pc_groups *groups, uint32_t kind, size_t *count);

void pc_groups_free(pc_groups *groups);

#endif
