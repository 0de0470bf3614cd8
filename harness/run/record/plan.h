/* A plan describes a run: which subjects meet which cases on which devices, how they are run and judged, and
 * where the results go. cli/ makes one from the options, and the supervisor carries it out. A plan owns
 * nothing that it points to, so a copy with a few changes is another plan. */
#ifndef PC_RUN_RECORD_PLAN_H
#define PC_RUN_RECORD_PLAN_H

#include "case/suite.h"
#include "result/golden_file.h"
#include "result/known.h"
#include "run/loader/inventory.h"
#include "run/process/launcher.h"
#include "run/process/setup.h"
#include "run/record/shard.h"

#include <signal.h>

/* The problem that a run records when a signal ends it. */
#define PC_INTERRUPTED "the run was interrupted"

typedef struct pc_progress {
    double share; /* of the suite, from 0 to 1 */
    double seconds;
    uint64_t totals[PC_STATUS_COUNT];
} pc_progress;

/* Is told of each result, and several times a second of the progress. Either function may be NULL. */
typedef struct pc_observer {
    void (*on_result)(const pc_result *result, void *context);
    void (*on_progress)(const pc_progress *progress, void *context);
    void *context;
} pc_observer;

/* What is run, and on which devices. */
typedef struct pc_plan_selection {
    pc_subjects subjects;     /* those of the inventory's to use */
    const char *const *globs; /* the patterns that chose them */
    size_t glob_count;
    bool every_device; /* each device runs every case; otherwise devices of one model share them */
    const pc_suite *suite;
    uint32_t ops; /* pc_op_code bits */
    pc_share shard;
    double budget_seconds; /* 0 for none */
    uint64_t sample_seed;  /* decides which cases a budget takes */
} pc_plan_selection;

/* How a subject is run on a case. */
typedef struct pc_plan_method {
    pc_verify verify;
    pc_sim_rules sim_rules;
    uint32_t repeats;
    uint32_t samples;       /* how often each passing result is timed; 0 except in a benchmark */
    double timeout_seconds; /* 0 for the default */
    const char *wrap;       /* a shell command to run the workers under; NULL for none */
    bool jit;
} pc_plan_method;

/* The files that results are held against. */
typedef struct pc_plan_expectations {
    const pc_golden_file *golden;
    const pc_golden_file *large_golden;
    const pc_known *known;
    json_t *suppressions;
    uint64_t files_digest; /* of the known issues and suppressions */
} pc_plan_expectations;

/* What fails the run, and what stops it. */
typedef struct pc_plan_policy {
    bool strict;
    bool allow_memory_skips;
    bool fail_fast;
    bool
        searching; /* no number of crashes stops a subject, and the run may be cut short or skip every case */
} pc_plan_policy;

/* Where the results go. */
typedef struct pc_plan_output {
    const char *folder; /* NULL to keep no result folder */
    bool resume;
    json_t *about;    /* the first members of run.json */
    json_t *identity; /* as in run.json; NULL if the run keeps no folder */
    json_t *scope;    /* as in run.json; NULL if `about` has it */
    pc_observer observer;
} pc_plan_output;

typedef struct pc_plan {
    const pc_inventory *inventory;
    pc_devices devices; /* those to use: some of the inventory's, or on rank 0 those of all ranks */
    pc_plan_selection selection;
    pc_plan_method method;
    pc_plan_expectations expected;
    pc_plan_policy policy;
    pc_plan_output output;

    struct pc_coordinator *coordinator;       /* NULL without a launcher */
    pc_launch launch;                         /* all zeros without one */
    const volatile sig_atomic_t *interrupted; /* ends the run when it is set */
} pc_plan;

/* Leaves the plan with only the device that results name by this index. */
void pc_keep_only_device(pc_plan *plan, uint32_t index);

/* The time limit for one run of a subject on so many items, in seconds. */
double pc_time_limit(const pc_plan *plan, uint64_t n);

/* How long a worker may take to become ready, in seconds. */
double pc_start_limit(const pc_plan *plan);

#endif
