#include "run/run.h"

#include "base/json.h"
#include "cli/commands.h"
#include "cli/devices.h"
#include "cli/part.h"
#include "report/report.h"
#include "report/terminal.h"
#include "result/folder.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wordexp.h>

#define NAMED_CASES "named cases"

static bool has_named_cases_only(const pc_options *options) {
    return pc_is_given(options, PC_OPTION_CASE) && !pc_is_given(options, PC_OPTION_SUITE);
}

/* A command that is pasted from a suite's report must not replace that suite's results. */
static void spare_earlier_suite(const pc_options *options, pc_plan *plan) {
    if (plan->out != NULL && has_named_cases_only(options) && !pc_is_given(options, PC_OPTION_OUT)) {
        json_t *earlier = pc_read_run(plan->out, NULL);
        const char *suite = pc_json_text(earlier, "suite");
        plan->out = suite[0] != '\0' && strcmp(suite, NAMED_CASES) != 0 ? "primcheck-rerun" : plan->out;
        json_decref(earlier);
    }
}

/* As words, which a report quotes afresh: it must not trust a shell line from a file. */
static json_t *describe_rerun_options(const pc_options *options) {
    char carried[16384] = "";
    pc_carry_options(options, carried, sizeof carried);
    json_t *list = json_array();
    wordexp_t words;
    if (wordexp(carried, &words, WRDE_NOCMD) == 0) {
        for (size_t i = 0; i < words.we_wordc; i++) {
            json_array_append_new(list, pc_json_printable(words.we_wordv[i]));
        }
        wordfree(&words);
    }
    return list;
}

static json_t *describe_command(const pc_options *options, const pc_plan *plan, const char *suite_name) {
    json_t *command = json_array();
    for (char *const *word = options->argv; *word != NULL; word++) {
        json_array_append_new(command, pc_json_printable(*word));
    }
    char started[32];
    struct tm now;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    return json_pack("{s:s, s:o, s:o, s:s, s:o, s:o*}", "primcheck", PC_VERSION, "command", command,
                     "rerun_options", describe_rerun_options(options), "started", started, "suite",
                     pc_json_printable(suite_name), "budget_seconds",
                     plan->budget_seconds > 0 ? json_real(plan->budget_seconds) : NULL);
}

static pc_exit conclude(const pc_options *options, const char *out, const json_t *summary, pc_exit exit_code,
                        pc_error *error) {
    const pc_exit verdict = pc_report_folder(out, (pc_audience){stdout, options->argv[0], true}, error);
    /* The reports are made from the folder, which lacks a problem that kept it from being written. */
    const json_t *problems = json_object_get(summary, "problems");
    if (json_array_size(problems) > 0) {
        pc_set_error(error, "%s", json_string_value(json_array_get(problems, json_array_size(problems) - 1)));
    }
    return verdict == exit_code ? exit_code : PC_EXIT_BROKEN;
}

static pc_exit perform(const pc_options *options, pc_plan *plan, pc_error *error) {
    const bool named_only = has_named_cases_only(options);
    const char *suite_name = pc_option_text(options, PC_OPTION_SUITE, named_only ? NAMED_CASES : "smoke");
    plan->about = describe_command(options, plan, suite_name);
    const char *kind = getenv("TERM");
    pc_terminal terminal = {
        .stream = stdout,
        /* A launcher gives each rank a terminal, wherever its own output goes. */
        .interactive =
            plan->fleet == NULL && isatty(STDOUT_FILENO) && (kind == NULL || strcmp(kind, "dumb") != 0),
        .named_cases = named_only,
        .rerun = {options->argv[0], json_object_get(plan->about, "rerun_options"), plan->devices,
                  plan->fleet != NULL ? plan->fleet->launch.count : 0},
    };
    plan->observer = pc_terminal_observer(&terminal);
    pc_terminal_begin(&terminal, plan, suite_name, !pc_is_given(options, PC_OPTION_BACKEND));
    json_t *summary = NULL;
    *error = (pc_error){""};
    pc_exit exit_code = pc_run(plan, &summary, error);
    pc_terminal_end(&terminal);
    if (summary != NULL) {
        exit_code = conclude(options, plan->out, summary, exit_code, error);
    }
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
    if (earlier != NULL) {
        if (pc_folder_claim(&folder, plan->out, NULL) && pc_folder_start(&folder, run, NULL)) {
            pc_report_folder(plan->out, (pc_audience){.program = options->argv[0]}, NULL);
        }
        pc_folder_close(&folder);
    }
    json_decref(run);
    json_decref(earlier);
}

pc_exit pc_run_with_samples(const pc_options *options, uint32_t samples, pc_error *error) {
    pc_prepared prepared;
    pc_exit exit_code = pc_prepare(&prepared, options, error);
    prepared.plan.samples = samples;
    if (samples > 0 && pc_find_launch().count == 0) {
        pc_keep_first_of_each_model(&prepared.plan);
    }
    spare_earlier_suite(options, &prepared.plan);
    pc_catch_interrupts();
    exit_code = pc_take_part(&prepared, exit_code, error);
    if (exit_code == PC_EXIT_PASSED) {
        exit_code = prepared.fleet.launch.rank == 0 ? perform(options, &prepared.plan, error)
                                                    : pc_follow(&prepared.plan, error);
    } else if (exit_code != PC_EXIT_USAGE && prepared.fleet.launch.rank == 0 && !prepared.plan.resume) {
        retract_earlier_run(options, &prepared.plan, exit_code, error);
    }
    pc_prepared_free(&prepared);
    return exit_code;
}

pc_exit pc_run_command(const pc_options *options, pc_error *error) {
    return pc_run_with_samples(options, 0, error);
}
