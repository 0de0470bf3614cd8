/* The two kinds of comparison. Each prints what changed, and gives the exit code of `compare`. */
#ifndef PC_CLI_COMMANDS_COMPARE_H
#define PC_CLI_COMMANDS_COMPARE_H

#include "cli/setup/options.h"
#include "result/result.h"

pc_exit pc_compare_folders(const char *old, const char *new, const char *program, double threshold,
                           pc_error *error);
pc_exit pc_compare_qualifications(const char *old, const char *new, const char *program, pc_error *error);

/* --threshold, as a share of the old time. */
bool pc_read_threshold(const pc_options *options, double *threshold, pc_error *error);

#endif
