/* Reads a result folder, within the limits of docs/limits.md. */
#ifndef PC_RESULT_READER_H
#define PC_RESULT_READER_H

#include "base/dictionary.h"
#include "base/error.h"
#include "result/result.h"

#include <jansson.h>
#include <stdio.h>

#define PC_MOST_RUN_BYTES (UINT64_C(32) << 20)
#define PC_MOST_RESULTS_BYTES (UINT64_C(64) << 30)

/* The JSON file that says what a folder holds. */
typedef struct pc_record {
    const char *file;
    const char *format;
    int32_t version;
    const char *folder_kind; /* for messages */
} pc_record;

extern const pc_record pc_run_record;
extern const pc_record pc_qualification_record;

/* Whether the folder has a file of that name, in whatever state. */
bool pc_has_record(const char *folder, const pc_record *record);

/* Its contents, or NULL. */
json_t *pc_read_record(const char *folder, const pc_record *record, pc_error *error);
json_t *pc_read_run(const char *folder, pc_error *error);

/* The entry with this index among run.json's `devices`, or NULL. */
const json_t *pc_device_entry(const json_t *devices, uint32_t index);

/* Of results.jsonl. All zeros is a closed one. */
typedef struct pc_reader {
    char *path;
    FILE *file;
    char *line;
    uint64_t offset; /* of the line in hand */
    uint64_t count;
    pc_dictionary subjects;
    uint64_t (*totals)[PC_STATUS_COUNT]; /* by subject */
} pc_reader;

/* Close the reader whether or not this worked. */
bool pc_reader_open(pc_reader *reader, const char *folder, pc_error *error);
void pc_reader_close(pc_reader *reader);

typedef void (*pc_result_visitor)(const pc_result *result, void *context);

/* If the file `may_be_cut`, a last line that was cut off is passed over. */
bool pc_reader_visit(pc_reader *reader, bool may_be_cut, pc_result_visitor visit, void *context,
                     pc_error *error);

/* Whether the results that it has visited are those that run.json counts, for each subject and status. */
bool pc_reader_agrees(const pc_reader *reader, const json_t *run, pc_error *cause);

/* Reads one line again, with as much of its detail as reports show. The text lasts until the next call. */
bool pc_reader_revisit(pc_reader *reader, uint64_t offset, pc_result *result);

/* Opens, visits and closes. */
bool pc_read_results(const char *folder, pc_result_visitor visit, void *context, pc_error *error);

#endif
