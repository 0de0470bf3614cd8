/* `run`, and `bench`, which is a run that also takes samples of each passing result's time. */
#include "base/json.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/setup/devices.h"
#include "cli/setup/invocation.h"
#include "cli/setup/perform.h"
#include "cli/setup/rank.h"
#include "cli/setup/retract.h"

#include <string.h>

/* A command that is pasted from a suite's report must not replace that suite's results. */
static const char *folder_of(const pc_options *options) {
    const char *out = pc_option_text(options, PC_OPTION_OUT, "primcheck-out");
    if (!pc_has_named_cases_only(options) || pc_is_given(options, PC_OPTION_OUT)) {
        return out;
    }
    json_t *earlier = pc_read_run(out, NULL);
    const char *suite = pc_json_text(earlier, "suite");
    const bool holds_suite = suite[0] != '\0' && strcmp(suite, PC_NAMED_CASES) != 0;
    json_decref(earlier);
    return holds_suite ? "primcheck-rerun" : out;
}

static pc_exit run_into(const pc_options *options, const char *out, uint32_t samples, pc_error *error) {
    pc_prepared prepared;
    pc_exit exit_code = pc_prepare(&prepared, options, error);
    prepared.plan.output.folder = out;
    prepared.plan.method.samples = samples;
    if (samples > 0 && pc_find_launch().count == 0) {
        pc_keep_first_of_each_model(&prepared.plan);
    }
    pc_catch_interrupts();
    exit_code = pc_take_part(&prepared, exit_code, error);
    const bool leads = prepared.coordinator.launch.rank == 0;
    if (exit_code == PC_EXIT_PASSED && leads && !prepared.plan.output.resume) {
        pc_set_unfinished_aside(out);
    }
    if (exit_code == PC_EXIT_PASSED) {
        exit_code =
            leads ? pc_perform(options, &prepared.plan, stdout, error) : pc_follow(&prepared.plan, error);
    }
    if (exit_code > PC_EXIT_FAILED && leads) {
        pc_explain_no_start(out, &pc_run_record, options->argv[0], exit_code, error->text);
    }
    if (samples == 0 && strcmp(error->text, PC_INTERRUPTED) == 0) {
        pc_append(error->text, sizeof error->text, "; to go on, give the same command with --resume");
    }
    pc_prepared_free(&prepared);
    return exit_code;
}

/* Each rank of a job does this, since a launcher may kill rank 0 before it has done anything. */
static const char *take_folder(const pc_options *options) {
    const char *out = folder_of(options);
    pc_retract(out, &pc_run_record, pc_is_given(options, PC_OPTION_RESUME),
               pc_describe_request(options, pc_suite_name(options), 0));
    return out;
}

pc_exit pc_run_command(const pc_options *options, pc_error *error) {
    return run_into(options, take_folder(options), 0, error);
}

pc_exit pc_bench_command(const pc_options *options, pc_error *error) {
    const char *suite = "bench";
    pc_options chosen = *options;
    if (!pc_is_given(options, PC_OPTION_SUITE) && !pc_is_given(options, PC_OPTION_CASE)) {
        chosen.given[PC_OPTION_SUITE] = (pc_words){&suite, 1};
    }
    const char *out = take_folder(&chosen);
    uint64_t samples = PC_USUAL_SAMPLES;
    if (!pc_option_number(options, PC_OPTION_SAMPLES, PC_FEWEST_SAMPLES, PC_MOST_SAMPLES, &samples, error)) {
        pc_explain_no_start(out, &pc_run_record, options->argv[0], PC_EXIT_USAGE, error->text);
        return PC_EXIT_USAGE;
    }
    return run_into(&chosen, out, (uint32_t)samples, error);
}
