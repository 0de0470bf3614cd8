#ifndef PC_TESTS_SAME_CASE_H
#define PC_TESTS_SAME_CASE_H

#include "case/case.h"

#include <string.h>

/* Field by field, so that it owes nothing to how a case is printed. */
static inline bool is_same_case(const pc_case *a, const pc_case *b) {
    bool same = a->grammar == b->grammar;
    for (const pc_parameter *const *parameter = a->grammar->parameters; same && *parameter != NULL;
         parameter++) {
        const pc_value left = pc_case_get(a, *parameter);
        const pc_value right = pc_case_get(b, *parameter);
        same = left.choice == right.choice && left.code == right.code && left.number == right.number &&
               left.upper == right.upper && (left.choice->form != PC_PATH || strcmp(a->path, b->path) == 0) &&
               (left.choice->form != PC_LENGTHS ||
                memcmp(a->lengths, b->lengths, (size_t)left.number * sizeof *a->lengths) == 0);
    }
    return same;
}

#endif
