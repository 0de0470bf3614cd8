/* The conditions on n that a clause may have. */
#ifndef PC_TRIAGE_DESCRIBE_SIZES_H
#define PC_TRIAGE_DESCRIBE_SIZES_H

#include "triage/describe/clause.h"

enum {
    PC_MOST_SIZE_CONDITIONS = 48
};

/* The band that holds all the failing cases: PC_NEAR where that is natural, or else PC_EXACTLY or PC_BETWEEN.
 */
pc_condition pc_band_of(pc_cases failing);

/* The narrowest condition of each form but PC_BETWEEN that all the failing cases meet. Returns how many there
 * are. */
size_t pc_size_conditions(pc_cases failing, pc_cases passing, pc_condition *conditions);

#endif
