/* The two kinds of comparison. Each prints what changed, and gives the exit code of `compare`. */
#ifndef PC_CLI_COMMANDS_COMPARE_H
#define PC_CLI_COMMANDS_COMPARE_H

#include "result/result.h"

pc_exit pc_compare_folders(const char *old, const char *new, const char *program, double threshold,
                           pc_error *error);
pc_exit pc_compare_qualifications(const char *old, const char *new, const char *program, pc_error *error);

#endif
