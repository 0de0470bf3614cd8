#include "sim/runtime/status.h"

#include "sim/common/lock.h"
#include "sim/detect/finding.h"

typedef struct status_words {
    pc_sim_status status;
    const char *name;
    const char *text;
} status_words;

static const status_words statuses[] = {
    {PC_SIM_SUCCESS, "cudaSuccess", "no error"},
    {PC_SIM_INVALID_VALUE, "cudaErrorInvalidValue", "invalid argument"},
    {PC_SIM_OUT_OF_MEMORY, "cudaErrorMemoryAllocation", "out of memory"},
    {PC_SIM_INVALID_CONFIGURATION, "cudaErrorInvalidConfiguration", "invalid configuration argument"},
    {PC_SIM_INVALID_SYMBOL, "cudaErrorInvalidSymbol", "invalid device symbol"},
    {PC_SIM_TOO_MANY_LAUNCHES, "cudaErrorLaunchPendingCountExceeded",
     "too many device-side launches are pending"},
    {PC_SIM_INVALID_DEVICE, "cudaErrorInvalidDevice", "invalid device ordinal"},
    {PC_SIM_OTHER_WAVE_SIZE, "cudaErrorNoKernelImageForDevice", "the kernel was built for another wave size"},
    {PC_SIM_INVALID_HANDLE, "cudaErrorInvalidResourceHandle", "invalid resource handle"},
    {PC_SIM_NOT_READY, "cudaErrorNotReady", "device not ready"},
    {PC_SIM_ALREADY_REGISTERED, "cudaErrorHostMemoryAlreadyRegistered",
     "part or all of the requested memory range is already mapped"},
    {PC_SIM_NOT_REGISTERED, "cudaErrorHostMemoryNotRegistered",
     "pointer does not correspond to a registered memory region"},
    {PC_SIM_STOPPED, "cudaErrorLaunchFailure", "sim stopped at a fault"},
    {PC_SIM_GRID_TOO_LARGE, "cudaErrorCooperativeLaunchTooLarge", "too many blocks in cooperative launch"},
    {PC_SIM_CAPTURING, "cudaErrorStreamCaptureUnsupported",
     "operation not permitted when stream is capturing"},
    {PC_SIM_CAPTURE_SPOILED, "cudaErrorStreamCaptureInvalidated",
     "operation failed due to a previous error during capture"},
    {PC_SIM_CAPTURE_UNJOINED, "cudaErrorStreamCaptureUnjoined", "capturing stream has unjoined work"},
};

static struct {
    pc_sim_status last_error;
    bool hides_faults;
} host;

static status_words words_for(pc_sim_status status) {
    for (size_t index = 0; index < sizeof statuses / sizeof *statuses; index++) {
        if (statuses[index].status == status) {
            return statuses[index];
        }
    }
    return (status_words){status, "unrecognized error code", "unrecognized error code"};
}

const char *pc_sim_status_name(pc_sim_status status) {
    return words_for(status).name;
}

const char *pc_sim_status_text(pc_sim_status status) {
    return words_for(status).text;
}

void pc_sim_hide_faults(void) {
    host.hides_faults = true;
}

pc_sim_status pc_sim_device_status(void) {
    return pc_sim.stopped && !host.hides_faults ? PC_SIM_STOPPED : PC_SIM_SUCCESS;
}

static pc_sim_status *last_error(void) {
    return pc_sim.thread == NULL ? &host.last_error : &pc_sim.thread->last_error;
}

pc_sim_status pc_sim_keep(pc_sim_status status) {
    PC_SIM_LOCKED;
    if (status != PC_SIM_SUCCESS) {
        *last_error() = status;
    }
    return status;
}

pc_sim_status pc_sim_last_error(bool clear) {
    PC_SIM_LOCKED;
    const pc_sim_status status = pc_sim.stopped ? pc_sim_device_status() : *last_error();
    if (clear) {
        *last_error() = PC_SIM_SUCCESS;
    }
    return status;
}

void pc_sim_require_host(void) {
    if (pc_sim.thread != NULL) {
        pc_sim_fail("in device code, sim's runtime has only launches, streams and the last error");
    }
}
