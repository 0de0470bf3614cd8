#include "cli/setup/perform.h"

#include "base/json.h"
#include "cli/setup/invocation.h"
#include "cli/setup/plan.h"
#include "report/report.h"
#include "report/terminal.h"
#include "run/supervisor/supervisor.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool pc_has_named_cases_only(const pc_options *options) {
    return pc_is_given(options, PC_OPTION_CASE) && !pc_is_given(options, PC_OPTION_SUITE);
}

const char *pc_suite_name(const pc_options *options) {
    return pc_option_text(options, PC_OPTION_SUITE,
                          pc_has_named_cases_only(options) ? PC_NAMED_CASES : "smoke");
}

static pc_exit conclude(const pc_options *options, const char *out, FILE *summary, const json_t *run,
                        pc_exit exit_code, pc_error *error) {
    const pc_exit verdict =
        pc_report_folder(out, (pc_report_options){summary, options->argv[0], true, stderr}, error);
    /* The reports are made from the folder, which lacks a problem that kept it from being written. */
    const json_t *problems = json_object_get(run, "problems");
    if (json_array_size(problems) > 0) {
        pc_set_error(error, "%s", json_string_value(json_array_get(problems, json_array_size(problems) - 1)));
    }
    return verdict == exit_code ? exit_code : PC_EXIT_BROKEN;
}

pc_exit pc_perform(const pc_options *options, pc_plan *plan, FILE *summary, pc_error *error) {
    const bool named_only = pc_has_named_cases_only(options);
    const char *suite_name = pc_suite_name(options);
    plan->output.about = pc_describe_request(options, suite_name, plan->selection.budget_seconds);
    const char *kind = getenv("TERM");
    pc_terminal terminal = {
        .stream = stdout,
        /* A launcher gives each rank a terminal, wherever its own output goes. */
        .interactive =
            plan->coordinator == NULL && isatty(STDOUT_FILENO) && (kind == NULL || strcmp(kind, "dumb") != 0),
        .named_cases = named_only,
        .budget_seconds = plan->selection.budget_seconds,
        .rerun = {options->argv[0], json_object_get(plan->output.about, "rerun_options"), &plan->devices,
                  plan->launch.count},
    };
    plan->output.observer = pc_terminal_observer(&terminal);
    pc_terminal_begin(&terminal, plan, suite_name, !pc_is_given(options, PC_OPTION_BACKEND));
    json_t *run = NULL;
    *error = (pc_error){""};
    pc_exit exit_code = pc_run(plan, &run, error);
    pc_terminal_end(&terminal);
    if (run != NULL) {
        exit_code = conclude(options, plan->output.folder, summary, run, exit_code, error);
    }
    json_decref(run);
    json_decref(plan->output.about);
    return exit_code;
}
