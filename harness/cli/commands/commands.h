/* The program's commands, which cli/main.c calls with their options. Each returns its exit code, and sets
 * `error` if there is something to say on stderr. */
#ifndef PC_CLI_COMMANDS_COMMANDS_H
#define PC_CLI_COMMANDS_COMMANDS_H

#include "cli/setup/options.h"
#include "result/result.h"

pc_exit pc_run_command(const pc_options *options, pc_error *error);
pc_exit pc_qualify_command(const pc_options *options, pc_error *error);
pc_exit pc_bench_command(const pc_options *options, pc_error *error);
pc_exit pc_list_command(const pc_options *options, pc_error *error);
pc_exit pc_dump_command(const pc_options *options, pc_error *error);
pc_exit pc_golden_command(const pc_options *options, pc_error *error);
pc_exit pc_shrink_command(const pc_options *options, pc_error *error);
pc_exit pc_repro_command(const pc_options *options, pc_error *error);
pc_exit pc_bisect_command(const pc_options *options, pc_error *error);
pc_exit pc_compare_command(const pc_options *options, pc_error *error);
pc_exit pc_merge_command(const pc_options *options, pc_error *error);
pc_exit pc_report_command(const pc_options *options, pc_error *error);
pc_exit pc_draft_command(const pc_options *options, pc_error *error);

#endif
