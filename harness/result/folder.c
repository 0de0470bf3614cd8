#include "result/folder.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "result/line.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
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

uint64_t pc_counted_results(const json_t *run) {
    uint64_t counted = 0;
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        counted += pc_json_count(json_object_get(run, "totals"), pc_status_names[status]);
    }
    return counted;
}

const json_t *pc_device_entry(const json_t *devices, uint32_t index) {
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (pc_json_count(json_array_get(devices, i), "index") == index) {
            return json_array_get(devices, i);
        }
    }
    return NULL;
}

/* A run that was killed as it began may have left the draft of its run.json. */
static bool is_empty(const char *path) {
    DIR *folder = opendir(path);
    bool empty = folder != NULL;
    for (const struct dirent *entry = NULL; empty && (entry = readdir(folder)) != NULL;) {
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                strcmp(entry->d_name, "run.json" PC_DRAFT_SUFFIX) == 0;
    }
    return folder != NULL && closedir(folder) == 0 && empty;
}

static bool is_ours(const pc_folder *folder, pc_error *error) {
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

bool pc_folder_claim(pc_folder *folder, const char *path, pc_error *error) {
    *folder = (pc_folder){.path = path, .lock = -1};
    if (!pc_make_folder(path, error)) {
        return false;
    }
    folder->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return (folder->lock >= 0 || PC_FAIL(error, "cannot use %s as the result folder: %m", path)) &&
           is_ours(folder, error);
}

bool pc_folder_has_results(const pc_folder *folder) {
    struct stat status;
    return fstatat(folder->lock, "results.jsonl", &status, 0) == 0 && status.st_size > 0;
}

static bool drop_cut_line(int file) {
    off_t end = lseek(file, 0, SEEK_END);
    for (char last = '\0'; end > 0 && pread(file, &last, 1, end - 1) == 1 && last != '\n';) {
        end--;
    }
    return ftruncate(file, end) == 0;
}

bool pc_folder_continue(pc_folder *folder, json_t *run, pc_error *error) {
    /* An earlier verdict must not stand while this run is unfinished. */
    unlinkat(folder->lock, "junit.xml", 0);
    unlinkat(folder->lock, "report.html", 0);
    if (!pc_folder_describe(folder, run, error)) {
        return false;
    }
    char *file = pc_format("%s/results.jsonl", folder->path);
    folder->results = fopen(file, "a+e");
    const bool ok = (folder->results != NULL && drop_cut_line(fileno(folder->results))) ||
                    PC_FAIL(error, "cannot write %s: %m", file);
    free(file);
    return ok;
}

/* The old results go first, or a kill in between would leave them under the new run's name. */
bool pc_folder_start(pc_folder *folder, json_t *run, pc_error *error) {
    return (unlinkat(folder->lock, "results.jsonl", 0) == 0 || errno == ENOENT ||
            PC_FAIL(error, "cannot replace %s/results.jsonl: %m", folder->path)) &&
           pc_folder_continue(folder, run, error);
}

void pc_folder_close(pc_folder *folder) {
    if (folder->results != NULL) {
        fclose(folder->results);
    }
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

/* Once a write has failed, a later one could join the ends of two lines into a third that was never so. */
void pc_folder_append(pc_folder *folder, const pc_result *result) {
    if (ferror(folder->results)) {
        return;
    }
    json_t *line = pc_result_to_json(result);
    char *text = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fprintf(folder->results, "%s\n", text);
    free(text);
    json_decref(line);
    if (ferror(folder->results)) {
        __fpurge(folder->results);
    }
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
