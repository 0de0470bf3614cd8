/* The one verdict of a qualification, from its parts' result folders. docs/qualify.md has the members. */
#ifndef PC_TRIAGE_QUALIFICATION_JUDGE_H
#define PC_TRIAGE_QUALIFICATION_JUDGE_H

#include "result/result.h"

#include <jansson.h>

/* `qualification` says what was to run in `folder`. This sets the members that say what came of it, and
 * trusts none of those that it has already. */
pc_exit pc_judge_qualification(json_t *qualification, const char *folder);

#endif
