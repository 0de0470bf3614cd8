#include "result/folder.h"

#include "base/file.h"
#include "base/memory.h"
#include "result/line.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    VERSION = 1
};
static const char format_name[] = "primcheck-run";

json_t *pc_read_run(const char *path, pc_error *error) {
    char *file = pc_format("%s/run.json", path);
    json_error_t problem;
    json_t *run = json_load_file(file, 0, &problem);
    const char *format = json_string_value(json_object_get(run, "format"));
    const json_int_t version = json_integer_value(json_object_get(run, "version"));
    const bool ok =
        (run != NULL || PC_FAIL(error, "%s: %s", file, problem.text)) &&
        ((format != NULL && strcmp(format, format_name) == 0) ||
         PC_FAIL(error, "%s was not written by primcheck", file)) &&
        (version == VERSION ||
         PC_FAIL(error, "%s has format version %lld, and this primcheck reads %d", file, version, VERSION));
    free(file);
    if (!ok) {
        json_decref(run);
    }
    return ok ? run : NULL;
}

static bool is_empty(const char *path) {
    DIR *folder = opendir(path);
    uint32_t entries = 0;
    while (folder != NULL && entries <= 2 && readdir(folder) != NULL) {
        entries++;
    }
    return folder != NULL && closedir(folder) == 0 && entries <= 2;
}

static bool claim(const pc_folder *folder, pc_error *error) {
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0) {
        return PC_FAIL(error, "cannot lock %s, which another run may be writing: %m", folder->path);
    }
    json_t *earlier = pc_read_run(folder->path, NULL);
    const bool ours = earlier != NULL || is_empty(folder->path);
    json_decref(earlier);
    return ours ||
           PC_FAIL(error,
                   "%s is not a result folder of this primcheck, and is not empty; choose another with --out",
                   folder->path);
}

static bool start(pc_folder *folder, json_t *run, pc_error *error) {
    /* An earlier run's verdict must not stand while this one is unfinished. */
    unlinkat(folder->lock, "junit.xml", 0);
    unlinkat(folder->lock, "report.html", 0);
    if (!pc_folder_describe(folder, run, error)) {
        return false;
    }
    char *file = pc_format("%s/results.jsonl", folder->path);
    folder->results = fopen(file, "we");
    const bool ok = folder->results != NULL || PC_FAIL(error, "cannot write %s: %m", file);
    free(file);
    return ok;
}

bool pc_folder_open(pc_folder *folder, const char *path, json_t *run, pc_error *error) {
    if (!pc_make_folder(path, error)) {
        return false;
    }
    *folder = (pc_folder){.path = path, .lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (folder->lock < 0) {
        return PC_FAIL(error, "cannot use %s as the result folder: %m", path);
    }
    if (!claim(folder, error) || !start(folder, run, error)) {
        close(folder->lock);
        return false;
    }
    return true;
}

void pc_folder_close(pc_folder *folder) {
    fclose(folder->results);
    close(folder->lock);
}

bool pc_folder_describe(const pc_folder *folder, json_t *run, pc_error *error) {
    pc_draft draft;
    if (!pc_draft_open(&draft, folder->path, "run.json", error)) {
        return false;
    }
    json_t *whole = json_pack("{s:s, s:i}", "format", format_name, "version", VERSION);
    json_object_update(whole, run);
    json_dumpf(whole, draft.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(whole);
    fputc('\n', draft.stream);
    return pc_draft_commit(&draft, error);
}

void pc_folder_append(pc_folder *folder, const pc_result *result) {
    json_t *line = pc_result_to_json(result);
    json_dumpf(line, folder->results, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(line);
    fputc('\n', folder->results);
}

bool pc_folder_flush(pc_folder *folder, pc_error *error) {
    return (fflush(folder->results) == 0 && !ferror(folder->results)) ||
           PC_FAIL(error, "cannot write %s/results.jsonl: %m", folder->path);
}

static bool visit_line(const char *text, pc_result_visitor visit, void *context, pc_error *error) {
    json_error_t problem;
    json_t *line = json_loads(text, 0, &problem);
    pc_result result;
    const bool ok =
        (line != NULL || PC_FAIL(error, "%s", problem.text)) && pc_result_from_json(line, &result, error);
    if (ok) {
        visit(&result, context);
    }
    json_decref(line);
    return ok;
}

bool pc_read_results(const char *path, pc_result_visitor visit, void *context, pc_error *error) {
    char *name = pc_format("%s/results.jsonl", path);
    FILE *file = fopen(name, "re");
    bool ok = file != NULL || PC_FAIL(error, "cannot read %s: %m", name);
    char *line = NULL;
    size_t capacity = 0;
    for (size_t number = 1; ok && getline(&line, &capacity, file) > 0; number++) {
        ok = visit_line(line, visit, context, error) || PC_FAIL_IN(error, "%s:%zu", name, number);
    }
    if (file != NULL) {
        fclose(file);
    }
    free(line);
    free(name);
    return ok;
}
