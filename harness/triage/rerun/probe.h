/* A probe is a small run of a few cases on one subject, for commands that search, such as shrink and bisect.
 * It keeps no result folder, and ignores the known issues. */
#ifndef PC_TRIAGE_RERUN_PROBE_H
#define PC_TRIAGE_RERUN_PROBE_H

#include "run/record/plan.h"

/* The worst that a case came to on any of the plan's devices: a failure, or else a note, a pass or a skip. */
typedef struct pc_outcome {
    pc_status status;
    char check[16];
    uint32_t device;
    pc_error detail;
    uint32_t failures; /* as in pc_result */
    bool has_digest;
    bool reached; /* some device gave a result */
} pc_outcome;

/* Runs settled cases in place of the plan's suite, and gives an outcome for each. A case that the run did not
 * reach, as under `fail_fast`, is a skip. False if the run broke or was interrupted. */
bool pc_probe(const pc_plan *plan, const pc_case *cases, size_t count, pc_outcome *outcomes, pc_error *error);

/* Asked after each result, and several times a second, whether the outcomes so far will do. */
typedef bool (*pc_enough)(const pc_outcome *outcomes, size_t count, const void *context);

/* The same, but it ends as soon as `enough` says so. The cases begin in their order. */
bool pc_probe_until(const pc_plan *plan, const pc_case *cases, size_t count, pc_enough enough,
                    const void *context, pc_outcome *outcomes, pc_error *error);

/* For one case, and a plan that takes samples on one device. */
bool pc_probe_time(const pc_plan *plan, const pc_case *timed, pc_outcome *outcome, pc_timing *timing,
                   pc_error *error);

#endif
