/* Timing, for `bench`. A worker that times has one thread. */
#ifndef PC_RUN_CHECK_TIMING_H
#define PC_RUN_CHECK_TIMING_H

#include "run/check/execution.h"

/* A subject that has passed the case in hand, with its result, which waits for its times. */
typedef struct pc_entrant {
    pc_execution plan;
    pc_reply reply;
} pc_entrant;

/* Times them in turns, after a warm-up, each time on fresh input. One that fails meanwhile gets no time. */
void pc_time_entrants(pc_entrant *entrants, size_t count, uint32_t samples);

/* Around the call of an execution that is `timed`. */
void pc_start_timing(const pc_execution *execution);
float pc_stop_timing(const pc_execution *execution);

/* Gives back its memory, at the worker's end. */
void pc_close_stopwatch(const pc_backend *backend);

#endif
