/* Each op's answer, held to its definition in docs/ops.md by other means than the reference has. */
#ifndef PC_TESTS_PROPERTY_REFERENCE_H
#define PC_TESTS_PROPERTY_REFERENCE_H

#include "tests/property/sample.h"

enum {
    MOST_REFERENCE_N = 250
};

/* By C's ==. */
bool are_equal_keys(const pc_call *call, uint64_t i, uint64_t j);

void check_sort(const sample *self);
void check_relabel(const sample *self);
void check_scan(const sample *self);
void check_segreduce(const sample *self);

#endif
