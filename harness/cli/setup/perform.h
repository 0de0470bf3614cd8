/* Runs a plan while it shows the progress on the terminal, and then writes the reports. */
#ifndef PC_CLI_SETUP_PERFORM_H
#define PC_CLI_SETUP_PERFORM_H

#include "cli/setup/options.h"
#include "run/record/plan.h"

/* The `suite` of a run that has only --case. */
#define PC_NAMED_CASES "named cases"

bool pc_has_named_cases_only(const pc_options *options);
const char *pc_suite_name(const pc_options *options);

/* `summary` gets the groups and the verdict; it may be NULL. */
pc_exit pc_perform(const pc_options *options, pc_plan *plan, FILE *summary, pc_error *error);

#endif
