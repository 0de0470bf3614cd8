/* `bisect`, which runs one case in several folders of modules, and says between which two its outcome
 * changes. */
#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands/bisect_answer.h"
#include "cli/commands/bisect_speed.h"
#include "cli/commands/commands.h"
#include "cli/commands/compare.h"
#include "cli/setup/one_case.h"
#include "cli/setup/plan.h"
#include "ops/op.h"
#include "result/backends.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_RUNS = 20,
    DEFAULT_BUDGET_SECONDS = 300
};

/* Owns what a folder's build and evidence point to. */
typedef struct module_folder {
    pc_prepared prepared;
    json_t *request; /* its build.json, or NULL */
    char library[256];
} module_folder;

typedef struct bisection {
    size_t count;
    module_folder *folders;
    pc_build *builds;
    pc_evidence *evidence;
    pc_case sought;
    pc_effort effort;
    double budget_seconds;
    uint64_t samples; /* 0 without --speed */
    double threshold;
    const pc_plan *first_plan; /* that can be run */
} bisection;

static bool read_request(module_folder *folder, pc_build *build, pc_error *error) {
    static const char *const members[PC_FACTOR_COUNT] = {"compiler", "headers", "flags"};
    char *path = pc_format("%s/build.json", build->folder);
    json_error_t problem;
    const bool present = access(path, F_OK) == 0;
    folder->request = present ? json_load_file(path, 0, &problem) : NULL;
    const bool ours = strcmp(pc_json_text(folder->request, "format"), "primcheck-build") == 0;
    const bool ok = !present || (ours && pc_json_count(folder->request, "version") == 1);
    if (!ok) {
        pc_set_error(error, "%s: %s", path,
                     folder->request == NULL ? problem.text : "it is not version 1 of primcheck-build");
    }
    for (pc_factor factor = 0; factor < PC_FACTOR_COUNT; factor++) {
        const char *asked = json_string_value(json_object_get(folder->request, members[factor]));
        /* No flags are a choice; no compiler or headers leave the choice to the build. */
        build->asked[factor] = asked != NULL && (asked[0] != '\0' || factor == PC_FLAGS) ? asked : NULL;
    }
    free(path);
    return ok;
}

static bool take_subject(bisection *self, size_t index, pc_error *error) {
    module_folder *folder = &self->folders[index];
    const pc_plan *plan = &folder->prepared.plan;
    if (self->first_plan == NULL) {
        self->first_plan = plan;
    }
    if (!pc_check_one_subject("bisect", plan, pc_first_subject(self->first_plan), error)) {
        return false;
    }
    const pc_subject_record *subject = &plan->selection.subjects.items[0];
    const pc_module_record *module = pc_find_module(&plan->inventory->modules, subject->module);
    snprintf(folder->library, sizeof folder->library, "%s %s", subject->library, subject->version);
    const char *library = pc_trim(folder->library);
    self->builds[index].stated[PC_COMPILER] = module->compiler;
    self->builds[index].stated[PC_HEADERS] = library[0] != '\0' ? library : "no version";
    self->builds[index].stated[PC_FLAGS] = module->flags;
    self->evidence[index].plan = plan;
    return true;
}

/* A folder whose modules do not load, or lack the subject, becomes a skip. Any other problem is not its own.
 */
static pc_exit open_folder(bisection *self, const pc_options *options, size_t index, pc_error *error) {
    module_folder *folder = &self->folders[index];
    pc_options for_folder = *options;
    for_folder.given[PC_OPTION_MODULES] = (pc_words){&options->operands.items[index], 1};
    for_folder.given[PC_OPTION_BUDGET] = (pc_words){0};
    const pc_exit prepared = pc_prepare(&folder->prepared, &for_folder, error);
    if (prepared == PC_EXIT_PASSED) {
        return take_subject(self, index, error) ? PC_EXIT_PASSED : PC_EXIT_USAGE;
    }
    const pc_plan *plan = &folder->prepared.plan;
    if (plan->inventory == NULL || plan->inventory->devices.count == 0 ||
        plan->selection.subjects.count > 0) {
        return prepared;
    }
    self->evidence[index].outcome = (pc_outcome){.status = PC_SKIP, .detail = *error};
    return PC_EXIT_PASSED;
}

