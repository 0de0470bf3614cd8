/* Describes what a run sets out to check. That is `scope` in run.json, by which run/record/coverage.h judges
 * it. */
#ifndef PC_CLI_SETUP_SCOPE_H
#define PC_CLI_SETUP_SCOPE_H

#include "cli/setup/options.h"
#include "run/record/plan.h"

/* A new object. The plan must have its suite, ops and inventory. */
json_t *pc_describe_scope(const pc_options *options, const pc_plan *plan);

#endif
