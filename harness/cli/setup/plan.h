/* Turns a command's options into a plan for the supervisor, and loads all that the plan points to. */
#ifndef PC_CLI_SETUP_PLAN_H
#define PC_CLI_SETUP_PLAN_H

#include "cli/setup/options.h"
#include "run/distributed/coordinator.h"

/* A plan, and all that it points to. It must not be moved. */
typedef struct pc_prepared {
    pc_plan plan; /* its output lacks `about` and `observer` */
    pc_inventory inventory;
    pc_suite suite;
    pc_golden_file golden;
    pc_golden_file large_golden;
    pc_known known;
    json_t *suppressions;
    pc_coordinator coordinator;
} pc_prepared;

/* Reads the files, looks at the backend, and chooses devices and subjects. PC_EXIT_PASSED if the plan can be
 * run. Free it either way. */
pc_exit pc_prepare(pc_prepared *self, const pc_options *options, pc_error *error);
void pc_prepared_free(pc_prepared *self);

/* From here on, SIGINT and SIGTERM end a plan's run in good order. */
void pc_catch_interrupts(void);

#endif
