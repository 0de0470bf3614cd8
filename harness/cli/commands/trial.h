/* `report --known`, which says what a stored run would give with other known issues. */
#ifndef PC_CLI_COMMANDS_TRIAL_H
#define PC_CLI_COMMANDS_TRIAL_H

#include "cli/setup/options.h"
#include "triage/analysis/findings.h"

pc_exit pc_try_known_files(const pc_options *options, const char *folder, pc_error *error);

/* As pc_findings_read, but it explains that a qualification is no one run. */
bool pc_read_one_run(pc_findings *findings, const char *folder, pc_error *error);

#endif
