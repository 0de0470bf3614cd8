/* Streams, and what they and the host wait for. */
#ifndef PRIMCHECK_SIM_RUNTIME_WAITING_H
#define PRIMCHECK_SIM_RUNTIME_WAITING_H

#include "portable/sim/sim/streams.h"
#include "sim/detect/commands.h"

struct pc_sim_stream {
    pc_sim_queue queue;
    bool non_blocking;
    bool queried;     /* since it was last given work */
    uint64_t capture; /* it belongs to a capture while it holds that capture's number */
    uint32_t branch;  /* of that capture's graph */
    pc_sim_stream *next;
};

/* Orders the stream's next command after what the host has waited for, and after the work that the null
 * stream and the blocking streams share. */
pc_sim_queue *pc_sim_enter_stream(pc_sim_stream *stream);
void pc_sim_leave_stream(pc_sim_stream *stream);

/* Sets the clock to all that the stream's next command would follow. */
void pc_sim_mark_stream(pc_sim_stream *stream, pc_sim_clock *mark);

/* These make a stream or the host wait for such a mark. */
void pc_sim_stream_waits(pc_sim_stream *stream, const pc_sim_clock *mark);
void pc_sim_host_waits(const pc_sim_clock *mark);

void pc_sim_host_waits_for_stream(pc_sim_stream *stream);
void pc_sim_host_waits_for_device(void);

/* Says whether the work before the mark is done. It is not at the first query, unless the host has waited. */
pc_sim_status pc_sim_query_mark(const pc_sim_clock *mark, bool *queried);
pc_sim_status pc_sim_query_uncaptured(pc_sim_stream *stream);

/* For an asynchronous copy to pageable memory. The manual of CUDA 11.0 says that the host waits for it, and
 * that of 13.0 only that it might. pc_sim_note_unpromised_wait gives a note if the subject itself never
 * waited. */
void pc_sim_host_happens_to_wait(pc_sim_stream *stream, uintptr_t site);
void pc_sim_note_unpromised_wait(void);

/* For another host thread of the harness. */
void pc_sim_begin_caller(void);

#endif
