/* `repro`, which shrinks one case and writes a folder with which someone else can see its failure. */
#include "triage/repro/repro.h"
#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "cli/commands/commands.h"
#include "cli/setup/leftovers.h"
#include "cli/setup/one_case.h"
#include "cli/setup/plan.h"
#include "cli/setup/selection.h"
#include "ops/common/given.h"
#include "ops/op.h"
#include "result/backends.h"
#include "triage/shrink/shrink.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 2,
    MOST_BISECTION_MIB = 1
};

static const char *folder_of(const pc_options *options) {
    return pc_option_text(options, PC_OPTION_OUT, "primcheck-repro");
}

static bool check_usage(const pc_options *options, pc_case *named, pc_error *error) {
    return pc_check_one_case("repro", options, error) &&
           pc_case_parse(pc_grammars, pc_option_text(options, PC_OPTION_CASE, NULL), named, error) &&
           pc_spares_input(named, folder_of(options), error);
}

static bool explain_absence(const pc_options *options, const pc_subjects *subjects, pc_error *error) {
    const char *name = pc_option_text(options, PC_OPTION_SUBJECT, NULL);
    if (pc_find_vendor(name).call != NULL) {
        return PC_FAIL(error,
                       "no module here holds %s, so its contract is not known. Building one takes its "
                       "library and compiler, but no GPU",
                       name);
    }
    return pc_check_subjects(options, subjects, error);
}

/* The best backend that can run the subject, or else the best that has it. Where none has, and a backend's
 * modules do not load, it is that one, so that preparing it says why. */
static bool find_backend(const pc_options *options, const char **backend, pc_error *error) {
    pc_subjects all = {0};
    const char *broken = NULL;
    bool usable = false;
    for (size_t b = 0; !usable && b < PC_BACKEND_COUNT; b++) {
        const char *name = pc_backend_table[b].name;
        pc_inventory inventory;
        if (!pc_select_inventory(options, name, &inventory, error)) {
            pc_subjects_free(&all);
            return false;
        }
        const bool has = inventory.listed && pc_check_subjects(options, &inventory.subjects, NULL);
        usable = has && inventory.usable == PC_EXIT_PASSED;
        if (usable || (has && *backend == NULL)) {
            *backend = name;
        }
        if (broken == NULL && !inventory.listed && inventory.usable == PC_EXIT_BROKEN) {
            broken = name;
        }
        for (size_t i = 0; i < inventory.subjects.count; i++) {
            pc_subjects_add(&all, &inventory.subjects.items[i]);
        }
        pc_inventory_free(&inventory);
    }
    if (*backend == NULL) {
        *backend = broken;
    }
    bool ok = true;
    if (*backend == NULL) {
        ok = explain_absence(options, &all, error);
    }
    pc_subjects_free(&all);
    return ok;
}

static void announce_shrinking(const pc_failure *best, const char *edit) {
    static bool announced;
    (void)best;
    (void)edit;
    if (!announced) {
        puts("primcheck: shrinking the case first; --no-shrink keeps it as it is");
        fflush(stdout);
    }
    announced = true;
}

/* Runs the case, and unless `shrinking` is NULL, the smallest that fails in the same way takes its place. A
 * rare failure is sought with more repeats, which what is written then needs too. */
static bool observe(const pc_plan *plan, const pc_shrinking *shrinking, pc_repro *repro, pc_error *error) {
    pc_catch_interrupts();
    pc_shrunk seen = {0};
    if (shrinking != NULL ? !pc_shrink(shrinking, &repro->named, &seen, error)
                          : !pc_examine(plan, &repro->named, PATIENCE_SECONDS, &seen.best, error)) {
        return false;
    }
    repro->named = seen.best.named;
    repro->outcome = seen.best.outcome;
    if (pc_is_failure(repro->outcome.status) && seen.best.repeats > repro->repeats) {
        repro->repeats = seen.best.repeats;
    }
    if (repro->outcome.status != PC_SKIP) {
        repro->device = pc_find_device(&plan->inventory->devices, repro->outcome.device);
    }
    return true;
}

/* A tool that has a folder stays where it is, and is named from the reproducer's folder if both are in one
 * home. */
