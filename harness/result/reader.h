/* Reads a result folder, within the limits of docs/compatibility.md. */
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

/* Of the first results of results.jsonl. It takes no account of blank lines, or of how lines end. */
typedef struct pc_results_digest {
    uint64_t count;
    uint64_t hash;
} pc_results_digest;

/* `line` has no line end. */
void pc_digest_line(pc_results_digest *digest, const char *line);

/* Sets the member of run.json that holds it. */
void pc_store_digest(json_t *run, pc_results_digest digest);

/* Of results.jsonl. All zeros is a closed one. */
typedef struct pc_reader {
    char *path;
    FILE *file;
    char *line;
    uint64_t offset;          /* of the current line */
    pc_results_digest digest; /* of the results so far, with the current one */
    pc_results_digest stored; /* as run.json has it */
    bool has_stored;          /* release 0.1 stored none */
    uint64_t hash_at_stored;  /* the digest's, when it had as many results as the stored one */
    bool last_line_open;      /* it has no line end */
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

/* Whether the current result came after run.json was last written, so that no digest covers it. */
bool pc_is_past_digest(const pc_reader *reader);

/* Whether the results that it has visited start with those that run.json has the digest of. */
bool pc_reader_matches_digest(const pc_reader *reader, pc_error *cause);

/* Whether they are just those, and those that run.json counts for each subject and status. */
bool pc_reader_agrees(const pc_reader *reader, const json_t *run, pc_error *cause);

/* Reads one line again, with as much of its detail as reports show. The text lasts until the next call. */
bool pc_reader_revisit(pc_reader *reader, uint64_t offset, pc_result *result);

/* Opens, visits and closes. */
bool pc_read_results(const char *folder, pc_result_visitor visit, void *context, pc_error *error);

#endif
