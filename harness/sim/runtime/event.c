/* Events. Their times are those of the simulation. */
#include "base/clock.h"
#include "sim/common/host_memory.h"
#include "sim/common/lock.h"
#include "sim/common/machine.h"
#include "sim/runtime/capture.h"
#include "sim/runtime/graph.h"
#include "sim/runtime/status.h"
#include "sim/runtime/waiting.h"

#include <stdlib.h>

struct pc_sim_event {
    pc_sim_clock mark;
    bool queried;     /* since it was recorded */
    uint64_t capture; /* the number of the capture in which it was recorded, or 0 */
    size_t node;      /* of that capture's graph */
    double seconds;   /* when it was recorded; 0 until then */
};

pc_sim_status pc_sim_create_event(pc_sim_event **event) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    *event = pc_sim_need(calloc(1, sizeof **event));
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_destroy_event(pc_sim_event *event) {
    if (event == NULL) {
        return pc_sim_keep(PC_SIM_INVALID_HANDLE);
    }
    pc_sim_clear_clock(&event->mark);
    free(event);
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_record_event(pc_sim_event *event, pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    if (event == NULL) {
        return pc_sim_keep(PC_SIM_INVALID_HANDLE);
    }
    event->queried = false;
    event->seconds = pc_seconds();
    event->capture = pc_sim_is_captured(stream) ? pc_sim_capture.number : 0;
    if (event->capture != 0) {
        event->node = pc_sim_capture_mark(stream);
    } else {
        pc_sim_mark_stream(stream, &event->mark);
    }
    return pc_sim_device_status();
}

pc_sim_status pc_sim_time_between(float *milliseconds, const pc_sim_event *start, const pc_sim_event *end) {
    PC_SIM_LOCKED;
    if (start->seconds == 0 || end->seconds == 0) {
        return pc_sim_keep(PC_SIM_INVALID_HANDLE);
    }
    *milliseconds = (float)(1000 * (end->seconds - start->seconds));
    return pc_sim_device_status();
}

static bool is_captured(const pc_sim_event *event) {
    return pc_sim_capture.graph != NULL && event->capture == pc_sim_capture.number;
}

pc_sim_status pc_sim_wait_for_event(pc_sim_stream *stream, const pc_sim_event *event) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    if (event == NULL) {
        return pc_sim_keep(PC_SIM_INVALID_HANDLE);
    }
    if (!is_captured(event)) {
        pc_sim_stream_waits(stream, &event->mark);
    } else if (stream != NULL) {
        pc_sim_capture_wait(stream, event->node);
    } else {
        return pc_sim_allow_blocking_call();
    }
    return pc_sim_device_status();
}

pc_sim_status pc_sim_query_event(pc_sim_event *event) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    if (event == NULL) {
        return pc_sim_keep(PC_SIM_INVALID_HANDLE);
    }
    return is_captured(event) ? pc_sim_allow_blocking_call()
                              : pc_sim_query_mark(&event->mark, &event->queried);
}

pc_sim_status pc_sim_synchronise_event(pc_sim_event *event) {
    const pc_sim_status status = pc_sim_query_event(event);
    return status == PC_SIM_NOT_READY ? pc_sim_query_event(event) : status;
}
