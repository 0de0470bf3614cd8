/* The recorder holds the state of a run: its result folder, its totals, and the problems that keep it from
 * being complete. recording.h opens and closes one, and tally.h enters results into it. */
#ifndef PC_RUN_RECORD_RECORDER_H
#define PC_RUN_RECORD_RECORDER_H

#include "result/doubts.h"
#include "result/folder.h"
#include "run/process/protocol.h"
#include "run/record/coverage.h"
#include "run/record/plan.h"

/* What the run knows of one subject. */
typedef struct pc_subject_tally {
    pc_subject_record subject; /* with the totals so far */
    const char *compiler;      /* of its module */
    uint32_t crashes;          /* unexpected crashes and timeouts */
} pc_subject_tally;

enum {
    PC_MOST_PROBLEMS = 20 /* that run.json lists */
};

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
    pc_devices devices;     /* of all processes whose results it has */

    /* After a resumption, the keys of the earlier results, and of those among them that need not run again. A
     * case that was declined does run again, for the sake of its stand-in. */
    pc_set recorded;
    pc_set done;
    bool resumed;
    pc_set faults; /* after a resumption, the keys of the results that are failures or known issues */

    pc_dictionary source_files; /* see sources.h */
    pc_set entries;             /* see pc_known_reconcile */
    json_t *problems;
    pc_coverage coverage;
    bool failed;   /* some result fails the run */
    bool doubtful; /* see pc_recorder_doubt */
    bool halted;   /* nothing more is to be run */
} pc_recorder;

/* The contents of run.json as they are now. */
json_t *pc_describe_run(const pc_recorder *recorder, bool finished);

/* Counts the times in the run.json of an earlier part of this run, or of one of its shards. */
void pc_recorder_add_times(pc_recorder *recorder, const json_t *run);

/* Makes the run end with exit code 3, for this reason. */
PC_PRINTF(2) void pc_recorder_complain(pc_recorder *recorder, const char *format, ...);

/* The same, for a problem that points to a fault which no result carries. No resumption can mend that. */
PC_PRINTF(2) void pc_recorder_doubt(pc_recorder *recorder, const char *format, ...);

/* Puts the results so far on disk, and tells the observer. */
void pc_recorder_tick(pc_recorder *recorder, double share);

/* Enters a worker's PC_LIBRARY in the run's identity, and halts the run if the library has changed. */
void pc_recorder_take_library(pc_recorder *recorder, const pc_reply *reply);

#endif
