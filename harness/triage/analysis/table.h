/* A result folder in memory, from one pass over results.jsonl. Details stay in the file until they are
 * needed. */
#ifndef PC_TRIAGE_ANALYSIS_TABLE_H
#define PC_TRIAGE_ANALYSIS_TABLE_H

#include "base/error.h"
#include "base/set.h"
#include "result/reader.h"
#include "result/records.h"
#include "triage/analysis/traits.h"

enum {
    PC_REASON_BYTES = 128
};

/* The part of the detail that names a known issue, in a `known` result or a note that its fault is gone. NULL
 * for any other result. */
const char *pc_issue_in(const pc_result *result);

/* Writes the text that separates groups of one check: a skip's detail without its numbers, or the known
 * issue. `reason` has room for PC_REASON_BYTES. */
void pc_reason_of(const pc_result *result, char *reason);

/* Numbers the names that results use. Two tables that share one of these can be compared number by number.
 * All zeros is an empty one. */
typedef struct pc_names {
    pc_dictionary subjects;
    pc_dictionary cases;
    pc_dictionary words; /* checks, reasons, lines of source, backends and models */
    pc_vocabulary vocabulary;
    pc_traits *traits; /* by case */
} pc_names;

/* One result, with numbers from the table's `names` in place of its texts. */
typedef struct pc_row {
    uint64_t offset; /* of its line in results.jsonl */
    uint64_t digest;
    uint64_t file_digest;
    uint64_t symptoms; /* of a failure: the number of its incident, or else as from pc_hash_symptoms */
    uint32_t case_number;
    uint32_t subject;
    uint32_t device; /* in the table's `devices` */
    uint32_t check;
    uint32_t failed_checks; /* as from pc_failed_checks */
    uint32_t reason;
    uint8_t status;
    bool has_digest;
    bool has_map;
    bool intermittent;
    bool incident; /* it is a suspect in one */
    bool fails_run;
} pc_row;

typedef struct pc_table_device {
    const char *backend;
    uint32_t index;
    uint32_t model;          /* its number among the `words` */
    pc_device_record record; /* from run.json; empty if that lacks the device */
} pc_table_device;

/* Some of a table's rows, in the table's order. */
typedef struct pc_rows {
    const pc_row **items;
    size_t count;
} pc_rows;

typedef struct pc_table {
    const char *folder;
    json_t *run;                 /* run.json */
    pc_devices recorded_devices; /* all that run.json lists */
    pc_names *names;
    pc_row *rows; /* by case, then subject, then device */
    size_t count;
    pc_table_device *devices; /* those that have results */
    size_t device_count;
    pc_rows *by_subject;
    size_t subject_count;
    uint64_t totals[PC_STATUS_COUNT];
    pc_reader reader;
} pc_table;

/* Free the table whether or not this worked. An unfinished run's last line may be cut off. */
bool pc_table_read(pc_table *table, const char *folder, pc_names *names, pc_error *error);
void pc_table_free(pc_table *table);
void pc_names_free(pc_names *names);

void pc_add_row(pc_rows *rows, const pc_row *row);

/* The numbers of all its subjects, in the order of their names. The caller frees them. */
uint32_t *pc_subjects_by_name(const pc_table *table);

/* The whole of a row's result. Its text lasts until the next call. */
pc_result pc_result_of(pc_table *table, const pc_row *row);

/* Whether the run came to its end. */
bool pc_is_finished(const pc_table *table, pc_error *cause);

/* Whether results.jsonl has exactly the results that run.json counts. */
bool pc_is_whole(const pc_table *table, pc_error *cause);

/* A note without a digest is about input outside the contract, which is not checked. */
static inline bool pc_row_passed(const pc_row *row) {
    return row->status == PC_PASS || row->status == PC_FIXED || (row->status == PC_NOTE && row->has_digest);
}

static inline bool pc_row_failed(const pc_row *row) {
    return pc_is_fault(row->status);
}

static inline const pc_traits *pc_traits_of(const pc_table *table, const pc_row *row) {
    return &table->names->traits[row->case_number];
}

#endif
