/* What a run sets out to check: `scope` in run.json, by which run/coverage.h judges it. */
#ifndef PC_CLI_SETUP_SCOPE_H
#define PC_CLI_SETUP_SCOPE_H

#include "cli/setup/options.h"
#include "run/record/plan.h"

/* A new object. The plan must have its suite, ops and inventory. */
json_t *pc_describe_scope(const pc_options *options, const pc_plan *plan);

#endif
