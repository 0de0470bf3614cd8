#include "cli/commands.h"
#include "report/changes.h"

static bool holds_for_both(bool (*holds)(const pc_table *table, pc_error *cause), const pc_comparison *self,
                           pc_error *error) {
    return (holds(&self->old, error) || PC_FAIL_IN(error, "%s", self->old.folder)) &&
           (holds(&self->new, error) || PC_FAIL_IN(error, "%s", self->new.folder));
}

static pc_exit compare(pc_comparison *self, const char *program, pc_error *error) {
    if (!holds_for_both(pc_is_finished, self, error)) {
        return PC_EXIT_BROKEN;
    }
    pc_compare_runs(self);
    /* A change for the worse stands whatever is missing. That there is none needs all the results. */
    const bool sound =
        holds_for_both(pc_is_whole, self, error) &&
        (self->in_common > 0 || PC_FAIL(error, "no subject checked the same case in both runs"));
    const pc_exit verdict = pc_count_changes(self, PC_CHANGE_BROKE, PC_CHANGE_SKIPPED) > 0 ? PC_EXIT_FAILED
                            : sound                                                        ? PC_EXIT_PASSED
                                                                                           : PC_EXIT_BROKEN;
    pc_print_changes(stdout, self, program, verdict);
    return verdict;
}

pc_exit pc_compare_command(const pc_options *options, pc_error *error) {
    pc_comparison comparison;
    const bool read =
        pc_comparison_read(&comparison, options->operands.items[0], options->operands.items[1], error);
    const pc_exit exit_code = read ? compare(&comparison, options->argv[0], error) : PC_EXIT_USAGE;
    pc_comparison_free(&comparison);
    return exit_code;
}
