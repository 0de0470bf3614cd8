/* The runner: a suite, on some subjects, on some devices, into a result folder. */
#ifndef PC_RUN_RECORD_PLAN_H
#define PC_RUN_RECORD_PLAN_H

#include "case/suite.h"
#include "result/golden_file.h"
#include "result/known.h"
#include "run/loader/inventory.h"
#include "run/record/shard.h"

#include <signal.h>

typedef struct pc_progress {
    double share; /* of the suite, from 0 to 1 */
    double seconds;
    uint64_t totals[PC_STATUS_COUNT];
} pc_progress;

/* Told of each result, and several times a second of the progress. Either function may be NULL. */
typedef struct pc_observer {
    void (*on_result)(const pc_result *result, void *context);
    void (*on_progress)(const pc_progress *progress, void *context);
    void *context;
} pc_observer;

/* Where outputs are checked. */
typedef enum pc_verify {
    PC_VERIFY_BY_SIZE,
    PC_VERIFY_ON_HOST,
    PC_VERIFY_ON_DEVICE,
} pc_verify;

typedef struct pc_plan {
    const pc_inventory *inventory;
    json_t *devices;          /* those of the inventory's to use */
    json_t *subjects;         /* likewise */
    const char *const *globs; /* that chose them */
    size_t glob_count;
    const pc_suite *suite;
    uint32_t ops; /* pc_op_code bits */
    const pc_golden_file *golden;
    const pc_golden_file *large_golden;
    const pc_known *known;
    json_t *suppressions;
    uint64_t files_digest; /* of the known issues and suppressions */
    json_t *identity;      /* as in run.json; NULL if it keeps no folder */
    json_t *scope;         /* as in run.json; NULL if `about` has it */
    pc_share shard;
    struct pc_coordinator *coordinator; /* NULL without a launcher */

    pc_verify verify;
    uint32_t repeats;
    uint32_t samples;       /* to take of each passing result's time; 0 but in a benchmark */
    double timeout_seconds; /* 0 for the default */
    double budget_seconds;  /* 0 for none */
    uint64_t sample_seed;
    const char *wrap; /* a shell command to run the workers under; NULL for none */
    bool jit;
    bool resume;
    bool strict;
    bool allow_memory_skips;
    bool fail_fast;
    bool every_device;
    bool searching; /* no number of crashes stops a subject; it may be interrupted, or skip every case */

    const char *out;                          /* NULL to keep no result folder */
    json_t *about;                            /* the first members of run.json */
    const volatile sig_atomic_t *interrupted; /* ends the run when it is set */
    pc_observer observer;
} pc_plan;

/* Sets `summary` to the contents of run.json, or to NULL with an error if the run could not begin. */
pc_exit pc_run(const pc_plan *plan, json_t **summary, pc_error *error);

#endif
