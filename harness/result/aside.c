#include "result/aside.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "result/doubts.h"
#include "result/totals.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Where a run's files are gathered. Once its record is there, whoever comes next completes the move. */
#define STAGE PC_OWN_PREFIX "aside"

enum {
    FINISHED,
    INCOMPLETE,
    UNFINISHED,
    STAGED
};
static const char *const subfolders[] = {"last-finished", "last-incomplete", "last-unfinished", STAGE};

/* What a run writes as it goes, without a draft. */
static const char *const logs[] = {"results.jsonl", PC_DOUBTS_FILE, PC_LOST_DOUBTS_FILE};

/* The names of the subfolders that hold a qualification's parts; none for a run. */
static json_t *parts_of(const char *folder) {
    json_t *qualification = pc_read_record(folder, &pc_qualification_record, NULL);
    const json_t *parts = json_object_get(qualification, "parts");
    json_t *names = json_object();
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const char *name = pc_json_text(json_array_get(parts, i), "folder");
        if (name[0] != '\0' && name[strspn(name, "abcdefghijklmnopqrstuvwxyz-")] == '\0') {
            json_object_set_new(names, name, json_true());
        }
    }
    json_decref(qualification);
    return names;
}

static bool has_bytes(const char *folder, const char *name) {
    char *path = pc_format("%s/%s", folder, name);
    struct stat status;
    const bool found = stat(path, &status) == 0 && status.st_size > 0;
    free(path);
    return found;
}

typedef struct state {
    bool has_results;
    bool finished;
    bool checked;
    bool has_verdict;
} state;

static state state_of_run(const char *folder) {
    json_t *run = pc_read_run(folder, NULL);
    uint64_t totals[PC_STATUS_COUNT] = {0};
    pc_add_totals(totals, run);
    state self = {.finished = json_is_true(json_object_get(run, "finished")),
                  .has_verdict = pc_json_count(run, "exit_code") <= PC_EXIT_FAILED};
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        self.checked |= status != PC_SKIP && totals[status] > 0;
    }
    for (size_t i = 0; i < PC_COUNT(logs); i++) {
        self.has_results |= has_bytes(folder, logs[i]);
    }
    json_decref(run);
    return self;
}

static state state_of(const char *folder) {
    json_t *qualification = pc_read_record(folder, &pc_qualification_record, NULL);
    if (qualification == NULL) {
        return state_of_run(folder);
    }
    json_t *parts = parts_of(folder);
    state self = {.finished = json_object_size(parts) > 0,
                  .has_verdict = pc_json_count(qualification, "exit_code") <= PC_EXIT_FAILED};
    for (void *at = json_object_iter(parts); at != NULL; at = json_object_iter_next(parts, at)) {
        char *path = pc_format("%s/%s", folder, json_object_iter_key(at));
        const state part = state_of_run(path);
        self.has_results |= part.has_results;
        self.finished &= part.finished;
        self.checked |= part.checked;
        free(path);
    }
    json_decref(parts);
    json_decref(qualification);
    return self;
}

bool pc_holds_unfinished(const char *folder) {
    const state self = state_of(folder);
    return self.has_results && !self.finished;
}

bool pc_has_set_aside(const char *folder, const pc_record *record) {
    bool found = false;
    for (size_t i = 0; !found && i < PC_COUNT(subfolders); i++) {
        char *path = pc_format("%s/%s", folder, subfolders[i]);
        found = pc_has_record(path, record);
        free(path);
    }
    return found;
}

bool pc_is_set_aside_in(const char *folder, const char *path) {
    bool found = false;
    for (size_t i = 0; !found && i < PC_COUNT(subfolders); i++) {
        char *subfolder = pc_format("%s/%s", folder, subfolders[i]);
        found = pc_is_same_file(subfolder, path);
        free(subfolder);
    }
    return found;
}

static bool withdraw_with_parts(const char *folder, FILE *notices, pc_error *error) {
    bool ok = pc_withdraw(folder, "junit.xml", notices, error);
    json_t *parts = parts_of(folder);
    for (void *at = json_object_iter(parts); ok && at != NULL; at = json_object_iter_next(parts, at)) {
        char *path = pc_format("%s/%s", folder, json_object_iter_key(at));
        ok = pc_withdraw(path, "junit.xml", notices, error);
        free(path);
    }
    json_decref(parts);
    return ok;
}

bool pc_withdraw_junit(const char *folder, FILE *notices, pc_error *error) {
    bool ok = withdraw_with_parts(folder, notices, error);
    for (size_t i = 0; ok && i < PC_COUNT(subfolders); i++) {
        char *path = pc_format("%s/%s", folder, subfolders[i]);
        ok = withdraw_with_parts(path, notices, error);
        free(path);
    }
    return ok;
}

/* A run that was killed could not enter its logs among the files that it wrote. */
static bool is_unlisted_log(const char *folder, const char *name) {
    for (size_t i = 0; i < PC_COUNT(logs); i++) {
        if (strcmp(name, logs[i]) == 0) {
            return pc_has_record(folder, &pc_run_record) && !state_of_run(folder).finished;
        }
    }
    return false;
}

/* Whether all that it holds is as primcheck wrote it, but for the entries named in `parts`. */
static bool has_only_our_files(const char *folder, const json_t *parts) {
    struct stat status;
    DIR *entries = lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) ? opendir(folder) : NULL;
    if (entries == NULL) {
        return false;
    }
    bool ours = true;
    for (const struct dirent *entry = readdir(entries); ours && entry != NULL; entry = readdir(entries)) {
        const char *name = entry->d_name;
        ours = strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || pc_is_own_name(name) ||
               json_object_get(parts, name) != NULL || is_unlisted_log(folder, name) ||
               pc_may_write(folder, name, NULL);
    }
    closedir(entries);
    return ours;
}

