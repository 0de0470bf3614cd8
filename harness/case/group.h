/* One group of a suite: lists of values for one op, and the way they combine. Only case/ includes this. */
#ifndef PC_CASE_GROUP_H
#define PC_CASE_GROUP_H

#include "case/axis.h"

enum {
    PC_MOST_AXES = 24
};

/* Each point of the product axes meets each row. A row picks one value of each other axis: from a pairwise
 * table, or drawn afresh at each point. */
typedef struct pc_group {
    const pc_grammar *grammar;
    pc_axis axes[PC_MOST_AXES]; /* the product's come first */
    size_t axis_count;
    size_t product_count;
    uint32_t (*table)[PC_MOST_AXES]; /* NULL for drawn rows */
    size_t rows;
    uint64_t size; /* points times rows */
    uint64_t seed;
    uint64_t sim_limit;            /* in place of the suite's; 0 if it has none */
    const pc_parameter *from_file; /* a required parameter that has no axis, since the files give it */
} pc_group;

/* Whether the values at `picks`, one for each axis, make a valid case. */
bool pc_group_combine(const pc_group *group, const uint32_t *picks, pc_case *result, pc_error *error);

/* Sets `picks` and the case for an index below the group's size. False if they make no valid case. */
bool pc_group_case(const pc_group *group, uint64_t index, uint32_t *picks, pc_case *result);

/* Fills the table so that any two values of its axes that can meet in a valid case do meet. Returns how many
 * pairs cannot, and gives up once those are more than `most_invalid`. */
uint64_t pc_group_cover_pairs(pc_group *group, uint64_t most_invalid);

/* Steps a sequence of pseudo-random numbers, and gives one below `limit`. */
uint32_t pc_draw(uint64_t *state, size_t limit);

/* Of a group from pc_allocate, or NULL. */
void pc_group_free(pc_group *group);

#endif
