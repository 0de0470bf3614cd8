/* A result folder: run.json and results.jsonl. docs/results.md has the formats. */
#ifndef PC_RESULT_FOLDER_H
#define PC_RESULT_FOLDER_H

#include "base/error.h"
#include "result/result.h"

#include <jansson.h>
#include <stdio.h>

typedef struct pc_folder {
    const char *path;
    int lock;
    FILE *results;
} pc_folder;

/* Locks a folder that is new, empty, or a result folder that no other run is using. Close it whether or not
 * that worked. */
bool pc_folder_claim(pc_folder *folder, const char *path, pc_error *error);
bool pc_folder_start(pc_folder *folder, json_t *run, pc_error *error);

/* Keeps its results, but for a last line that was cut off. */
bool pc_folder_continue(pc_folder *folder, json_t *run, pc_error *error);
bool pc_folder_has_results(const pc_folder *folder);
void pc_folder_close(pc_folder *folder);

/* Writes run.json, adding the format and its version. */
bool pc_folder_describe(const pc_folder *folder, json_t *run, pc_error *error);

/* Results reach the file when they are flushed, which is also where a failed write shows. */
void pc_folder_append(pc_folder *folder, const pc_result *result);
bool pc_folder_flush(pc_folder *folder, pc_error *error);

/* The folder's run.json, or NULL. */
json_t *pc_read_run(const char *path, pc_error *error);

/* How many results its totals come to. */
uint64_t pc_counted_results(const json_t *run);

/* The entry with this index among run.json's `devices`, or NULL. */
const json_t *pc_device_entry(const json_t *devices, uint32_t index);

typedef void (*pc_result_visitor)(const pc_result *result, void *context);

bool pc_read_results(const char *path, pc_result_visitor visit, void *context, pc_error *error);

#endif
