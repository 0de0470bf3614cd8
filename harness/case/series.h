/* The ranges and products of numbers in a suite, and the limits on values. Only case/ includes this. */
#ifndef PC_CASE_SERIES_H
#define PC_CASE_SERIES_H

#include "base/yaml.h"
#include "case/range.h"

typedef struct pc_numbers {
    pc_number *items;
    size_t count;
    uint64_t *made; /* for pc_count_made */
} pc_numbers;

/* Its last number comes back as one that the steps reach. */
bool pc_read_range(const pc_yaml *yaml, const yaml_node_t *node, pc_range *range);

/* Reads {multiply: [FACTORS, ...], add: TERMS} into an empty list. Free its items whether or not that worked.
 */
bool pc_read_products(pc_yaml *yaml, const yaml_node_t *node, pc_numbers *list);

/* Whether one parameter may have so many values. */
bool pc_check_count(const pc_yaml *yaml, const yaml_node_t *node, pc_number count);

/* Counts one more of the file's values that are made one by one. False past the limit. */
bool pc_count_made(const pc_yaml *yaml, const yaml_node_t *node, uint64_t *made);

#endif
