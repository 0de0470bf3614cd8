/* How a subject's outputs differ from the right answer, array by array. A known issue is held against this,
 * so where a check cannot tell exactly, it says more than is wrong, never less. */
#ifndef PC_OPS_COMMON_DIFFERENCE_H
#define PC_OPS_COMMON_DIFFERENCE_H

#include "ops/common/map.h"
#include "ops/common/shape.h"

enum {
    PC_MOST_ITEM_PAIRS = 4,
    PC_DIFFERENCE_BYTES = 1024
};

/* From the least harm to the most. */
typedef enum pc_damage {
    PC_TIES_REORDERED, /* only keys that tie have changed places */
    PC_REORDERED,      /* each segment has all its items, with their values */
    PC_CHANGED,
} pc_damage;

typedef struct pc_item_pair {
    pc_bits expected;
    pc_bits got;
} pc_item_pair;

/* All zeros is none. */
typedef struct pc_wrong_items {
    char array[16];
    pc_type type;
    pc_damage damage;
    uint64_t length; /* of the right answer */
    uint64_t count;
    uint64_t first;
    uint64_t last;
    bool in_first_text; /* the text of the first difference speaks of this array */
    bool more_pairs;    /* some wrong item is none of `pairs` */
    uint32_t pair_count;
    pc_item_pair pairs[PC_MOST_ITEM_PAIRS]; /* distinct */
} pc_wrong_items;

typedef struct pc_difference {
    pc_wrong_items wrong;
    char text[PC_DIFFERENCE_BYTES]; /* which property broke, and the items around the first wrong one */
} pc_difference;

typedef struct pc_differences {
    uint32_t count;
    pc_map map;        /* of the first output, other than a count, that has wrong items */
    uint64_t unjudged; /* as in pc_validation */
    pc_difference items[PC_MOST_ARRAYS];
} pc_differences;

/* None of the array's items is wrong yet. */
pc_wrong_items pc_no_wrong_items(const pc_array *array, uint64_t length);

/* Any of them may be, in any way. */
pc_wrong_items pc_all_wrong_items(const pc_array *array, uint64_t length);

/* Indices must come in rising order. */
void pc_add_wrong_item(pc_wrong_items *wrong, uint64_t index, pc_item_pair pair);
void pc_add_item_pair(pc_wrong_items *wrong, pc_item_pair pair);

/* Widens `wrong` to hold for another run of the same case too. Whether that changed it. */
bool pc_widen_wrong_items(pc_wrong_items *wrong, const pc_wrong_items *other);

void pc_clear_differences(pc_differences *found);
void pc_add_difference(pc_differences *found, const pc_wrong_items *wrong, const char *text);

/* Adds one for `count_out` if `got` is not `expected`. Both have as many counts as that array. */
void pc_compare_counts(const pc_shape *shape, const int64_t *expected, const int64_t *got,
                       pc_differences *found);

/* The op's `count_out`, or NULL. */
const pc_array *pc_counts_of(const pc_shape *shape);

#endif
