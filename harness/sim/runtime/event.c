/* Events. All work is done as soon as it is enqueued, so they only keep the time and bring streams into a
 * capture. */
#include "base/clock.h"
#include "sim/common/host_memory.h"
#include "sim/common/machine.h"
#include "sim/runtime/capture.h"
#include "sim/runtime/status.h"

#include <stdlib.h>

struct pc_sim_event {
    uint64_t capture;
    double seconds; /* when it was recorded; 0 until then */
};

pc_sim_status pc_sim_create_event(pc_sim_event **event) {
    pc_sim_require_host();
    *event = pc_sim_need(calloc(1, sizeof **event));
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_destroy_event(pc_sim_event *event) {
    free(event);
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_record_event(pc_sim_event *event, pc_sim_stream *stream) {
    pc_sim_require_host();
    event->capture = pc_sim_is_captured(stream) ? pc_sim_capture.number : 0;
    event->seconds = pc_seconds();
    return pc_sim_device_status();
}

pc_sim_status pc_sim_time_between(float *milliseconds, const pc_sim_event *start, const pc_sim_event *end) {
    if (start->seconds == 0 || end->seconds == 0) {
        return pc_sim_keep(PC_SIM_INVALID_HANDLE);
    }
    *milliseconds = (float)(1000 * (end->seconds - start->seconds));
    return pc_sim_device_status();
}

pc_sim_status pc_sim_wait_for_event(pc_sim_stream *stream, const pc_sim_event *event) {
    pc_sim_require_host();
    if (stream != NULL && event->capture == pc_sim_capture.number) {
        stream->capture = pc_sim_capture.number;
    }
    return pc_sim_device_status();
}
