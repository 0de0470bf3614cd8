/* Decides whether a run has checked enough to pass. A run, a merge and a qualification all use this one rule.
 * A run keeps the answer in run.json, which is where `report` and `compare` find it. */
#ifndef PC_RUN_RECORD_COVERAGE_H
#define PC_RUN_RECORD_COVERAGE_H

#include "base/set.h"
#include "result/result.h"

#include <jansson.h>

/* What a run's results have reached so far. A place is a device's pc_sharing_key. All zeros is an empty one.
 */
typedef struct pc_coverage {
    pc_set marks;
    json_t *excuses;       /* by subject: why it cannot run */
    uint64_t memory_skips; /* of cases that would have fitted */
} pc_coverage;

void pc_cover(pc_coverage *self, uint64_t place, const pc_result *result);

/* The result of an op across ranks also speaks for the other ranks' devices. */
void pc_cover_place(pc_coverage *self, uint64_t place, const pc_result *result);

/* Those of these pc_op_code bits in which the subject can run there, and has yet to check a case of more than
 * one item. */
uint32_t pc_ops_unreached(const pc_coverage *self, uint64_t place, const char *subject, uint32_t ops);

/* Sets `unchecked` and `not_covered` in `run`, the contents of run.json. Each sentence in the first keeps the
 * run from passing. The second lists what could not run at all. */
void pc_judge_coverage(const pc_coverage *coverage, json_t *run);
void pc_coverage_free(pc_coverage *self);

/* Whether the run skipped cases that would have fitted in memory, and was not allowed to. */
bool pc_has_unallowed_skips(const json_t *run);

/* Whether `not_covered` in a run.json or a qualification.json has this subject or module. */
bool pc_is_not_covered(const json_t *record, const char *what);

/* Appends to `problems` what a qualification lacks as a whole. Its counts must be up to date. */
void pc_judge_qualification_coverage(const json_t *qualification, json_t *problems);

#endif
