#include "result/folder.h"

#include "base/file.h"
#include "base/memory.h"
#include "result/doubts.h"
#include "result/line.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TURN_FILE PC_OWN_PREFIX "turn"

/* A run that was killed as it began, or a merge, may have left a draft. */
static bool is_empty(const char *path) {
    DIR *folder = opendir(path);
    bool empty = folder != NULL;
    for (const struct dirent *entry = NULL; empty && (entry = readdir(folder)) != NULL;) {
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                pc_is_own_name(entry->d_name);
    }
    return folder != NULL && closedir(folder) == 0 && empty;
}

static bool is_ours(const pc_folder *folder, pc_error *error) {
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0) {
        return PC_FAIL(error, "cannot lock %s, which another run may be writing: %m", folder->path);
    }
    json_t *earlier = pc_read_record(folder->path, folder->record, NULL);
    const bool ours = earlier != NULL || is_empty(folder->path);
    json_decref(earlier);
    return ours ||
           PC_FAIL(error, "%s is not %s of this primcheck, and is not empty; choose another with --out",
                   folder->path, folder->record->folder_kind);
}

bool pc_folder_claim(pc_folder *folder, const char *path, pc_error *error) {
    return pc_folder_claim_for(folder, path, &pc_run_record, error);
}

bool pc_folder_claim_for(pc_folder *folder, const char *path, const pc_record *record, pc_error *error) {
    *folder = (pc_folder){.path = path, .record = record, .lock = -1};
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

/* The lock's file is there only during a turn, so one that was waited for may be gone. Where none can be
 * made, no report can be written either. */
pc_turn pc_take_turn(const char *path) {
    pc_turn turn = {.folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), .lock = -1};
    while (faccessat(turn.folder, "run.json", F_OK, 0) == 0) {
        turn.lock = openat(turn.folder, TURN_FILE, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        struct stat held;
        struct stat named;
        if (flock(turn.lock, LOCK_EX) != 0 || fstat(turn.lock, &held) != 0 ||
            (fstatat(turn.folder, TURN_FILE, &named, 0) == 0 && named.st_ino == held.st_ino)) {
            break;
        }
        close(turn.lock);
        turn.lock = -1;
    }
    return turn;
}

void pc_end_turn(pc_turn turn) {
    if (turn.lock >= 0) {
        unlinkat(turn.folder, TURN_FILE, 0);
        close(turn.lock);
    }
    if (turn.folder >= 0) {
        close(turn.folder);
    }
}

static bool drop_cut_line(pc_folder *folder) {
    const int file = fileno(folder->results);
    off_t end = lseek(file, 0, SEEK_END);
    for (char last = '\0'; end > 0 && pread(file, &last, 1, end - 1) == 1 && last != '\n';) {
        end--;
    }
    folder->bytes = (uint64_t)end;
    return ftruncate(file, end) == 0;
}

static bool open_results(pc_folder *folder, pc_error *error) {
    char *file = pc_format("%s/results.jsonl", folder->path);
    folder->results = fopen(file, "a+e");
    const bool ok =
        (folder->results != NULL && drop_cut_line(folder)) || PC_FAIL(error, "cannot write %s: %m", file);
    free(file);
    return ok;
}

static bool remove_results(const pc_folder *folder, pc_error *error) {
    if (unlinkat(folder->lock, "results.jsonl", 0) != 0 && errno != ENOENT) {
        return PC_FAIL(error, "cannot replace %s/results.jsonl: %m", folder->path);
    }
    pc_remove_doubts(folder->lock);
    return true;
}

/* An earlier verdict must not stand while this run is unfinished. Old results go before run.json changes, or
 * a kill in between would leave them under the new run's name. */
static bool begin(pc_folder *folder, json_t *run, bool afresh, pc_error *error) {
    const pc_turn turn = pc_take_turn(folder->path);
    const bool ok = pc_withdraw(folder->path, "junit.xml", NULL, error) &&
                    pc_withdraw(folder->path, "report.html", NULL, error) &&
                    (!afresh || remove_results(folder, error)) && pc_folder_describe(folder, run, error) &&
                    open_results(folder, error);
    pc_end_turn(turn);
    return ok;
}

bool pc_folder_start(pc_folder *folder, json_t *run, pc_error *error) {
    return begin(folder, run, true, error);
}

bool pc_folder_continue(pc_folder *folder, json_t *run, pc_error *error) {
    return begin(folder, run, false, error);
}

void pc_folder_close(pc_folder *folder) {
    if (folder->results != NULL) {
        fclose(folder->results);
    }
    close(folder->lock);
}

bool pc_folder_describe(const pc_folder *folder, json_t *run, pc_error *error) {
    const pc_record *record = folder->record;
    pc_draft draft;
    if (!pc_draft_open_over(&draft, folder->path, record->file, error)) {
        return false;
    }
    json_t *whole = json_pack("{s:s, s:i}", "format", record->format, "version", record->version);
    json_object_update(whole, run);
    json_dumpf(whole, draft.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(whole);
    fputc('\n', draft.stream);
    if (ftello(draft.stream) > (off_t)PC_MOST_RUN_BYTES) {
        pc_draft_discard(&draft);
        return PC_FAIL(error, "%s/%s would be larger than the limit of %" PRIu64 " MiB", folder->path,
                       record->file, PC_MOST_RUN_BYTES >> 20);
    }
    return pc_draft_commit(&draft, error);
}

/* Once a write has failed, a later one could join the ends of two lines into a third that was never so. */
void pc_folder_append(pc_folder *folder, const pc_result *result) {
    if (ferror(folder->results)) {
        return;
    }
    json_t *line = pc_result_to_json(result);
    char *text = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(6));
    folder->bytes += strlen(text) + 1;
    if (folder->bytes <= PC_MOST_RESULTS_BYTES) {
        fprintf(folder->results, "%s\n", text);
    }
    free(text);
    json_decref(line);
    if (ferror(folder->results)) {
        folder->write_error = errno;
        __fpurge(folder->results);
    }
}

bool pc_folder_flush(pc_folder *folder, pc_error *error) {
    if (folder->write_error == 0 && fflush(folder->results) != 0) {
        folder->write_error = errno;
    }
    return (folder->write_error == 0 || PC_FAIL(error, "cannot write %s/results.jsonl: %s", folder->path,
                                                strerror(folder->write_error))) &&
           (folder->bytes <= PC_MOST_RESULTS_BYTES ||
            PC_FAIL(error, "%s/results.jsonl would be larger than the limit of %" PRIu64 " MiB", folder->path,
                    PC_MOST_RESULTS_BYTES >> 20));
}
