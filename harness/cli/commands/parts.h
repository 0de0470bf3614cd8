/* Plans the parts of a qualification. A part is one run of one suite, with or without --jit. */
#ifndef PC_CLI_COMMANDS_PARTS_H
#define PC_CLI_COMMANDS_PARTS_H

#include "cli/setup/options.h"
#include "run/record/plan.h"

enum {
    PC_QUALIFYING_SUITES = 5
};

/* One suite, with or without --jit. */
typedef struct pc_part {
    const char *suite_name;
    char *folder;
    const char *name;   /* the end of `folder` */
    pc_options options; /* those that `run` would have for it */
    pc_plan plan;
} pc_part;

/* It must not be moved. All zeros is none. */
typedef struct pc_parts {
    pc_suite suites[PC_QUALIFYING_SUITES];
    pc_part items[2 * PC_QUALIFYING_SUITES];
    size_t count;
    json_t *left_out; /* why others are not among them */
} pc_parts;

/* All have the devices and modules of `whole`, so a device that goes missing later fails them. Free the parts
 * whether or not this worked. */
bool pc_plan_parts(pc_parts *parts, const pc_options *options, const pc_plan *whole, const char *out,
                   pc_error *error);
void pc_parts_free(pc_parts *parts);

/* A new object with the members of qualification.json that say what is to run. */
json_t *pc_describe_parts(const pc_parts *parts, const pc_plan *whole);

#endif
