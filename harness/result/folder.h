/* Writes a result folder: run.json and results.jsonl. docs/results.md has the formats. */
#ifndef PC_RESULT_FOLDER_H
#define PC_RESULT_FOLDER_H

#include "base/file.h"
#include "result/reader.h"

/* A folder inside, where a merge gathers its results. */
#define PC_MERGE_DRAFT PC_OWN_PREFIX "merge"

typedef struct pc_folder {
    const char *path;
    const pc_record *record;
    int lock;
    FILE *results;
    FILE *notices; /* is told of what is moved aside; NULL unless it is set after the claim */
    pc_results_digest appended;
    pc_results_digest flushed;
    uint64_t dropped; /* skips that a resumption took out, to run their cases again */
    uint64_t bytes;   /* of the results */
    int write_error;  /* the errno of the first write that failed */
} pc_folder;

/* Locks a folder that is new, empty, or a result folder that no other run is using. Close it whether or not
 * that worked. */
bool pc_folder_claim(pc_folder *folder, const char *path, pc_error *error);

/* The same for another kind of folder, which can then only be started, described and closed. */
bool pc_folder_claim_for(pc_folder *folder, const char *path, const pc_record *record, pc_error *error);

/* Whether primcheck has used the folder for that kind of record. */
bool pc_is_folder_of(const char *path, const pc_record *record);

/* Moves earlier results aside, as result/aside.h says. */
bool pc_folder_start(pc_folder *folder, json_t *run, pc_error *error);

/* The same, for a finished run in the subfolder PC_MERGE_DRAFT. */
bool pc_folder_take_merge(const pc_folder *folder, pc_error *error);

/* Keeps its results, but for those that result/salvage.h names. Where they are not those that run.json has
 * the digest of, it fails and changes nothing. */
bool pc_folder_continue(pc_folder *folder, json_t *run, pc_error *error);
bool pc_folder_has_results(const pc_folder *folder);
void pc_folder_close(pc_folder *folder);

/* Writes its record, adding the format, its version and the digest of the results that were flushed. */
bool pc_folder_describe(const pc_folder *folder, json_t *run, pc_error *error);

/* Results reach the file when they are flushed, which is also where a failed write shows. */
void pc_folder_append(pc_folder *folder, const pc_result *result);
bool pc_folder_flush(pc_folder *folder, pc_error *error);

typedef struct pc_report_lock {
    int folder;
    int lock;
} pc_report_lock;

/* Waits until no other process is writing the folder's reports or beginning a run there. So the reports that
 * stand are those of the latest results. */
pc_report_lock pc_lock_reports(const char *path);
void pc_unlock_reports(pc_report_lock turn);

#endif
