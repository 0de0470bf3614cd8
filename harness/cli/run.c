#include "run/run.h"

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/plan.h"
#include "report/junit.h"
#include "report/terminal.h"
#include "result/folder.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static json_t *describe_command(const pc_options *options, const pc_plan *plan, const char *suite_name) {
    json_t *command = json_array();
    for (char *const *word = options->argv; *word != NULL; word++) {
        json_array_append_new(command, pc_json_printable(*word));
    }
    char started[32];
    struct tm now;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    return json_pack("{s:s, s:o, s:s, s:o, s:o*}", "primcheck", PC_VERSION, "command", command, "started",
                     started, "suite", pc_json_printable(suite_name), "budget_seconds",
                     plan->budget_seconds > 0 ? json_real(plan->budget_seconds) : NULL);
}

static pc_exit perform(const pc_options *options, pc_plan *plan, pc_error *error) {
    const bool named_only = pc_is_given(options, PC_OPTION_CASE) && !pc_is_given(options, PC_OPTION_SUITE);
    const char *suite_name = pc_option_text(options, PC_OPTION_SUITE, named_only ? "named cases" : "smoke");
    char program[4096] = "";
    char carried[16384] = "";
    pc_append_shell_word(program, sizeof program, options->argv[0]);
    pc_carry_options(options, carried, sizeof carried);
    const char *kind = getenv("TERM");
    pc_terminal terminal = {
        .stream = stdout,
        .interactive = isatty(STDOUT_FILENO) && (kind == NULL || strcmp(kind, "dumb") != 0),
        .strict = plan->strict,
        .every_skip = named_only,
        .program = program + 1,
        .options = carried,
        .device_count = json_array_size(plan->inventory->devices),
    };
    plan->about = describe_command(options, plan, suite_name);
    plan->observer = pc_terminal_observer(&terminal);
    pc_catch_interrupts();
    pc_terminal_begin(&terminal, plan, suite_name, !pc_is_given(options, PC_OPTION_BACKEND));
    json_t *summary = NULL;
    *error = (pc_error){""};
    pc_exit exit_code = pc_run(plan, &summary, error);
    if (summary != NULL && !pc_write_junit(plan->out, error)) {
        exit_code = PC_EXIT_BROKEN;
    }
    pc_terminal_end(&terminal, summary, plan->out, exit_code);
    json_decref(summary);
    json_decref(plan->about);
    return exit_code;
}

/* A run that could not begin must not leave an earlier run's verdict standing in its folder. */
static void retract_earlier_run(const pc_options *options, const pc_plan *plan, pc_exit exit_code,
                                const pc_error *problem) {
    json_t *earlier = pc_read_run(plan->out, NULL);
    json_t *run = describe_command(options, plan, "");
    json_object_update_new(run, json_pack("{s:b, s:[o], s:i}", "finished", false, "problems",
                                          pc_json_printable(problem->text), "exit_code", (int)exit_code));
    pc_folder folder;
    if (earlier != NULL && pc_folder_open(&folder, plan->out, run, NULL)) {
        pc_write_junit(plan->out, NULL);
        pc_folder_close(&folder);
    }
    json_decref(run);
    json_decref(earlier);
}

pc_exit pc_run_command(const pc_options *options, pc_error *error) {
    pc_prepared prepared;
    pc_exit exit_code = pc_prepare(&prepared, options, error);
    if (exit_code == PC_EXIT_PASSED) {
        exit_code = perform(options, &prepared.plan, error);
    } else if (exit_code != PC_EXIT_USAGE) {
        retract_earlier_run(options, &prepared.plan, exit_code, error);
    }
    pc_prepared_free(&prepared);
    return exit_code;
}
