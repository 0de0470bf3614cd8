#include "portable/platform.h"
#include "verify/timer.h"

namespace {

using pc::error_text;

PC_RUNTIME(Event_t) started, stopped;

const char *start(void *stream) {
    if (stopped == nullptr) {
        PC_TRY(error_text(PC_RUNTIME(EventCreate)(&started)));
        PC_TRY(error_text(PC_RUNTIME(EventCreate)(&stopped)));
    }
    return error_text(PC_RUNTIME(EventRecord)(started, static_cast<pc::stream_t>(stream)));
}

const char *stop(void *stream, float *milliseconds) {
    PC_TRY(error_text(PC_RUNTIME(EventRecord)(stopped, static_cast<pc::stream_t>(stream))));
    PC_TRY(error_text(PC_RUNTIME(EventSynchronize)(stopped)));
    return error_text(PC_RUNTIME(EventElapsedTime)(milliseconds, started, stopped));
}

} // namespace

extern "C" __attribute__((visibility("default"))) pc_timer primcheck_timer() {
    return {start, stop};
}
