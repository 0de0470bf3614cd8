#include "cli/commands/compare.h"

#include "base/json.h"
#include "cli/commands/commands.h"
#include "report/changes.h"
#include "report/speeds.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_THRESHOLD "2"

static bool holds_for_both(bool (*holds)(const pc_table *table, pc_error *cause), const pc_comparison *self,
                           pc_error *error) {
    return (holds(&self->old, error) || PC_FAIL_IN(error, "%s", self->old.folder)) &&
           (holds(&self->new, error) || PC_FAIL_IN(error, "%s", self->new.folder));
}

/* A run may finish, and yet not have checked enough. One that failed does not count that as a problem. */
static bool has_no_problem(const pc_table *table, pc_error *error) {
    const char *problem = json_string_value(json_array_get(json_object_get(table->run, "problems"), 0));
    if (problem == NULL) {
        problem = json_string_value(json_array_get(json_object_get(table->run, "unchecked"), 0));
    }
    return problem == NULL || PC_FAIL(error, "%s: %s", table->folder, problem);
}

static bool read_threshold(const pc_options *options, double *threshold, pc_error *error) {
    const char *text = pc_option_text(options, PC_OPTION_THRESHOLD, USUAL_THRESHOLD);
    char *rest = NULL;
    *threshold = strtod(text, &rest) / 100;
    return (rest > text && *threshold >= 0 && *threshold <= 100 &&
            (rest[0] == '\0' || strcmp(rest, "%") == 0)) ||
           PC_FAIL(error, "--threshold takes a percentage, such as 2 or 7.5%%, not '%s'", text);
}

static bool compare_speeds(const pc_comparison *self, double threshold, bool *slower, pc_error *error) {
    pc_speeds old = {0};
    pc_speeds new = {0};
    const bool ok = pc_speeds_read(&old, self->old.folder, self->old.run, error) &&
                    pc_speeds_read(&new, self->new.folder, self->new.run, error);
    *slower = ok && old.count > 0 && pc_print_speed_changes(stdout, &old, &new, threshold);
    pc_speeds_free(&old);
    pc_speeds_free(&new);
    return ok;
}

static pc_exit compare(pc_comparison *self, const char *program, double threshold, pc_error *error) {
    if (!holds_for_both(pc_is_finished, self, error)) {
        return PC_EXIT_BROKEN;
    }
    if (pc_json_count(self->old.run, "samples") == 0 && pc_json_count(self->new.run, "samples") > 0) {
        puts("the old run is no benchmark, so speeds are not compared");
    }
    pc_compare_runs(self);
    /* A change for the worse stands whatever is missing. That there is none needs all the results. */
    const bool sound =
        holds_for_both(pc_is_whole, self, error) && has_no_problem(&self->new, error) &&
        (self->in_common > 0 || PC_FAIL(error, "no subject checked the same case in both runs"));
    const bool worse =
        pc_count_changes(self, PC_CHANGE_BROKE, PC_CHANGE_SKIPPED) > 0 || json_array_size(self->losses) > 0;
    pc_exit verdict = worse ? PC_EXIT_FAILED : sound ? PC_EXIT_PASSED : PC_EXIT_BROKEN;
    pc_print_changes(stdout, self, program);
    bool slower = false;
    verdict = !compare_speeds(self, threshold, &slower, error) ? PC_EXIT_BROKEN
              : slower                                         ? PC_EXIT_FAILED
                                                               : verdict;
    pc_print_change_totals(stdout, self, verdict, slower);
    return verdict;
}

pc_exit pc_compare_folders(const char *old, const char *new, const char *program, double threshold,
                           pc_error *error) {
    pc_comparison comparison;
    const bool read = pc_comparison_read(&comparison, old, new, error);
    const pc_exit exit_code = read ? compare(&comparison, program, threshold, error) : PC_EXIT_USAGE;
    pc_comparison_free(&comparison);
    return exit_code;
}

pc_exit pc_compare_command(const pc_options *options, pc_error *error) {
    const char *old = options->operands.items[0];
    const char *new = options->operands.items[1];
    double threshold = 0;
    if (!read_threshold(options, &threshold, error)) {
        return PC_EXIT_USAGE;
    }
    if (pc_has_record(old, &pc_qualification_record) || pc_has_record(new, &pc_qualification_record)) {
        return pc_compare_qualifications(old, new, options->argv[0], error);
    }
    return pc_compare_folders(old, new, options->argv[0], threshold, error);
}
