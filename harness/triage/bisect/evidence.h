/* Runs one case with several builds. A flaky case can pass by chance, so each passing build is run until its
 * pass can be trusted. */
#ifndef PC_TRIAGE_BISECT_EVIDENCE_H
#define PC_TRIAGE_BISECT_EVIDENCE_H

#include "triage/rerun/probe.h"

/* A pass is trusted if a build that fails as rarely as the rarest failure would give it at most this often.
 */
#define PC_TOLERATED_DOUBT 0.001

/* What the runs of one build have shown. */
typedef struct pc_evidence {
    const pc_plan *plan; /* NULL if the build cannot be run; it is then a skip */
    pc_outcome outcome;  /* the first failure, or else a pass or a skip */
    uint32_t runs;
    uint32_t failures;
    uint32_t batch;     /* the repeats of its next probe */
    double run_seconds; /* at its last probe */
    bool closed;        /* it gets no more runs */
} pc_evidence;

typedef struct pc_effort {
    uint32_t fewest_runs; /* behind a pass, whatever the time */
    double deadline;      /* in pc_seconds; no further runs begin that would end after it */
} pc_effort;

/* Adds to the evidence, which starts as zeros but for its plan. False if a run broke or was interrupted. */
bool pc_gather_evidence(pc_evidence *builds, size_t count, const pc_case *sought, const pc_effort *effort,
                        pc_error *error);

/* The failing build that a pass could most easily be taken for, or NULL if none fails. */
const pc_evidence *pc_rarest_failure(const pc_evidence *builds, size_t count);

/* The chance that a build which is just like `failing` passes so many runs: Fisher's exact test, one-sided.
 */
double pc_doubt(const pc_evidence *failing, uint32_t passed_runs);

/* The passed runs that bring the doubt down to what is tolerated. */
uint32_t pc_runs_needed(const pc_evidence *failing, const pc_effort *effort);

#endif
