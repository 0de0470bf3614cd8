/* What failing cases share, for when no rule parts them from the passing ones. Suites crowd their cases where
 * faults are likely, so what a fault needs may rule out too few passes to earn a place in a rule. */
#ifndef PC_TRIAGE_DESCRIBE_OUTLINE_H
#define PC_TRIAGE_DESCRIBE_OUTLINE_H

#include "triage/describe/rule.h"

/* Adds the band of n and the parameters that the failing cases share to a rule of one clause. False, with the
 * rule as it was, if they share nothing more that is worth saying. */
bool pc_outline(const pc_vocabulary *vocabulary, pc_cases failing, pc_cases passing, pc_rule *rule);

#endif
