#include "cli/setup/scope.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "cli/setup/selection.h"
#include "ops/op.h"
#include "run/process/launcher.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* These two have cases for every subject. They are told by their contents, whatever they were called. */
static bool is_thorough(const pc_suite *suite) {
    static const char *const files[] = {"share/primcheck/cases/smoke.yaml",
                                        "share/primcheck/cases/standard.yaml"};
    bool found = false;
    for (size_t i = 0; suite->file_digest != 0 && i < PC_COUNT(files); i++) {
        char *path = pc_home_path(files[i]);
        found |= pc_hash_file(path) == suite->file_digest;
        free(path);
    }
    return found;
}

static json_t *list_named_cases(const pc_words *given) {
    json_t *names = json_array();
    for (size_t i = 0; i < given->count; i++) {
        pc_case named;
        pc_name name;
        if (pc_case_parse(pc_grammars, given->items[i], &named, NULL)) {
            pc_case_print(&named, &name);
            json_array_append_new(names, pc_json_printable(name.text));
        }
    }
    return names;
}

static void list_mpi_modules(json_t *names, const char *folder, const char *backend) {
    char *path = pc_format("%s/mpi", folder);
    char *pattern = pc_format("*.%s.so", backend);
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (fnmatch(pattern, entries[i]->d_name, FNM_PERIOD) == 0) {
            char *name = pc_format("mpi/%s", entries[i]->d_name);
            json_array_append_new(names, pc_json_printable(name));
            free(name);
        }
        free(entries[i]);
    }
    free(entries);
    free(pattern);
    free(path);
}

/* Their subjects' names are unknown, so any pattern might have chosen one. */
static json_t *list_unloaded_modules(const pc_options *options, const pc_plan *plan) {
    json_t *names = json_array();
    const pc_words *globs = &options->given[PC_OPTION_SUBJECT];
    bool open_ended = globs->count == 0;
    for (size_t i = 0; i < globs->count; i++) {
        open_ended |= strpbrk(globs->items[i], "*?[") != NULL;
    }
    uint32_t ops = 0;
    pc_select_ops(options, &ops, NULL);
    if (pc_find_launch().count > 0 || !open_ended ||
        (ops & pc_ops_in(plan->selection.suite) & pc_ops_across_ranks()) == 0) {
        return names;
    }
    const pc_words *folders = &options->given[PC_OPTION_MODULES];
    for (size_t i = 0; i < folders->count; i++) {
        list_mpi_modules(names, folders->items[i], plan->inventory->backend);
    }
    if (folders->count == 0) {
        char *built_in = pc_home_path("lib/primcheck");
        list_mpi_modules(names, built_in, plan->inventory->backend);
        free(built_in);
    }
    return names;
}

json_t *pc_describe_scope(const pc_options *options, const pc_plan *plan) {
    return json_pack("{s:I, s:b, s:o, s:o, s:I}", "ops", (json_int_t)plan->selection.ops, "thorough",
                     is_thorough(plan->selection.suite), "cases",
                     list_named_cases(&options->given[PC_OPTION_CASE]), "unloaded_modules",
                     list_unloaded_modules(options, plan), "repeats", (json_int_t)plan->method.repeats);
}