static bool check_readable(const char *folder, pc_error *error) {
    char *inside = pc_format("%s/.", folder);
    const bool readable = access(inside, R_OK) == 0;
    if (!readable) {
        pc_set_error(error, "cannot read the module folder %s: %m", folder);
    }
    free(inside);
    return readable;
}

static bool read_speed_options(bisection *self, const pc_options *options, pc_error *error) {
    if (!pc_is_given(options, PC_OPTION_SPEED)) {
        if (pc_is_given(options, PC_OPTION_SAMPLES) || pc_is_given(options, PC_OPTION_THRESHOLD)) {
            return PC_FAIL(error, "--samples and --threshold need --speed");
        }
        return true;
    }
    if (pc_is_given(options, PC_OPTION_BUDGET) || pc_is_given(options, PC_OPTION_WRAP)) {
        return PC_FAIL(error, "--speed goes with neither --budget nor --wrap");
    }
    self->samples = PC_USUAL_SAMPLES;
    return pc_option_number(options, PC_OPTION_SAMPLES, PC_FEWEST_SAMPLES, PC_MOST_SAMPLES, &self->samples,
                            error) &&
           pc_read_threshold(options, &self->threshold, error);
}

static bool read_options(bisection *self, const pc_options *options, pc_error *error) {
    if (!pc_check_one_case("bisect", options, error) || !read_speed_options(self, options, error)) {
        return false;
    }
    if (self->count < 2) {
        return PC_FAIL(error, "bisect needs two or more module folders, the oldest first");
    }
    if (!pc_case_parse(pc_grammars, pc_option_text(options, PC_OPTION_CASE, ""), &self->sought, error) ||
        !pc_option_seconds(options, PC_OPTION_BUDGET, &self->budget_seconds, error)) {
        return false;
    }
    for (size_t i = 0; i < self->count; i++) {
        self->builds[i].folder = options->operands.items[i];
        if (!check_readable(self->builds[i].folder, error) ||
            !read_request(&self->folders[i], &self->builds[i], error)) {
            return false;
        }
    }
    return true;
}

/* Tries a build with --jit the other way. Sets `differs` if that changes the outcome. */
static bool cross_jit(const bisection *self, const pc_build *build, bool *differs, pc_error *error) {
    const pc_evidence *usual = &self->evidence[build - self->builds];
    if (!pc_capabilities_of(usual->plan->inventory->backend)->has_jit) {
        return true;
    }
    fflush(stdout);
    pc_plan crossed = *usual->plan;
    crossed.method.jit = !crossed.method.jit;
    pc_evidence pair[] = {*usual, {.plan = &crossed}};
    pair[0].closed = true;
    const pc_effort effort = {self->effort.fewest_runs, pc_seconds() + self->budget_seconds};
    if (!pc_gather_evidence(pair, PC_COUNT(pair), &self->sought, &effort, error)) {
        /* A driver that is older than the toolkit cannot compile its PTX. The answer stands without it. */
        pair[1] = (pc_evidence){.outcome = {.status = PC_SKIP, .detail = *error}};
        pc_prefix_error(&pair[1].outcome.detail, "it could not be tried");
    }
    if (pair[0].failures > 0 && pair[1].outcome.status == PC_PASS &&
        pc_doubt(&pair[0], pair[1].runs) > PC_TOLERATED_DOUBT) {
        pair[1].outcome =
            (pc_outcome){.status = PC_SKIP, .detail = {"it passed, but in too few runs to tell"}};
    }
    *differs = pc_print_jit(build, &pair[0], &pair[1], usual->plan->method.jit);
    return !*crossed.interrupted;
}

