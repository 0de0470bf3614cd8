/* A verdict is what a worker reports about one subject on one case. The supervisor makes a result of it. */
#ifndef PC_RUN_PROCESS_VERDICT_RECORD_H
#define PC_RUN_PROCESS_VERDICT_RECORD_H

#include "result/faults.h"
#include "result/result.h"

/* Some consecutive calls of a sequence, by their distances from its last call. All zeros is none. */
typedef struct pc_calls {
    uint32_t nearest;
    uint32_t count;
} pc_calls;

typedef struct pc_verdict {
    pc_status status;
    char check[16];
    bool has_digest;
    uint64_t digest;
    bool short_of_memory;
    bool would_fit;     /* as in pc_result */
    bool cannot_run;    /* likewise */
    bool harness_broke; /* the reason for a skip */
    bool partial;       /* as in pc_fault_record */
    uint32_t repeats;   /* as in pc_result */
    uint32_t failures;  /* likewise */
    pc_calls suspects;  /* of a sequence that failed: the call that did, or all those of its graph */
    bool has_file;
    uint64_t file_digest;
    double seconds;    /* as in pc_result */
    uint64_t incident; /* likewise */
    pc_phases phases;
    pc_timing timing;     /* a pass has its `bytes` in any run */
    pc_map map;           /* for the check `reference` */
    pc_wrong_items wrong; /* likewise */
    pc_error detail;
    pc_faults others; /* besides that of `check` and `detail` */
    pc_error output;  /* the last that a dead worker printed; only the supervisor sets it */
} pc_verdict;

#endif
