/* One run of one subject on one case, with its checks. */
#ifndef PC_RUN_TRIAL_H
#define PC_RUN_TRIAL_H

#include "run/station.h"
#include "run/work.h"

typedef struct pc_trial {
    pc_station *station;
    const pc_work *work;
    const pc_subject *subject;
    const pc_contract *contract;
    const pc_answer *answer;
    const char *outside_contract; /* why the input is, or NULL */
    uint64_t seed;                /* of the dirt, and of sim's schedule */
    bool alone;                   /* the station has the device to itself */

    pc_call call;       /* as the subject gets it */
    size_t extras_used; /* of the station's */
    bool out_of_memory; /* an allocation that the subject asked for failed */
    pc_finding finding; /* from the backend's detectors */
    pc_verdict *verdict;
} pc_trial;

/* Places the arrays, calls the subject and brings all back. False if that already gave the verdict. The
 * station must have been entered. */
bool pc_trial_run(pc_trial *trial);

/* Gives the verdict on what came back. */
void pc_trial_judge(pc_trial *trial);

/* The buffer that holds an array. */
const pc_buffer *pc_trial_buffer(const pc_trial *trial, const pc_array *array);

/* Each returns false. */
PC_PRINTF(3) bool pc_verdict_fail(pc_verdict *verdict, const char *check, const char *format, ...);
bool pc_verdict_short_of_memory(pc_verdict *verdict, const char *where, uint64_t needed, uint64_t available);

#endif
