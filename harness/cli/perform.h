/* Runs a plan under the user's eyes, and writes its reports. */
#ifndef PC_CLI_PERFORM_H
#define PC_CLI_PERFORM_H

#include "cli/options.h"
#include "result/folder.h"
#include "run/run.h"

/* The `suite` of a run that has only --case. */
#define PC_NAMED_CASES "named cases"

bool pc_has_named_cases_only(const pc_options *options);

/* `summary` gets the groups and the verdict; it may be NULL. */
pc_exit pc_perform(const pc_options *options, pc_plan *plan, FILE *summary, pc_error *error);

/* Replaces the results in a folder that has been claimed with the reason that there are none. */
bool pc_mark_unrun(pc_folder *folder, const pc_options *options, pc_exit exit_code, const char *reason,
                   pc_error *error);

#endif
