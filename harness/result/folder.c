#include "result/folder.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/redact.h"
#include "result/aside.h"
#include "result/doubts.h"
#include "result/line.h"
#include "result/salvage.h"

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

/* Its record is missing for a moment while a run is moved aside. */
bool pc_is_folder_of(const char *path, const pc_record *record) {
    json_t *earlier = pc_read_record(path, record, NULL);
    const bool ours = earlier != NULL || (!pc_has_record(path, record) && pc_has_set_aside(path, record));
    json_decref(earlier);
    return ours;
}

/* A run that has just been killed keeps its lock until the system has taken its processes down. */
static bool lock_within_a_second(int lock) {
    for (uint32_t tries = 0; tries < 50; tries++) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
            return true;
        }
        usleep(20000);
    }
    return false;
}

static bool lock_if_usable(const pc_folder *folder, pc_error *error) {
    if (!lock_within_a_second(folder->lock)) {
        return PC_FAIL(error, "cannot lock %s, which another run may be writing: %m", folder->path);
    }
    if (!pc_is_folder_of(folder->path, folder->record) && !is_empty(folder->path)) {
        return PC_FAIL(error, "%s is not %s of this primcheck, and is not empty; choose another with --out",
                       folder->path, folder->record->folder_kind);
    }
    return true;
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
    if (folder->lock < 0) {
        return PC_FAIL(error, "cannot use %s as the result folder: %m", path);
    }
    return lock_if_usable(folder, error);
}

bool pc_folder_has_results(const pc_folder *folder) {
    struct stat status;
    return fstatat(folder->lock, "results.jsonl", &status, 0) == 0 && status.st_size > 0;
}

/* The lock's file is there only during a turn, so one that was waited for may be gone. Where none can be
 * made, no report can be written either. */
pc_report_lock pc_lock_reports(const char *path) {
    pc_report_lock turn = {.folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), .lock = -1};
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

void pc_unlock_reports(pc_report_lock turn) {
    if (turn.lock >= 0) {
        unlinkat(turn.folder, TURN_FILE, 0);
        close(turn.lock);
    }
    if (turn.folder >= 0) {
        close(turn.folder);
    }
}

static bool open_results(pc_folder *folder, pc_error *error) {
    char *file = pc_format("%s/results.jsonl", folder->path);
    folder->results = fopen(file, "ae");
    const bool ok = folder->results != NULL;
    if (!ok) {
        pc_set_error(error, "cannot write %s: %m", file);
    }
    folder->bytes = ok ? (uint64_t)ftello(folder->results) : 0;
    free(file);
    return ok;
}

/* Moves the earlier run aside. A results.jsonl that is still there afterwards is empty, or has no run.json.
 */
static bool clear(const pc_folder *folder, pc_error *error) {
    if (!pc_set_aside(folder->path, folder->record, folder->notices, error) ||
        !pc_make_way(folder->path, folder->record->file, folder->notices, error)) {
        return false;
    }
    if (folder->record != &pc_run_record) {
        return true;
    }
    if (pc_folder_has_results(folder) &&
        !pc_make_way(folder->path, "results.jsonl", folder->notices, error)) {
        return false;
    }
    pc_remove_doubts(folder->lock);
    if (unlinkat(folder->lock, "results.jsonl", 0) != 0 && errno != ENOENT) {
        return PC_FAIL(error, "cannot replace %s/results.jsonl: %m", folder->path);
    }
    return true;
}

static bool describe_with(const pc_folder *folder, json_t *run, pc_results_digest digest, pc_error *error) {
    json_t *whole = json_copy(run);
    pc_store_digest(whole, digest);
    const bool ok = pc_folder_describe(folder, whole, error);
    json_decref(whole);
    return ok;
}

static bool begin(pc_folder *folder, json_t *run, pc_error *error) {
    if (folder->record != &pc_run_record) {
        return pc_folder_describe(folder, run, error);
    }
    return describe_with(folder, run, folder->flushed, error) && open_results(folder, error);
}

bool pc_folder_start(pc_folder *folder, json_t *run, pc_error *error) {
    const pc_report_lock turn = pc_lock_reports(folder->path);
    const bool ok = clear(folder, error) && begin(folder, run, error);
    pc_unlock_reports(turn);
    return ok;
}

