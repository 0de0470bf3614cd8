/* Times one case with several builds. Each is timed twice, from the oldest to the newest and then back, so
 * that a device that warms up or slows down as time passes cannot look like a slower release. */
#ifndef PC_TRIAGE_BISECT_TIMES_H
#define PC_TRIAGE_BISECT_TIMES_H

#include "triage/analysis/speeds.h"
#include "triage/bisect/bisect.h"
#include "triage/bisect/evidence.h"

enum {
    PC_ROUNDS = 2
};

typedef struct pc_speed_search {
    pc_build *builds;
    const pc_evidence *evidence; /* for each build's plan, or for why it has none */
    size_t count;
    const pc_case *sought;
    uint32_t samples; /* in each round */
    double threshold; /* as for pc_compare_speed */
} pc_speed_search;

typedef struct pc_times {
    bool timed;
    pc_estimate rounds[PC_ROUNDS];
    pc_outcome outcome; /* a failure or a skip, if it is not timed */
} pc_times;

/* Fills in one for each build, all on the same device. False if a run broke or was interrupted. */
bool pc_time_builds(const pc_speed_search *search, pc_times *times, pc_error *error);

/* Unclear unless both rounds agree. The interval of the ratio takes in both of theirs. */
pc_speed_change pc_compare_rounds(const pc_times *before, const pc_times *after, double threshold);

/* Sets each build's `showing` for pc_assign_blame: it "fails" if it has the change that the upgrade has. */
void pc_take_sides(const pc_speed_search *search, const pc_times *times, pc_upgrade upgrade);

#endif
