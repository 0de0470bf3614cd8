// The runtime calls that CUDA and HIP share. Included once for each, with PC_SIM_API giving the prefix.

using PC_SIM_API(Error_t) = pc_sim_status;
using PC_SIM_API(Error) = pc_sim_status;
using PC_SIM_API(Stream_t) = pc_sim_stream *;
using PC_SIM_API(Event_t) = pc_sim_event *;

constexpr pc_sim_status PC_SIM_API(Success) = PC_SIM_SUCCESS;
constexpr pc_sim_status PC_SIM_API(ErrorInvalidValue) = PC_SIM_INVALID_VALUE;
constexpr pc_sim_status PC_SIM_API(ErrorMemoryAllocation) = PC_SIM_OUT_OF_MEMORY;
constexpr pc_sim_status PC_SIM_API(ErrorInvalidConfiguration) = PC_SIM_INVALID_CONFIGURATION;
constexpr pc_sim_status PC_SIM_API(ErrorInvalidSymbol) = PC_SIM_INVALID_SYMBOL;
constexpr pc_sim_status PC_SIM_API(ErrorNoDevice) = PC_SIM_NO_DEVICE;
constexpr pc_sim_status PC_SIM_API(ErrorInvalidDevice) = PC_SIM_INVALID_DEVICE;
constexpr pc_sim_status PC_SIM_API(ErrorInvalidResourceHandle) = PC_SIM_INVALID_HANDLE;
constexpr pc_sim_status PC_SIM_API(ErrorNotReady) = PC_SIM_NOT_READY;
constexpr pc_sim_status PC_SIM_API(ErrorHostMemoryAlreadyRegistered) = PC_SIM_ALREADY_REGISTERED;
constexpr pc_sim_status PC_SIM_API(ErrorHostMemoryNotRegistered) = PC_SIM_NOT_REGISTERED;
constexpr pc_sim_status PC_SIM_API(ErrorLaunchFailure) = PC_SIM_STOPPED;
constexpr pc_sim_status PC_SIM_API(ErrorCooperativeLaunchTooLarge) = PC_SIM_GRID_TOO_LARGE;
constexpr pc_sim_status PC_SIM_API(ErrorNotSupported) = PC_SIM_NOT_SUPPORTED;
constexpr pc_sim_status PC_SIM_API(ErrorStreamCaptureUnsupported) = PC_SIM_CAPTURING;
constexpr pc_sim_status PC_SIM_API(ErrorUnknown) = PC_SIM_UNKNOWN;

constexpr unsigned PC_SIM_API(StreamDefault) = 0;
constexpr unsigned PC_SIM_API(StreamNonBlocking) = 1;
constexpr unsigned PC_SIM_API(EventDefault) = 0;
constexpr unsigned PC_SIM_API(EventBlockingSync) = 1;
constexpr unsigned PC_SIM_API(EventDisableTiming) = 2;

constexpr pc_sim_stream *PC_SIM_API(StreamLegacy) = nullptr;
constexpr pc_sim_stream *PC_SIM_API(StreamPerThread) = &pc_sim_per_thread;

inline const char *PC_SIM_API(GetErrorString)(pc_sim_status status) {
    return pc_sim_status_text(status);
}

inline pc_sim_status PC_SIM_API(GetLastError)() {
    return pc_sim_last_error(true);
}

inline pc_sim_status PC_SIM_API(PeekAtLastError)() {
    return pc_sim_last_error(false);
}

inline pc_sim_status PC_SIM_API(DeviceSynchronize)() {
    return pc_sim_synchronise_device();
}

inline pc_sim_status PC_SIM_API(ThreadSynchronize)() {
    return pc_sim_synchronise_device();
}

inline pc_sim_status PC_SIM_API(StreamSynchronize)(pc_sim_stream *stream) {
    return pc_sim_synchronise_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamQuery)(pc_sim_stream *stream) {
    return pc_sim_query_stream(stream);
}

inline pc_sim_status PC_SIM_API(LaunchHostFunc)(pc_sim_stream *stream, void (*function)(void *), void *data) {
    return pc_sim_enqueue_host_function(function, data, stream);
}

enum PC_SIM_API(StreamCaptureStatus) {
    PC_SIM_API(StreamCaptureStatusNone),
    PC_SIM_API(StreamCaptureStatusActive),
    PC_SIM_API(StreamCaptureStatusInvalidated),
};

inline pc_sim_status PC_SIM_API(StreamIsCapturing)(pc_sim_stream *stream,
                                                   PC_SIM_API(StreamCaptureStatus) * capture) {
    bool active = false;
    bool invalidated = false;
    const pc_sim_status status = pc_sim_is_capturing(stream, &active, &invalidated);
    *capture = !active       ? PC_SIM_API(StreamCaptureStatusNone)
               : invalidated ? PC_SIM_API(StreamCaptureStatusInvalidated)
                             : PC_SIM_API(StreamCaptureStatusActive);
    return status;
}

inline pc_sim_status PC_SIM_API(StreamCreate)(pc_sim_stream **stream) {
    return pc_sim_create_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamCreateWithFlags)(pc_sim_stream **stream, unsigned flags) {
    return flags == PC_SIM_API(StreamNonBlocking) ? pc_sim_create_non_blocking_stream(stream)
                                                  : pc_sim_create_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamCreateWithPriority)(pc_sim_stream **stream, unsigned flags, int) {
    return PC_SIM_API(StreamCreateWithFlags)(stream, flags);
}

inline pc_sim_status PC_SIM_API(StreamDestroy)(pc_sim_stream *stream) {
    return pc_sim_destroy_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamWaitEvent)(pc_sim_stream *stream, pc_sim_event *event, unsigned = 0) {
    return pc_sim_wait_for_event(stream, event);
}

inline pc_sim_status PC_SIM_API(EventCreate)(pc_sim_event **event, unsigned = 0) {
    return pc_sim_create_event(event);
}

inline pc_sim_status PC_SIM_API(EventCreateWithFlags)(pc_sim_event **event, unsigned) {
    return pc_sim_create_event(event);
}

inline pc_sim_status PC_SIM_API(EventRecord)(pc_sim_event *event, pc_sim_stream *stream = nullptr) {
    return pc_sim_record_event(event, stream);
}

inline pc_sim_status PC_SIM_API(EventSynchronize)(pc_sim_event *event) {
    return pc_sim_synchronise_event(event);
}

inline pc_sim_status PC_SIM_API(EventQuery)(pc_sim_event *event) {
    return pc_sim_query_event(event);
}

inline pc_sim_status PC_SIM_API(EventElapsedTime)(float *milliseconds, pc_sim_event *start,
                                                  pc_sim_event *end) {
    return pc_sim_time_between(milliseconds, start, end);
}

inline pc_sim_status PC_SIM_API(EventDestroy)(pc_sim_event *event) {
    return pc_sim_destroy_event(event);
}

#include "runtime_device.h"
#include "runtime_memory.h"