static bool may_drop(const char *folder) {
    json_t *parts = parts_of(folder);
    bool ours = has_only_our_files(folder, parts);
    for (void *at = json_object_iter(parts); ours && at != NULL; at = json_object_iter_next(parts, at)) {
        char *path = pc_format("%s/%s", folder, json_object_iter_key(at));
        ours = has_only_our_files(path, NULL);
        free(path);
    }
    json_decref(parts);
    return ours;
}

static const char *subfolder_for(state ending) {
    if (!ending.finished || !ending.checked) {
        return subfolders[UNFINISHED];
    }
    return subfolders[ending.has_verdict ? FINISHED : INCOMPLETE];
}

/* Renames the staging folder after the way in which its run ended. An older folder of that name is removed
 * only once this has worked. */
static bool settle(const char *folder, const char *stage, FILE *notices, pc_error *error) {
    const char *name = subfolder_for(state_of(stage));
    char *path = pc_format("%s/%s", folder, name);
    struct stat status;
    char *older = lstat(path, &status) == 0 ? pc_keep(folder, name, NULL) : NULL;
    const bool ok = rename(stage, path) == 0;
    if (!ok) {
        pc_set_error(error, "cannot move the earlier results to %s: %m", path);
    }
    if (ok && notices != NULL) {
        fprintf(notices, "primcheck: the earlier results are kept in %s\n", path);
    }
    if (ok && older != NULL && may_drop(older)) {
        pc_remove_folder(older);
    } else if (older != NULL && notices != NULL) {
        fprintf(notices, "primcheck: %s may hold your own work, and is kept as %s\n", name, older);
    }
    free(older);
    free(path);
    return ok;
}

static bool move_rest(const char *folder, const char *stage, pc_error *error) {
    bool ok = pc_move_written(folder, stage, "report.html", error);
    const size_t log_count = pc_has_record(stage, &pc_run_record) ? PC_COUNT(logs) : 0;
    for (size_t i = 0; ok && i < log_count; i++) {
        ok = pc_move_written(folder, stage, logs[i], error);
    }
    json_t *parts = parts_of(stage);
    for (void *at = json_object_iter(parts); ok && at != NULL; at = json_object_iter_next(parts, at)) {
        ok = pc_move_written(folder, stage, json_object_iter_key(at), error);
    }
    json_decref(parts);
    return ok;
}

/* A stage with no record is empty, or a copy that was cut short. */
static bool complete(const char *folder, const char *stage, const pc_record *record, FILE *notices,
                     pc_error *error) {
    if (!pc_has_record(stage, record)) {
        pc_remove_folder(stage);
        return true;
    }
    if (!pc_has_record(folder, record) && !move_rest(folder, stage, error)) {
        return false;
    }
    return settle(folder, stage, notices, error);
}

static bool move_record(const char *folder, const char *stage, const pc_record *record, pc_error *error) {
    return pc_make_folder(stage, error) && pc_move_written(folder, stage, record->file, error);
}

static bool copy_run(const char *folder, const char *stage, pc_error *error) {
    return pc_make_folder(stage, error) && pc_copy_file(folder, stage, "results.jsonl", error) &&
           pc_copy_file(folder, stage, pc_run_record.file, error);
}

/* The record is copied last, since it marks the copy as complete. */
static bool copy_all(const char *folder, const char *stage, const pc_record *record, pc_error *error) {
    if (record == &pc_run_record) {
        return copy_run(folder, stage, error);
    }
    bool ok = true;
    json_t *parts = parts_of(folder);
    for (void *at = json_object_iter(parts); ok && at != NULL; at = json_object_iter_next(parts, at)) {
        char *from = pc_format("%s/%s", folder, json_object_iter_key(at));
        char *to = pc_format("%s/%s", stage, json_object_iter_key(at));
        if (pc_has_record(from, &pc_run_record)) {
            ok = copy_run(from, to, error);
        }
        free(from);
        free(to);
    }
    json_decref(parts);
    return ok && pc_copy_file(folder, stage, record->file, error);
}

typedef bool (*stager)(const char *folder, const char *stage, const pc_record *record, pc_error *error);

static bool put_aside(const char *folder, const pc_record *record, stager begin, FILE *notices,
                      pc_error *error) {
    char *stage = pc_format("%s/" STAGE, folder);
    bool ok = pc_withdraw_junit(folder, notices, error) && complete(folder, stage, record, notices, error);
    if (ok && pc_has_record(folder, record) && state_of(folder).has_results) {
        ok = begin(folder, stage, record, error);
        /* Even a failed start leaves a staging folder to clear up. */
        if (!complete(folder, stage, record, notices, error)) {
            ok = false;
        }
    }
    free(stage);
    /* Even where nothing could be moved, as on a full disk, no page may show the old verdict. */
    const bool withdrawn = pc_withdraw(folder, "report.html", notices, error);
    return ok && withdrawn;
}

bool pc_set_aside(const char *folder, const pc_record *record, FILE *notices, pc_error *error) {
    return put_aside(folder, record, move_record, notices, error);
}

bool pc_copy_aside(const char *folder, const pc_record *record, FILE *notices, pc_error *error) {
    return put_aside(folder, record, copy_all, notices, error);
}
