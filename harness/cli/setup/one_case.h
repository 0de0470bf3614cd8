/* Helpers for shrink, repro and bisect, each of which works on one case of one subject. */
#ifndef PC_CLI_SETUP_ONE_CASE_H
#define PC_CLI_SETUP_ONE_CASE_H

#include "cli/setup/options.h"
#include "report/common/rerun.h"
#include "triage/rerun/examine.h"

/* `verb` names the command in the message. */
bool pc_check_one_case(const char *verb, const pc_options *options, pc_error *error);

/* The plan may have an entry for each wave size, but all must have this name. */
bool pc_check_one_subject(const char *verb, const pc_plan *plan, const char *name, pc_error *error);

const char *pc_first_subject(const pc_plan *plan);

/* What report/common/rerun.h needs to make a command that takes a case up again. */
typedef struct pc_retake {
    pc_rerun rerun;
    pc_result result;
    pc_name name;
    json_t *options;
} pc_retake;

/* It points into `seen`. */
void pc_take_up(pc_retake *self, const pc_options *options, const pc_plan *plan, const pc_failure *seen);
void pc_retake_free(pc_retake *self);

#endif
