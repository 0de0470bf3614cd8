#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/devices.h"
#include "cli/perform.h"
#include "cli/rank.h"
#include "report/report.h"

#include <string.h>

/* A command that is pasted from a suite's report must not replace that suite's results. */
static void spare_earlier_suite(const pc_options *options, pc_plan *plan) {
    if (plan->out != NULL && pc_has_named_cases_only(options) && !pc_is_given(options, PC_OPTION_OUT)) {
        json_t *earlier = pc_read_run(plan->out, NULL);
        const char *suite = pc_json_text(earlier, "suite");
        plan->out = suite[0] != '\0' && strcmp(suite, PC_NAMED_CASES) != 0 ? "primcheck-rerun" : plan->out;
        json_decref(earlier);
    }
}

/* A run that could not begin must not leave an earlier run's verdict standing in its folder. */
static void retract_earlier_run(const pc_options *options, const char *out, pc_exit exit_code,
                                const pc_error *problem) {
    if (!pc_has_record(out, &pc_run_record)) {
        return;
    }
    pc_folder folder;
    if (pc_folder_claim(&folder, out, NULL) &&
        pc_mark_unrun(&folder, options, exit_code, problem->text, NULL)) {
        pc_report_folder(out, (pc_audience){.program = options->argv[0]}, NULL);
    }
    pc_folder_close(&folder);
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
        exit_code = prepared.fleet.launch.rank == 0 ? pc_perform(options, &prepared.plan, stdout, error)
                                                    : pc_follow(&prepared.plan, error);
    } else if (exit_code != PC_EXIT_USAGE && prepared.fleet.launch.rank == 0 && !prepared.plan.resume) {
        retract_earlier_run(options, prepared.plan.out, exit_code, error);
    }
    if (samples == 0 && strcmp(error->text, "the run was interrupted") == 0) {
        pc_append(error->text, sizeof error->text, "; to go on, give the same command with --resume");
    }
    pc_prepared_free(&prepared);
    return exit_code;
}

pc_exit pc_run_command(const pc_options *options, pc_error *error) {
    return pc_run_with_samples(options, 0, error);
}
