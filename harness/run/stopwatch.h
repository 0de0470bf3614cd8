/* Timing, for `bench`. A worker that times has one station. */
#ifndef PC_RUN_STOPWATCH_H
#define PC_RUN_STOPWATCH_H

#include "run/trial.h"

/* A subject that has passed the case in hand, with its result, which waits for its times. */
typedef struct pc_entrant {
    pc_trial plan;
    pc_reply reply;
} pc_entrant;

/* Times them in turns, after a warm-up, each time on fresh input. One that fails meanwhile gets no time. */
void pc_time_entrants(pc_entrant *entrants, size_t count, uint32_t samples);

/* Around the call of a trial that is `timed`. */
void pc_start_stopwatch(const pc_trial *trial);
float pc_stop_stopwatch(const pc_trial *trial);

/* Gives back its memory, at the worker's end. */
void pc_close_stopwatch(const pc_backend *backend);

#endif
