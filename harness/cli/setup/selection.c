#include "cli/setup/selection.h"

#include "base/memory.h"
#include "base/text.h"
#include "input/snapshot.h"
#include "ops/common/given.h"
#include "ops/op.h"
#include "result/backends.h"
#include "run/process/launcher.h"

#include <dirent.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const built_in_suites[] = {"smoke",       "standard", "large", "stress",
                                              "regressions", "examples", "bench", NULL};

char *pc_home_path(const char *relative) {
    char program[PATH_MAX] = "";
    const bool found = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
    return pc_format("%s/%s", found ? dirname(dirname(program)) : ".", relative);
}

char *pc_golden_folder(const pc_options *options) {
    const char *given = pc_option_text(options, PC_OPTION_GOLDEN, NULL);
    return given != NULL ? pc_format("%s", given) : pc_home_path("share/primcheck/golden");
}

/* What is wrong with a user's data is said before anything runs. */
static bool open_files(const pc_suite *suite, pc_error *error) {
    pc_walk walk = {.suite = suite};
    pc_case next;
    pc_name name;
    bool ok = true;
    while (ok && suite->has_files && pc_walk_next(&walk, &next, &name)) {
        ok = pc_open_file(&next, error);
    }
    pc_walk_free(&walk);
    return ok;
}

static bool load_suite(pc_suite *suite, const char *name, pc_error *error) {
    size_t index = 0;
    if (!pc_choose("suite", name, built_in_suites, &index, error)) {
        if (strpbrk(name, "./") == NULL && access(name, F_OK) != 0) {
            return false;
        }
        return pc_suite_load(suite, name, pc_grammars, error);
    }
    char *folder = pc_home_path("share/primcheck/cases");
    char *path = pc_format("%s/%s.yaml", folder, built_in_suites[index]);
    const bool ok = pc_suite_load(suite, path, pc_grammars, error);
    free(path);
    free(folder);
    return ok;
}

bool pc_load_named_suite(pc_suite *suite, const char *name, pc_error *error) {
    return load_suite(suite, name, error) && open_files(suite, error);
}

bool pc_select_cases(const pc_options *options, pc_suite *suite, pc_error *error) {
    const pc_words *names = &options->given[PC_OPTION_CASE];
    for (size_t i = 0; i < names->count; i++) {
        pc_case named;
        if (!pc_case_parse(pc_grammars, names->items[i], &named, error)) {
            return false;
        }
        pc_suite_add_case(suite, &named);
    }
    const char *name = pc_option_text(options, PC_OPTION_SUITE, names->count == 0 ? "smoke" : NULL);
    if (name != NULL && !load_suite(suite, name, error)) {
        return false;
    }
    return open_files(suite, error);
}

void pc_print_readings(void) {
    for (char *line; (line = pc_next_reading()) != NULL; free(line)) {
        if (pc_find_launch().rank == 0) {
            pc_make_printable(line);
            printf("primcheck: %s\n", line);
            fflush(stdout);
        }
    }
}

bool pc_select_ops(const pc_options *options, uint32_t *ops, pc_error *error) {
    const pc_words *names = &options->given[PC_OPTION_OP];
    *ops = names->count == 0 ? UINT32_MAX : 0;
    for (size_t i = 0; i < names->count; i++) {
        const pc_grammar *grammar = NULL;
        if (!pc_find_grammar(pc_grammars, names->items[i], &grammar, error)) {
            return PC_FAIL_IN(error, "--op");
        }
        *ops |= pc_op_of(grammar)->code;
    }
    return true;
}

uint32_t pc_ops_in(const pc_suite *suite) {
    uint32_t ops = 0;
    for (size_t i = 0; i < suite->op_count; i++) {
        ops |= pc_op_of(suite->ops[i].grammar)->code;
    }
    return ops;
}

bool pc_select_backend(const pc_options *options, const char **backend, pc_error *error) {
    *backend = NULL;
    if (!pc_is_given(options, PC_OPTION_BACKEND)) {
        return true;
    }
    const char *names[PC_BACKEND_COUNT + 1] = {NULL};
    for (size_t i = 0; i < PC_BACKEND_COUNT; i++) {
        names[i] = pc_backend_table[i].name;
    }
    size_t index = 0;
    if (!pc_choose("backend", pc_option_text(options, PC_OPTION_BACKEND, NULL), names, &index, error)) {
        return false;
    }
    *backend = names[index];
    return true;
}

bool pc_select_inventory(const pc_options *options, const char *backend, pc_inventory *inventory,
                         pc_error *error) {
    const pc_words *given = &options->given[PC_OPTION_MODULES];
    for (size_t i = 0; i < given->count; i++) {
        DIR *folder = opendir(given->items[i]);
        if (folder == NULL) {
            return PC_FAIL(error, "--modules %s: %m", given->items[i]);
        }
        closedir(folder);
    }
    char *built_in = pc_home_path("lib/primcheck");
    pc_take_inventory(backend, &(pc_module_folders){built_in, given->items, given->count}, inventory);
    free(built_in);
    return true;
}