bool pc_folder_take_merge(const pc_folder *folder, pc_error *error) {
    char *draft = pc_format("%s/" PC_MERGE_DRAFT, folder->path);
    const pc_report_lock turn = pc_lock_reports(folder->path);
    const bool ok = clear(folder, error) && pc_move_written(draft, folder->path, "run.json", error) &&
                    pc_move_written(draft, folder->path, "results.jsonl", error);
    pc_unlock_reports(turn);
    free(draft);
    return ok;
}

/* While results.jsonl is being replaced, run.json's digest covers none of it. A kill at that moment loses
 * only passes, whose cases run again. */
static bool prepare_to_resume(const pc_folder *folder, const pc_salvage *salvage, json_t *run,
                              pc_error *error) {
    if (!pc_withdraw_junit(folder->path, folder->notices, error) ||
        !pc_withdraw(folder->path, "report.html", folder->notices, error) ||
        !pc_make_way(folder->path, "run.json", folder->notices, error)) {
        return false;
    }
    if (salvage->rewritten) {
        return describe_with(folder, run, (pc_results_digest){0}, error);
    }
    return true;
}

static bool take_salvage(pc_folder *folder, pc_salvage *salvage, json_t *run, pc_error *error) {
    if (!prepare_to_resume(folder, salvage, run, error)) {
        if (salvage->rewritten) {
            pc_draft_discard(&salvage->draft);
        }
        return false;
    }
    if (salvage->rewritten && !pc_draft_commit(&salvage->draft, error)) {
        return false;
    }
    folder->appended = salvage->digest;
    folder->flushed = salvage->digest;
    folder->dropped = salvage->skips_dropped;
    return begin(folder, run, error);
}

bool pc_folder_continue(pc_folder *folder, json_t *run, pc_error *error) {
    const pc_report_lock turn = pc_lock_reports(folder->path);
    pc_salvage salvage;
    const bool ok =
        pc_salvage_results(&salvage, folder->path, json_is_true(json_object_get(run, "strict")), error) &&
        take_salvage(folder, &salvage, run, error);
    pc_unlock_reports(turn);
    return ok;
}

void pc_folder_close(pc_folder *folder) {
    if (folder->results != NULL) {
        fclose(folder->results);
        pc_note_written(folder->path, "results.jsonl");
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
    json_object_update_new(whole, pc_redact_record(run));
    if (folder->results != NULL) {
        /* After a power cut, run.json must not count results that never reached the disk. */
        fdatasync(fileno(folder->results));
        pc_store_digest(whole, folder->flushed);
    }
    json_dumpf(whole, draft.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(whole);
    fputc('\n', draft.stream);
    if (ftello(draft.stream) > (off_t)PC_MOST_RUN_BYTES) {
        pc_draft_discard(&draft);
        return PC_FAIL(error, "%s/%s would be larger than the limit of %" PRIu64 " MiB", folder->path,
                       record->file, PC_MOST_RUN_BYTES >> 20);
    }
    if (!pc_draft_commit(&draft, error)) {
        return false;
    }
    pc_note_written(folder->path, record->file);
    return true;
}

/* Nothing is written after a failed write, since the parts of two lines could join into a false result. */
void pc_folder_append(pc_folder *folder, const pc_result *result) {
    if (ferror(folder->results)) {
        return;
    }
    char *text = pc_print_result_line(result);
    folder->bytes += strlen(text) + 1;
    if (folder->bytes <= PC_MOST_RESULTS_BYTES) {
        fprintf(folder->results, "%s\n", text);
        pc_digest_line(&folder->appended, text);
    }
    free(text);
    if (ferror(folder->results)) {
        folder->write_error = errno;
        __fpurge(folder->results);
    }
}

bool pc_folder_flush(pc_folder *folder, pc_error *error) {
    if (folder->write_error == 0 && fflush(folder->results) != 0) {
        folder->write_error = errno;
    }
    if (folder->write_error != 0) {
        return PC_FAIL(error, "cannot write %s/results.jsonl: %s", folder->path,
                       strerror(folder->write_error));
    }
    folder->flushed = folder->appended;
    if (folder->bytes > PC_MOST_RESULTS_BYTES) {
        return PC_FAIL(error, "%s/results.jsonl would be larger than the limit of %" PRIu64 " MiB",
                       folder->path, PC_MOST_RESULTS_BYTES >> 20);
    }
    return true;
}