static char *wrap_from(const char *folder, const char *wrap) {
    char *redacted = pc_redact_wrap(wrap);
    const int length = (int)strcspn(redacted, " ");
    char *name = pc_format("%.*s", length, redacted);
    char real[PATH_MAX];
    char *tool = strchr(name, '/') != NULL && realpath(name, real) != NULL ? pc_redact_homes(real, folder)
                                                                           : pc_format("%s", name);
    char *moved = pc_format("%s%s", tool, redacted + length);
    free(tool);
    free(name);
    free(redacted);
    return moved;
}

/* The kit has copies of the suppressions. */
static void move_options(json_t *words, const char *folder) {
    size_t suppression = 0;
    for (size_t i = 1; i < json_array_size(words); i++) {
        const char *option = json_string_value(json_array_get(words, i - 1));
        char *moved = strcmp(option, "--suppress") == 0 ? pc_kit_path(suppression++)
                      : strcmp(option, "--wrap") == 0
                          ? wrap_from(folder, json_string_value(json_array_get(words, i)))
                          : NULL;
        if (moved != NULL) {
            json_array_set_new(words, i, json_string_nocheck(moved));
        }
        free(moved);
    }
}

static char *compose_command(const pc_options *options, const pc_plan *plan, const pc_repro *repro) {
    const pc_failure seen = {pc_case_in_repro(&repro->named), repro->outcome, repro->repeats};
    pc_options in_kit = *options;
    const char *modules = PC_KIT_FOLDER "/lib/primcheck";
    in_kit.given[PC_OPTION_MODULES] = (pc_words){&modules, 1};
    pc_retake retake;
    pc_take_up(&retake, &in_kit, plan, &seen);
    /* Another machine numbers its GPUs in its own way. */
    if (!pc_capabilities_of(repro->backend)->simulated && !pc_is_given(options, PC_OPTION_DEVICE)) {
        retake.result.device = PC_ANY_DEVICE;
    }
    char folder[PATH_MAX];
    move_options(retake.options, realpath(folder_of(options), folder));
    retake.rerun.program = PC_KIT_FOLDER "/bin/primcheck";
    char *command = pc_rerun_command(&retake.rerun, "run", &retake.result);
    pc_retake_free(&retake);
    return command;
}