/* The planted faults are meant to fail, so only their family's name selects them. */
static bool matches(const char *glob, const char *name) {
    static const char hidden[] = "faulty/";
    return fnmatch(glob, name, 0) == 0 &&
           (strncmp(name, hidden, strlen(hidden)) != 0 || strncmp(glob, hidden, strlen(hidden)) == 0);
}

static bool check_glob(const char *glob, const pc_subjects *subjects, pc_error *error) {
    pc_suggestion suggestion = {.word = glob};
    const char *previous = "";
    for (size_t i = 0; i < subjects->count; i++) {
        const char *name = subjects->items[i].name;
        if (matches(glob, name)) {
            return true;
        }
        if (strcmp(name, previous) != 0 &&
            matches(strncmp(glob, "faulty/", 7) == 0 ? "faulty/*" : "*", name)) {
            pc_suggest(&suggestion, name);
        }
        previous = name;
    }
    if (suggestion.choices[0] == '\0' && strncmp(glob, "faulty/", 7) == 0) {
        return PC_FAIL(
            error,
            "unknown subject '%.200s'; planted faults are only on sim, in a build with PRIMCHECK_TESTS=ON",
            glob);
    }
    return PC_FAIL_UNKNOWN(error, "subject", &suggestion);
}

bool pc_check_subjects(const pc_options *options, const pc_subjects *subjects, pc_error *error) {
    const pc_words *globs = &options->given[PC_OPTION_SUBJECT];
    bool ok = true;
    for (size_t i = 0; ok && i < globs->count; i++) {
        ok = check_glob(globs->items[i], subjects, error);
    }
    return ok;
}

bool pc_check_all_used(const pc_options *options, const pc_subjects *subjects, uint32_t ops,
                       pc_error *error) {
    const pc_words *globs = &options->given[PC_OPTION_SUBJECT];
    for (size_t i = 0; i < globs->count; i++) {
        if (!check_glob(globs->items[i], subjects, NULL)) {
            return PC_FAIL(error, "--subject %s: it does no op of the chosen cases", globs->items[i]);
        }
    }
    const pc_words *names = &options->given[PC_OPTION_OP];
    for (size_t i = 0; i < names->count; i++) {
        const pc_grammar *grammar = NULL;
        if (pc_find_grammar(pc_grammars, names->items[i], &grammar, NULL) && !pc_op_is_among(grammar, &ops)) {
            return PC_FAIL(error, "--op %s: no chosen subject meets a case of it", names->items[i]);
        }
    }
    return true;
}

pc_subjects pc_select_subjects(const pc_options *options, const pc_subjects *subjects, uint32_t ops) {
    const pc_words *globs = &options->given[PC_OPTION_SUBJECT];
    pc_subjects selected = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        const pc_subject_record *subject = &subjects->items[i];
        bool wanted = globs->count == 0 && matches("*", subject->name);
        for (size_t g = 0; g < globs->count; g++) {
            wanted |= matches(globs->items[g], subject->name);
        }
        if (wanted && (subject->ops & ops) != 0) {
            pc_subjects_add(&selected, subject);
        }
    }
    return selected;
}

uint32_t pc_ops_done_by(const pc_subjects *subjects) {
    uint32_t ops = 0;
    for (size_t i = 0; i < subjects->count; i++) {
        ops |= subjects->items[i].ops;
    }
    return ops;
}

/* A device is given as `list devices` prints it, or by its number alone. */
static bool read_device(const char *text, const pc_inventory *inventory, size_t *device, pc_error *error) {
    const size_t length = strlen(inventory->backend);
    const bool prefixed = strncmp(text, inventory->backend, length) == 0 && text[length] == ':';
    pc_number index = 0;
    if (!pc_parse_number(text + (prefixed ? length + 1 : 0), &index) || index < 0 ||
        index >= inventory->devices.count) {
        return PC_FAIL(error, "--device %s: the devices of %s are 0 to %zu", text, inventory->backend,
                       inventory->devices.count - 1);
    }
    *device = (size_t)index;
    return true;
}

bool pc_select_devices(const pc_options *options, const pc_inventory *inventory, pc_devices *selected,
                       pc_error *error) {
    const pc_words *given = &options->given[PC_OPTION_DEVICE];
    bool *wanted = pc_allocate(inventory->devices.count, sizeof *wanted);
    for (size_t i = 0; i < given->count; i++) {
        size_t device = 0;
        if (!read_device(given->items[i], inventory, &device, error)) {
            free(wanted);
            return false;
        }
        wanted[device] = true;
    }
    for (size_t i = 0; i < inventory->devices.count; i++) {
        if (wanted[i] || given->count == 0) {
            pc_devices_add(selected, &inventory->devices.items[i]);
        }
    }
    free(wanted);
    return true;
}

bool pc_select_known(const pc_options *options, pc_known *known, pc_error *error) {
    char *built_in = pc_home_path("share/primcheck/cases/known-issues.yaml");
    bool ok = pc_known_load(known, built_in, error);
    free(built_in);
    for (size_t i = 0; ok && i < options->given[PC_OPTION_KNOWN].count; i++) {
        ok = pc_known_load(known, options->given[PC_OPTION_KNOWN].items[i], error);
    }
    return ok;
}
