/* Describes the command line for run.json and the reports. It also restores the --wrap of a command that was
 * pasted from a report, which leaves the arguments of the tool out. */
#ifndef PC_CLI_SETUP_INVOCATION_H
#define PC_CLI_SETUP_INVOCATION_H

#include "cli/setup/options.h"

#include <jansson.h>

/* A command from a report has "..." for the arguments of --wrap. This puts $PRIMCHECK_WRAP in its place, or
 * else makes do with the bare tool or none. Free the result after the options' last use. */
char *pc_settle_wrap(pc_options *options);

/* A new array of the words of those options without which a failure would not repeat. They need not be
 * UTF-8. */
json_t *pc_carried_options(const pc_options *options);

/* A new object with this primcheck's version, the command and the time. */
json_t *pc_describe_command(const pc_options *options);

/* The same, with the other members of run.json that say what was asked for. */
json_t *pc_describe_request(const pc_options *options, const char *suite_name, double budget_seconds);

#endif
