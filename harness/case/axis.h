/* The values that a group lists for one parameter. Only case/ includes this. */
#ifndef PC_CASE_AXIS_H
#define PC_CASE_AXIS_H

#include "base/yaml.h"
#include "case/case.h"

/* One value, or the first of a range of numbers that lasts until the next one's start. */
typedef struct pc_listed {
    pc_value value;
    char *text; /* of explicit lengths or a path, which do not fit in a value */
    uint64_t step;
    size_t start; /* its index among the axis's values */
} pc_listed;

typedef struct pc_axis {
    const pc_parameter *parameter;
    pc_listed *listed;
    size_t listed_count;
    size_t count; /* of values */
} pc_axis;

/* Reads the values of axis->parameter. `made` counts those of the whole file that were made one by one. */
bool pc_axis_read(pc_yaml *yaml, const yaml_node_t *node, const pc_grammar *grammar, uint64_t *made,
                  pc_axis *axis);
void pc_axis_apply(const pc_axis *axis, size_t index, pc_case *target);
void pc_axis_free(pc_axis *axis);

#endif
