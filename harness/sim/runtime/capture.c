#include "sim/runtime/capture.h"

#include "sim/runtime/status.h"

pc_sim_capture_state pc_sim_capture;

bool pc_sim_is_captured(const pc_sim_stream *stream) {
    return pc_sim_capture.graph != NULL && stream != NULL && stream->capture == pc_sim_capture.number;
}

pc_sim_status pc_sim_allow_blocking_call(void) {
    pc_sim_require_host();
    if (pc_sim_capture.graph != NULL) {
        pc_sim_capture.invalidated = true;
        return pc_sim_keep(PC_SIM_CAPTURING);
    }
    return pc_sim_device_status();
}
