/* The conditions on n that a clause may have. */
#ifndef PC_TRIAGE_SIZES_H
#define PC_TRIAGE_SIZES_H

#include "triage/clause.h"

enum {
    PC_MOST_SIZE_CONDITIONS = 48
};

/* The narrowest condition of each form that all the failing cases meet. Returns how many there are. */
size_t pc_size_conditions(pc_cases failing, pc_cases passing, pc_condition *conditions);

#endif
