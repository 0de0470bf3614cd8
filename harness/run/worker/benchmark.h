/* Takes the samples for `bench`, of the subjects that have passed a case. */
#ifndef PC_RUN_WORKER_BENCHMARK_H
#define PC_RUN_WORKER_BENCHMARK_H

#include "run/check/execution.h"

/* A subject that has passed the case in hand, with its result, which waits for its times. */
typedef struct pc_timed_subject {
    pc_execution plan;
    pc_reply reply;
} pc_timed_subject;

/* Times them in turns, after a warm-up, each time on fresh input. One that fails meanwhile gets no time. */
void pc_time_subjects(pc_timed_subject *subjects, size_t count, uint32_t samples);

#endif