static pc_exit answer(const bisection *self, const pc_build *last_checked, pc_error *error) {
    pc_upgrade *changes = pc_allocate(self->count, sizeof *changes);
    const size_t change_count = pc_find_changes(self->builds, self->count, changes);
    bool ok = true;
    bool jit_differs = false;
    for (const pc_upgrade *change = changes; ok && change < changes + change_count; change++) {
        pc_print_change(self->builds, self->count, *change);
        ok = cross_jit(self, change->after->showing == PC_FAILS ? change->after : change->before,
                       &jit_differs, error);
    }
    free(changes);
    if (change_count == 0) {
        printf("\nNo change: it %s in every folder that could be checked.\n",
               last_checked->showing == PC_FAILS ? "fails" : "passes");
        ok = cross_jit(self, last_checked, &jit_differs, error);
    }
    if (!ok) {
        return PC_EXIT_BROKEN;
    }
    if (change_count > 0 && !pc_print_certainty(self->evidence, self->count, &self->effort)) {
        pc_set_error(error, "the passes had too few runs to be trusted; give a longer --budget");
        return PC_EXIT_BROKEN;
    }
    *error = (pc_error){""};
    return change_count > 0 || jit_differs ? PC_EXIT_PASSED : PC_EXIT_FAILED;
}

static pc_exit search(bisection *self, pc_error *error) {
    pc_name name;
    pc_case_print(&self->sought, &name);
    printf("%s on %s  %s\n\n", pc_first_subject(self->first_plan), self->first_plan->inventory->backend,
           name.text);
    fflush(stdout);
    pc_catch_interrupts();
    if (self->samples > 0) {
        const pc_speed_search by_speed = {self->builds,  self->evidence,          self->count,
                                          &self->sought, (uint32_t)self->samples, self->threshold};
        return pc_bisect_speed(&by_speed, error);
    }
    self->effort.deadline = pc_seconds() + self->budget_seconds;
    if (!pc_gather_evidence(self->evidence, self->count, &self->sought, &self->effort, error)) {
        return PC_EXIT_BROKEN;
    }
    const pc_build *last_checked = NULL;
    size_t checked = 0;
    for (size_t i = 0; i < self->count; i++) {
        const pc_status status = self->evidence[i].outcome.status;
        self->builds[i].showing = status == PC_SKIP ? PC_UNCHECKED : status == PC_PASS ? PC_PASSES : PC_FAILS;
        last_checked = status != PC_SKIP ? &self->builds[i] : last_checked;
        checked += status != PC_SKIP;
        pc_print_build(&self->builds[i], &self->evidence[i]);
    }
    if (checked < 2) {
        if (pc_rarest_failure(self->evidence, self->count) != NULL) {
            pc_print_certainty(self->evidence, self->count, &self->effort);
        }
        pc_set_error(error, "fewer than two folders could be checked");
        return PC_EXIT_BROKEN;
    }
    pc_arrange_builds(self->builds, self->count);
    return answer(self, last_checked, error);
}

pc_exit pc_bisect_command(const pc_options *options, pc_error *error) {
    bisection self = {.count = options->operands.count, .budget_seconds = DEFAULT_BUDGET_SECONDS};
    self.folders = pc_allocate(self.count, sizeof *self.folders);
    self.builds = pc_allocate(self.count, sizeof *self.builds);
    self.evidence = pc_allocate(self.count, sizeof *self.evidence);
    pc_exit exit_code = read_options(&self, options, error) ? PC_EXIT_PASSED : PC_EXIT_USAGE;
    size_t opened = 0;
    while (exit_code == PC_EXIT_PASSED && opened < self.count) {
        exit_code = open_folder(&self, options, opened++, error);
    }
    if (exit_code == PC_EXIT_PASSED && self.first_plan == NULL) {
        pc_prefix_error(error, "no folder can run the case; in %s", self.builds[self.count - 1].folder);
        exit_code = self.folders[self.count - 1].prepared.inventory.listed ? PC_EXIT_USAGE : PC_EXIT_BROKEN;
    } else if (exit_code == PC_EXIT_PASSED) {
        self.effort.fewest_runs =
            pc_is_given(options, PC_OPTION_REPEAT) ? self.first_plan->method.repeats : DEFAULT_RUNS;
        exit_code = search(&self, error);
    }
    for (size_t i = 0; i < self.count; i++) {
        if (i < opened) {
            pc_prepared_free(&self.folders[i].prepared);
        }
        json_decref(self.folders[i].request);
    }
    free(self.folders);
    free(self.builds);
    free(self.evidence);
    return exit_code;
}