static void print_outcome(const pc_repro *repro) {
    const char *subject = repro->subject->name;
    pc_error detail = repro->outcome.detail;
    if (repro->original != NULL) {
        const pc_case moved = pc_case_in_repro(&repro->named);
        pc_name name;
        pc_case_print(&moved, &name);
        printf("The case is now %s\n", name.text);
    }
    if (repro->device == NULL) {
        printf("The failure of %s could not be seen here:\n", subject);
    } else {
        printf(pc_is_failure(repro->outcome.status) ? "%s fails the case on %s:%" PRIu32 ":\n"
                                                    : "%s passes the case on %s:%" PRIu32
                                                      ", so no failure was seen.\n",
               subject, repro->backend, repro->outcome.device);
    }
    char *rest = NULL;
    for (const char *line = strtok_r(detail.text, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        printf("    %s\n", line);
    }
}

/* An earlier kit's module would be loaded along with this one's. */
static void clear_leftovers(const char *folder, const json_t *files) {
    static const char *const kit_folders[] = {
        "bin/", "lib/", "lib/primcheck/", "share/", "share/primcheck/cases/", "share/primcheck/golden/"};
    pc_clear_leftovers(
        folder, "@(@(in|out|ties|defined|lowest|highest|special|other)_*.npy|repro.@(cu|hip|sh))", files);
    for (size_t f = 0; f < PC_COUNT(kit_folders); f++) {
        char *prefix = pc_format(PC_KIT_FOLDER "/%s", kit_folders[f]);
        char *path = pc_format("%s/%.*s", folder, (int)strlen(prefix) - 1, prefix);
        json_t *names = json_array();
        for (size_t i = 0; i < json_array_size(files); i++) {
            const char *file = json_string_value(json_array_get(files, i));
            if (strncmp(file, prefix, strlen(prefix)) == 0) {
                json_array_append_new(names, json_string_nocheck(file + strlen(prefix)));
            }
        }
        pc_clear_leftovers(path, f == 0 ? "primcheck" : "[!.]*.@(so*|yaml|txt)", names);
        json_decref(names);
        free(path);
        free(prefix);
    }
}

/* A module may need more of its machine than a kit takes along, such as a source file for a suppression. */
static void try_kit(const pc_options *options, const pc_repro *repro) {
    char *modules = pc_format("%s/" PC_KIT_FOLDER "/lib/primcheck", folder_of(options));
    const char *others = getenv("LD_LIBRARY_PATH");
    char *libraries = pc_format("%s/" PC_KIT_FOLDER "/lib%s%s", folder_of(options), others != NULL ? ":" : "",
                                others != NULL ? others : "");
    setenv("LD_LIBRARY_PATH", libraries, 1);
    pc_options in_kit = *options;
    in_kit.given[PC_OPTION_MODULES] = (pc_words){(const char **)&modules, 1};
    pc_prepared prepared;
    pc_outcome outcome = {0};
    if (pc_prepare(&prepared, &in_kit, &outcome.detail) == PC_EXIT_PASSED) {
        pc_error problem = {""};
        pc_plan plan = prepared.plan;
        plan.method.repeats = repro->repeats;
        pc_keep_only_device(&plan, repro->outcome.device);
        if (!pc_probe(&plan, &repro->named, 1, &outcome, &problem)) {
            outcome = (pc_outcome){.detail = problem};
        }
    }
    if (!pc_is_same_failure(&repro->outcome, &outcome)) {
        printf("The folder's copy of the subject did not fail in the same way%s%.*s\n",
               outcome.detail.text[0] != '\0' ? ": " : ".", (int)strcspn(outcome.detail.text, "\n"),
               outcome.detail.text);
    }
    pc_prepared_free(&prepared);
    free(libraries);
    free(modules);
}

static void print_written(const pc_options *options, const pc_repro *repro, const json_t *written) {
    const char *folder = folder_of(options);
    const bool is_kit = json_is_true(json_object_get(written, "kit"));
    const json_t *files = json_object_get(written, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *file = json_string_value(json_array_get(files, i));
        if (strchr(file, '/') == NULL) {
            printf("Wrote %s/%s\n", folder, file);
        }
    }
    if (is_kit) {
        printf("Wrote %s/" PC_KIT_FOLDER ", with primcheck and the module that holds the subject\n", folder);
    }
    clear_leftovers(folder, files);
    const json_t *remarks = json_object_get(written, "remarks");
    for (size_t i = 0; i < json_array_size(remarks); i++) {
        puts(json_string_value(json_array_get(remarks, i)));
    }
    if (is_kit && pc_is_failure(repro->outcome.status)) {
        try_kit(options, repro);
    }
    printf("To run it, in that folder:\n    %s\n", pc_json_text(written, "run"));
}

static bool write_folder(const pc_options *options, const pc_plan *plan, pc_repro *repro, pc_error *error) {
    const pc_subjects *subjects = &plan->selection.subjects;
    const char **modules = pc_allocate(1 + subjects->count, sizeof *modules);
    size_t module_count = 0;
    if (plan->inventory->modules.count > 0) {
        modules[module_count++] = plan->inventory->modules.items[0].path;
    }
    for (size_t i = 0; i < subjects->count; i++) {
        modules[module_count++] = subjects->items[i].module;
    }
    char *home = pc_home_path(".");
    char *command = compose_command(options, plan, repro);
    const pc_words *suppressions = &options->given[PC_OPTION_SUPPRESS];
    repro->kit = (pc_kit){home, modules, module_count, suppressions->items, suppressions->count, command};
    json_t *written = pc_write_repro(repro, folder_of(options), error);
    const bool ok = written != NULL;
    if (ok) {
        print_outcome(repro);
        print_written(options, repro, written);
    }
    json_decref(written);
    free(command);
    free(home);
    free(modules);
    return ok;
}

/* Its first line names the subject, unless one about a data file comes before. */
static bool read_bisection(const pc_options *options, const char *subject, pc_contents *contents,
                           pc_error *error) {
    const char *path = pc_option_text(options, PC_OPTION_BISECTION, NULL);
    if (path == NULL) {
        return true;
    }
    if (!pc_read_contents(contents, path, MOST_BISECTION_MIB, error)) {
        return PC_FAIL_IN(error, "--bisection");
    }
    char *heading = pc_format("\n%s on ", subject);
    char *lines = pc_format("\n%s", contents->text);
    const char *start = strstr(lines, heading);
    if (start != NULL) {
        memmove(contents->text, start + 1, strlen(start + 1) + 1);
    } else {
        pc_set_error(error, "--bisection %s: it is not what `primcheck bisect` prints for %s", path, subject);
    }
    const bool found = start != NULL;
    free(lines);
    free(heading);
    return found;
}

static bool is_same_case(const pc_case *a, const pc_case *b) {
    pc_name names[2];
    pc_case_print(a, &names[0]);
    pc_case_print(b, &names[1]);
    return strcmp(names[0].text, names[1].text) == 0;
}

/* The folder is there. `shrinking` is NULL under --no-shrink. */
static pc_exit examine_and_write(const pc_options *options, const pc_plan *plan,
                                 const pc_shrinking *shrinking, pc_repro repro, pc_error *error) {
    const pc_case original = repro.named;
    if (plan->inventory->usable == PC_EXIT_PASSED && !observe(plan, shrinking, &repro, error)) {
        return PC_EXIT_BROKEN;
    }
    if (!is_same_case(&original, &repro.named)) {
        repro.original = &original;
        if (!pc_open_file(&repro.named, error) ||
            !pc_ask_contract(plan->inventory, repro.subject, &repro.named, &repro.contract, error)) {
            return PC_EXIT_BROKEN;
        }
    }
    return write_folder(options, plan, &repro, error) ? PC_EXIT_PASSED : PC_EXIT_USAGE;
}

static pc_exit reproduce(const pc_options *options, const pc_plan *plan, const pc_case *named,
                         double budget_seconds, pc_error *error) {
    const pc_inventory *inventory = plan->inventory;
    const pc_subject_record *subject = &plan->selection.subjects.items[0];
    pc_repro repro = {
        .named = *named,
        .vendor = pc_find_vendor(subject->name),
        .backend = inventory->backend,
        .subject = subject,
        .module = pc_find_module(&inventory->modules, subject->module),
        .outcome = {.status = PC_SKIP, .detail = inventory->problem},
        .repeats = plan->method.repeats,
        .timeout_seconds = plan->method.timeout_seconds,
        .jit = plan->method.jit,
    };
    const char *folder = folder_of(options);
    pc_contents bisection = {0};
    /* A user's data is shrunk there. */
    char *work = pc_format("%s/" PC_OWN_PREFIX "shrinking-%d", folder, (int)getpid());
    pc_exit exit_code = PC_EXIT_USAGE;
    if (pc_check_one_subject("repro", plan, subject->name, error) &&
        read_bisection(options, subject->name, &bisection, error) &&
        pc_ask_contract(inventory, subject, named, &repro.contract, error) &&
        pc_may_write_repro(&repro, folder, error) && pc_make_folder(folder, error) &&
        pc_make_folder(work, error)) {
        const pc_shrinking shrinking = {plan, budget_seconds, work, announce_shrinking};
        repro.bisection = bisection.text;
        exit_code = examine_and_write(
            options, plan, pc_is_given(options, PC_OPTION_NO_SHRINK) ? NULL : &shrinking, repro, error);
        pc_remove_folder(work);
    }
    free(work);
    free(bisection.text);
    return exit_code;
}

pc_exit pc_repro_command(const pc_options *options, pc_error *error) {
    pc_case named;
    const char *backend = pc_option_text(options, PC_OPTION_BACKEND, NULL);
    double budget_seconds = PC_SHRINK_SECONDS;
    if (!check_usage(options, &named, error) ||
        !pc_option_seconds(options, PC_OPTION_BUDGET, &budget_seconds, error) ||
        (backend == NULL && !find_backend(options, &backend, error))) {
        return PC_EXIT_USAGE;
    }
    pc_options settled = *options;
    settled.given[PC_OPTION_BACKEND] = (pc_words){&backend, 1};
    /* To a plan, a budget means a sample of a suite. */
    settled.given[PC_OPTION_BUDGET].count = 0;
    pc_prepared prepared;
    pc_exit exit_code = pc_prepare(&prepared, &settled, error);
    /* A program can be written where it cannot be run. */
    const bool lacks_device = exit_code != PC_EXIT_USAGE && prepared.inventory.usable != PC_EXIT_PASSED &&
                              prepared.plan.selection.subjects.count > 0;
    if (exit_code == PC_EXIT_PASSED || lacks_device) {
        exit_code = reproduce(&settled, &prepared.plan, &named, budget_seconds, error);
    }
    pc_prepared_free(&prepared);
    return exit_code;
}
