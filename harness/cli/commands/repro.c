/* `repro`, which runs one case and writes a folder with which someone else can see its failure. */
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
#include "triage/repro/template.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE_SECONDS = 2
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
    if (pc_template_for(name) != NULL) {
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

/* A rare failure is sought with more repeats, which what is written then needs too. */
static bool observe(const pc_plan *plan, pc_repro *repro, pc_error *error) {
    pc_catch_interrupts();
    pc_failure seen;
    if (!pc_examine(plan, &repro->named, PATIENCE_SECONDS, &seen, error)) {
        return false;
    }
    repro->outcome = seen.outcome;
    if (pc_is_failure(seen.outcome.status) && seen.repeats > repro->repeats) {
        repro->repeats = seen.repeats;
    }
    if (repro->outcome.status != PC_SKIP) {
        repro->device = pc_find_device(&plan->inventory->devices, repro->outcome.device);
    }
    return true;
}

/* How a script in `folder` finds what `path` names from here. The caller frees it. */
static char *path_from(const char *folder, const char *path) {
    char real[PATH_MAX];
    if (realpath(path, real) != NULL) {
        return pc_redact_homes(real, folder);
    }
    return pc_format("%s", path);
}

/* A name without a slash is found through $PATH. */
static char *program_from(const char *folder, const char *program) {
    return strchr(program, '/') != NULL ? path_from(folder, program) : pc_format("%s", program);
}

static char *wrap_from(const char *folder, const char *wrap) {
    char *redacted = pc_redact_wrap(wrap);
    const int length = (int)strcspn(redacted, " ");
    char *name = pc_format("%.*s", length, redacted);
    char *tool = program_from(folder, name);
    char *moved = pc_format("%s%s", tool, redacted + length);
    free(tool);
    free(name);
    free(redacted);
    return moved;
}

static void move_options(json_t *words, const char *folder) {
    for (size_t i = 1; i < json_array_size(words); i++) {
        const char *option = json_string_value(json_array_get(words, i - 1));
        const char *value = json_string_value(json_array_get(words, i));
        const bool path = strcmp(option, "--modules") == 0 || strcmp(option, "--suppress") == 0;
        if (path || strcmp(option, "--wrap") == 0) {
            char *moved = path ? path_from(folder, value) : wrap_from(folder, value);
            json_array_set_new(words, i, json_string_nocheck(moved));
            free(moved);
        }
    }
}

/* The script works in its own folder, which has the data, and so need not name the user's. A run's results
 * name the host, and are kept out of that folder. */
static char *compose_script(const pc_options *options, const pc_plan *plan, const pc_repro *repro,
                            const char *folder) {
    const pc_failure seen = {pc_case_in_repro(&repro->named), repro->outcome, repro->repeats};
    pc_retake retake;
    pc_take_up(&retake, options, plan, &seen);
    move_options(retake.options, folder);
    char *program = program_from(folder, options->argv[0]);
    retake.rerun.program = program;
    char *command = pc_rerun_command(&retake.rerun, "run", &retake.result);
    char *script =
        pc_format("cd -- \"$(dirname -- \"$0\")\" || exit 2\n"
                  "case \" $*\" in *' --out'*) ;; *) set -- --out \"$(mktemp -d)\" \"$@\" ;; esac\n"
                  "exec %s \"$@\"\n",
                  command);
    free(command);
    free(program);
    pc_retake_free(&retake);
    return script;
}

static void print_outcome(const pc_repro *repro) {
    const char *subject = repro->subject->name;
    pc_error detail = repro->outcome.detail;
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

static bool write_folder(const pc_repro *repro, const char *folder, pc_error *error) {
    json_t *written = pc_write_repro(repro, folder, error);
    if (written == NULL) {
        return false;
    }
    print_outcome(repro);
    const json_t *files = json_object_get(written, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        printf("Wrote %s/%s\n", folder, json_string_value(json_array_get(files, i)));
    }
    pc_clear_leftovers(folder, "@(in_*.npy|out_*.npy|repro.cu|repro.hip|repro.sh)", files);
    if (json_object_get(written, "remark") != NULL) {
        puts(pc_json_text(written, "remark"));
    }
    printf("To run it, in that folder:\n    %s\n", pc_json_text(written, "run"));
    json_decref(written);
    return true;
}

/* `unusable` says why the backend can run nothing, and is NULL if it can. */
static pc_exit reproduce(const pc_options *options, const pc_plan *plan, const pc_case *named,
                         const pc_error *unusable, pc_error *error) {
    const pc_subject_record *subject = &plan->selection.subjects.items[0];
    pc_repro repro = {
        .named = *named,
        .backend = plan->inventory->backend,
        .subject = subject,
        .module = pc_find_module(&plan->inventory->modules, subject->module),
        .outcome = {.status = PC_SKIP, .detail = unusable != NULL ? *unusable : (pc_error){""}},
        .repeats = plan->method.repeats,
        .timeout_seconds = plan->method.timeout_seconds,
        .jit = plan->method.jit,
    };
    if (!pc_check_one_subject("repro", plan, pc_first_subject(plan), error) ||
        !pc_ask_contract(plan->inventory, subject, named, &repro.contract, error) ||
        !pc_may_write_repro(&repro, folder_of(options), error)) {
        return PC_EXIT_USAGE;
    }
    if (unusable == NULL && !observe(plan, &repro, error)) {
        return PC_EXIT_BROKEN;
    }
    if (!pc_make_folder(folder_of(options), error)) {
        return PC_EXIT_USAGE;
    }
    char folder[PATH_MAX];
    char *script = compose_script(options, plan, &repro, realpath(folder_of(options), folder));
    repro.command = script;
    const bool written = write_folder(&repro, folder_of(options), error);
    free(script);
    return written ? PC_EXIT_PASSED : PC_EXIT_USAGE;
}

pc_exit pc_repro_command(const pc_options *options, pc_error *error) {
    pc_case named;
    const char *backend = pc_option_text(options, PC_OPTION_BACKEND, NULL);
    if (!check_usage(options, &named, error) ||
        (backend == NULL && !find_backend(options, &backend, error))) {
        return PC_EXIT_USAGE;
    }
    pc_options settled = *options;
    settled.given[PC_OPTION_BACKEND] = (pc_words){&backend, 1};
    pc_prepared prepared;
    pc_exit exit_code = pc_prepare(&prepared, &settled, error);
    /* A program can be written where it cannot be run. */
    const bool lacks_device = exit_code != PC_EXIT_USAGE && prepared.inventory.usable != PC_EXIT_PASSED &&
                              prepared.plan.selection.subjects.count > 0;
    if (exit_code == PC_EXIT_PASSED || lacks_device) {
        exit_code = reproduce(options, &prepared.plan, &named,
                              lacks_device ? &prepared.inventory.problem : NULL, error);
    }
    pc_prepared_free(&prepared);
    return exit_code;
}
