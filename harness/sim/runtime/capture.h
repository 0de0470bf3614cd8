/* Whether streams are being captured into a graph, and which calls that rules out. */
#ifndef PRIMCHECK_SIM_RUNTIME_CAPTURE_H
#define PRIMCHECK_SIM_RUNTIME_CAPTURE_H

#include "sim/runtime/waiting.h"

typedef struct pc_sim_capture_state {
    pc_sim_graph *graph; /* the one being captured, or NULL */
    uint64_t number;     /* of the latest capture */
    bool invalidated;    /* by a call that waits for the device */
} pc_sim_capture_state;

extern pc_sim_capture_state pc_sim_capture;

bool pc_sim_is_captured(const pc_sim_stream *stream);

/* Comes first in each call that may wait for the device. Device code cannot make such a call, and it
 * invalidates a capture. */
pc_sim_status pc_sim_allow_blocking_call(void);

#endif
