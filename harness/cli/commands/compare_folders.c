/* Compares two result folders. */
#include "cli/commands/compare.h"

#include "base/json.h"
#include "report/changes.h"
#include "report/speeds.h"

static bool holds_for_both(bool (*holds)(const pc_table *table, pc_error *cause), const pc_comparison *self,
                           pc_error *error) {
    if (!holds(&self->old, error)) {
        return PC_FAIL_IN(error, "%s", self->old.folder);
    }
    if (!holds(&self->new, error)) {
        return PC_FAIL_IN(error, "%s", self->new.folder);
    }
    return true;
}

/* A run may finish, and yet not have checked enough. One that failed does not count that as a problem. */
static bool has_no_problem(const pc_table *table, pc_error *error) {
    const char *problem = json_string_value(json_array_get(json_object_get(table->run, "problems"), 0));
    if (problem == NULL) {
        problem = json_string_value(json_array_get(json_object_get(table->run, "unchecked"), 0));
    }
    if (problem != NULL) {
        return PC_FAIL(error, "%s: %s", table->folder, problem);
    }
    return true;
}

static bool is_sound(const pc_comparison *self, pc_error *error) {
    if (!holds_for_both(pc_is_whole, self, error) || !has_no_problem(&self->new, error)) {
        return false;
    }
    if (self->in_common == 0) {
        return PC_FAIL(error, "no subject checked the same case in both runs");
    }
    return true;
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
    const bool sound = is_sound(self, error);
    const bool worse =
        pc_count_changes(self, PC_CHANGE_BROKE, PC_CHANGE_SKIPPED) > 0 || json_array_size(self->losses) > 0;
    pc_exit verdict = worse ? PC_EXIT_FAILED : sound ? PC_EXIT_PASSED : PC_EXIT_BROKEN;
    pc_print_changes(stdout, self, program);
    bool slower = false;
    if (!compare_speeds(self, threshold, &slower, error)) {
        verdict = PC_EXIT_BROKEN;
    } else if (slower) {
        verdict = PC_EXIT_FAILED;
    }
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
