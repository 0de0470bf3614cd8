/* `shrink`, which searches for the smallest case that fails the same check. */
#include "triage/shrink/shrink.h"

#include "base/clock.h"
#include "base/file.h"
#include "cli/commands/commands.h"
#include "cli/setup/one_case.h"
#include "cli/setup/plan.h"
#include "report/common/wording.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static void print_step(const pc_failure *best, const char *edit) {
    pc_name name;
    pc_case_print(&best->named, &name);
    if (edit != NULL) {
        printf("  %s: n=%s\n", edit, pc_print_number(best->named.n.number).text);
    } else {
        printf("  %s\n", name.text);
    }
    fflush(stdout);
}

static void print_failure(const pc_options *options, const pc_plan *plan, const pc_failure *failure) {
    pc_retake retake;
    pc_take_up(&retake, options, plan, failure);
    const pc_result *result = &retake.result;
    pc_print_label(stdout, result->status);
    printf("%s on %s:%" PRIu32 "  %s\n      %s: ", result->subject, result->backend, result->device,
           result->case_name, result->check);
    for (const char *at = result->detail; *at != '\0'; at++) {
        printf(*at == '\n' ? "%c      " : "%c", *at);
    }
    puts("\n      to make a reproducer, and to run it again:");
    pc_print_command(stdout, &retake.rerun, "repro", result);
    /* A run refuses a folder that holds other files. */
    const bool taken = access("primcheck-out/shrunk.case", F_OK) == 0;
    pc_print_command(stdout, &retake.rerun, taken ? "run --out primcheck-out/shrunk" : "run", result);
    pc_retake_free(&retake);
}

static bool write_name(const char *folder, const char *name, pc_error *error) {
    pc_draft draft;
    if (!pc_draft_open(&draft, folder, "shrunk.case", error)) {
        return false;
    }
    fprintf(draft.stream, "%s\n", name);
    return pc_draft_commit(&draft, error);
}

static pc_exit explain_no_failure(const pc_plan *plan, const pc_failure *seen, pc_error *error) {
    const pc_outcome *outcome = &seen->outcome;
    if (outcome->status == PC_SKIP) {
        pc_set_error(error, "%s skips this case: %s", pc_first_subject(plan), outcome->detail.text);
        return PC_EXIT_BROKEN;
    }
    if (outcome->status == PC_NOTE) {
        pc_set_error(error, "nothing to shrink: the case does not fail, but gives a note: %s",
                     outcome->detail.text);
    } else {
        pc_set_error(error,
                     "nothing to shrink: the case does not fail on %s with --repeat %" PRIu32
                     "; a rare failure needs more",
                     plan->inventory->backend, seen->repeats);
    }
    return PC_EXIT_USAGE;
}

static pc_exit perform(const pc_options *options, const pc_plan *plan, double budget_seconds,
                       pc_error *error) {
    const pc_case *start = plan->selection.suite->ops[0].parts[0].named;
    const pc_shrinking task = {plan, budget_seconds,
                               pc_option_text(options, PC_OPTION_OUT, "primcheck-shrunk"), print_step};
    const bool writes = pc_has_file(start) || pc_is_given(options, PC_OPTION_OUT);
    if (!pc_check_one_subject("shrink", plan, pc_first_subject(plan), error) ||
        (writes && !(pc_may_write(task.out, "shrunk.case", error) && pc_make_folder(task.out, error)))) {
        return PC_EXIT_USAGE;
    }
    printf("primcheck: shrinking a case of %s on %s, for up to %g s\n", pc_first_subject(plan),
           plan->inventory->backend, budget_seconds);
    fflush(stdout);
    pc_catch_interrupts();
    const double started = pc_seconds();
    pc_shrunk result;
    const bool ok = pc_shrink(&task, start, &result, error);
    if (!pc_is_failure(result.best.outcome.status)) {
        return ok ? explain_no_failure(plan, &result.best, error) : PC_EXIT_BROKEN;
    }
    printf("from n=%s to n=%s in %.1f s, with %" PRIu64 " cases tried\n%s%s\n",
           pc_print_number(start->n.number).text, pc_print_number(result.best.named.n.number).text,
           pc_seconds() - started, result.tried,
           result.budget_spent ? "the budget is spent, so this is the best so far; shrink it again to go on\n"
                               : "",
           result.retreated ? "a later step did not fail again; try a larger --repeat, or give --timeout\n"
                            : "");
    pc_name name;
    pc_case_print(&result.best.named, &name);
    const bool written = !writes || write_name(task.out, name.text, error);
    print_failure(options, plan, &result.best);
    return written && ok ? PC_EXIT_PASSED : PC_EXIT_BROKEN;
}

pc_exit pc_shrink_command(const pc_options *options, pc_error *error) {
    double budget_seconds = PC_SHRINK_SECONDS;
    if (!pc_option_seconds(options, PC_OPTION_BUDGET, &budget_seconds, error) ||
        !pc_check_one_case("shrink", options, error)) {
        return PC_EXIT_USAGE;
    }
    /* To a plan, a budget means a sample of a suite. */
    pc_options for_plan = *options;
    for_plan.given[PC_OPTION_BUDGET].count = 0;
    pc_prepared prepared;
    pc_exit exit_code = pc_prepare(&prepared, &for_plan, error);
    if (exit_code == PC_EXIT_PASSED) {
        exit_code = perform(options, &prepared.plan, budget_seconds, error);
    }
    pc_prepared_free(&prepared);
    return exit_code;
}
