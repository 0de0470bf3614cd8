/* Turns the flaws that a certificate has counted on the device into the wrong items of each output. */
#ifndef PC_VERIFY_FLAWS_H
#define PC_VERIFY_FLAWS_H

#include "ops/common/difference.h"
#include "verify/checker.h"

/* `tally` is that of taking the step so many times, and has a flaw or a sum that is not zero. */
void pc_describe_flaws(pc_checker *checker, pc_step step, uint64_t steps, pc_tally tally,
                       pc_differences *found);

/* For a failure that cannot be traced to particular items. Counts that the tree gave have their own check. */
void pc_doubt_all_outputs(const pc_checker *checker, pc_damage damage, const char *text,
                          pc_differences *found);

#endif
