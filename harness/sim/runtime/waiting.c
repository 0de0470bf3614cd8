#include "sim/runtime/waiting.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/host_pages.h"
#include "sim/runtime/status.h"

pc_sim_stream pc_sim_per_thread = {.queue.name = "the per-thread stream"};

static pc_sim_stream null_stream = {.queue.name = "the null stream"};
static pc_sim_clock blocking_work; /* of all the blocking streams, even destroyed ones */

static struct {
    pc_sim_clock mark;
    uintptr_t site; /* 0 once the subject has waited too */
} unpromised;

pc_sim_queue *pc_sim_enter_stream(pc_sim_stream *stream) {
    pc_sim_queue *queue = stream == NULL ? &null_stream.queue : &stream->queue;
    pc_sim_join_clock(&queue->clock, &pc_sim_host_clock);
    if (stream == NULL || !stream->non_blocking) {
        pc_sim_join_clock(&queue->clock, stream == NULL ? &blocking_work : &null_stream.queue.clock);
    }
    return queue;
}

void pc_sim_leave_stream(pc_sim_stream *stream) {
    (stream == NULL ? &null_stream : stream)->queried = false;
    if (stream != NULL && !stream->non_blocking) {
        pc_sim_join_clock(&blocking_work, &stream->queue.clock);
    }
}

void pc_sim_mark_stream(pc_sim_stream *stream, pc_sim_clock *mark) {
    pc_sim_clear_clock(mark);
    pc_sim_join_clock(mark, &pc_sim_enter_stream(stream)->clock);
}

void pc_sim_stream_waits(pc_sim_stream *stream, const pc_sim_clock *mark) {
    pc_sim_join_clock(&pc_sim_enter_stream(stream)->clock, mark);
    pc_sim_leave_stream(stream);
}

void pc_sim_host_waits(const pc_sim_clock *mark) {
    if (pc_sim_clock_covers(mark, &unpromised.mark)) {
        unpromised.site = 0;
    }
    pc_sim_join_clock(&pc_sim_host_clock, mark);
    pc_sim_protect_pages();
}

void pc_sim_host_waits_for_stream(pc_sim_stream *stream) {
    pc_sim_host_waits(&pc_sim_enter_stream(stream)->clock);
}

void pc_sim_host_waits_for_device(void) {
    pc_sim_wait_for_commands();
    pc_sim_host_waits(&pc_sim_host_clock);
}

pc_sim_status pc_sim_query_mark(const pc_sim_clock *mark, bool *queried) {
    if (!*queried && !pc_sim.stopped && !pc_sim_clock_covers(&pc_sim_host_clock, mark)) {
        *queried = true;
        return PC_SIM_NOT_READY;
    }
    pc_sim_host_waits(mark);
    return pc_sim_device_status();
}

pc_sim_status pc_sim_query_uncaptured(pc_sim_stream *stream) {
    return pc_sim_query_mark(&pc_sim_enter_stream(stream)->clock,
                             &(stream == NULL ? &null_stream : stream)->queried);
}

void pc_sim_host_happens_to_wait(pc_sim_stream *stream, uintptr_t site) {
    pc_sim_host_waits_for_stream(stream);
    pc_sim_mark_stream(stream, &unpromised.mark);
    unpromised.site = site;
}

void pc_sim_note_unpromised_wait(void) {
    if (unpromised.site != 0) {
        pc_sim_note("race",
                    "the host never waits for an asynchronous copy to pageable memory, which CUDA does not "
                    "promise to have finished\nat %s",
                    pc_sim_site_text(unpromised.site).text);
    }
    unpromised.site = 0;
}

void pc_sim_begin_caller(void) {
    pc_sim_change_caller();
    pc_sim_clear_clock(&pc_sim_per_thread.queue.clock);
}
