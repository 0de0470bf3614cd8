/* A group on its way from the file into a suite. Only case/ includes this.
 *
 * Reading a group is cheap, and finishing it takes time for each value and pair. So a file's groups are all
 * read first, and one that is too large is refused before that time is spent. */
#ifndef PC_CASE_DRAFT_H
#define PC_CASE_DRAFT_H

#include "case/group.h"

/* A group for one op, with the places that messages about it name. */
typedef struct pc_group_draft {
    pc_group *group;
    const yaml_node_t *node;
    const yaml_node_t *pairwise;
    const yaml_node_t *axis_nodes[PC_MOST_AXES];
} pc_group_draft;

/* All those of a file. */
typedef struct pc_drafts {
    const pc_grammar *const *grammars;
    pc_group_draft *items;
    size_t count;
    bool has_files;

    /* What they have taken of the limits */
    uint64_t made, values, places, pairs, invalid_pairs;
} pc_drafts;

/* A visitor for the file's groups, whose context is the drafts. */
bool pc_draft_group(pc_yaml *yaml, const yaml_node_t *node, void *drafts);

/* Counts a draft whose axes and rows are read against the limits. */
bool pc_measure_group(const pc_yaml *yaml, pc_drafts *drafts, const pc_group_draft *draft);

/* Checks the group's values, and gives it its pairwise table and its size. */
bool pc_finish_group(const pc_yaml *yaml, pc_drafts *drafts, const pc_group_draft *draft);

/* Leaves the count alone if the node is NULL. */
bool pc_read_count(const pc_yaml *yaml, const yaml_node_t *node, uint64_t lowest, uint64_t *count);

#endif
