/* The supervisor's account of a run: results, totals, and all that keeps it from being complete. */
#ifndef PC_RUN_RECORD_RECORDER_H
#define PC_RUN_RECORD_RECORDER_H

#include "result/doubts.h"
#include "result/folder.h"
#include "run/process/protocol.h"
#include "run/record/coverage.h"
#include "run/record/plan.h"

typedef struct pc_subject_tally {
    const json_t *entry; /* in the inventory */
    const json_t *module;
    const char *name;
    bool named; /* --subject gave its very name */
    uint32_t ops;
    uint32_t crashes; /* unexpected crashes and timeouts */
    uint64_t totals[PC_STATUS_COUNT];
} pc_subject_tally;

typedef struct pc_recorder {
    const pc_plan *plan;
    pc_folder folder;
    pc_doubts doubts; /* open only in a run that can be resumed */
    pc_subject_tally tallies[PC_MOST_SUBJECTS];
    uint32_t subject_count;
    pc_progress progress;
    double started;
    double earlier_seconds; /* that other processes took for results that it has adopted */
    double saved;           /* when run.json was last written, in the run's own time */
    json_t *devices;        /* of all processes whose results it has */

    /* The keys of the results from before a resumption; and of those that need not run again. A case that was
     * declined does, for the sake of its stand-in. */
    pc_set recorded;
    pc_set done;
    bool resumed;
    pc_set faults; /* after a resumption, the keys of the results that are failures or known issues */

    json_t *problems;
    pc_coverage coverage;
    bool failed;   /* some result fails the run */
    bool doubtful; /* see pc_recorder_doubt */
    bool halted;   /* nothing more is to be run */
} pc_recorder;

/* Close the recorder only if this worked. */
bool pc_recorder_open(pc_recorder *recorder, const pc_plan *plan, pc_error *error);

/* Writes run.json for the last time, and returns its contents. */
json_t *pc_recorder_close(pc_recorder *recorder, pc_exit *exit_code);

void pc_recorder_record(pc_recorder *recorder, const json_t *device, uint32_t subject, const char *case_name,
                        const pc_verdict *verdict);

/* Takes a result that another process has recorded, on one of these devices. */
void pc_recorder_adopt(pc_recorder *recorder, const json_t *devices, const pc_result *result);

/* Counts one that is in the folder already. */
void pc_recorder_recall(pc_recorder *recorder, const pc_result *result);

/* Of which a run has one result. */
uint64_t pc_result_key(const pc_plan *plan, const json_t *device, uint32_t subject, const char *case_name);

json_t *pc_describe_run(const pc_recorder *recorder, bool finished);

/* Makes the run end with exit code 3, for this reason. */
PC_PRINTF(2) void pc_recorder_complain(pc_recorder *recorder, const char *format, ...);

/* The same, for a problem that points to a fault which no result carries. No resumption can mend that. */
PC_PRINTF(2) void pc_recorder_doubt(pc_recorder *recorder, const char *format, ...);

/* Notes a failure that has been seen, and has no stored result yet, unless a known issue excuses it. */
void pc_recorder_suspect(pc_recorder *recorder, const json_t *device, uint32_t subject, const char *case_name,
                         const pc_verdict *verdict);

/* Puts the results so far on disk, and tells the observer. */
void pc_recorder_tick(pc_recorder *recorder, double share);

/* What known issues may depend on. */
pc_setting pc_setting_of(const pc_subject_tally *tally, const json_t *device);

/* Whether a subject has crashed too often to go on with. */
bool pc_is_stopped(const pc_subject_tally *tally);

#endif
