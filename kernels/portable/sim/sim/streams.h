/* The calls of sim's runtime that decide what the host and each stream wait for. Plain C, as executor.h is.
 */
#ifndef PRIMCHECK_SIM_STREAMS_H
#define PRIMCHECK_SIM_STREAMS_H

#include "executor.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Stands for the calling thread's own default stream. NULL stands for the legacy null stream. */
extern pc_sim_stream pc_sim_per_thread;

/* Unlike one from pc_sim_create_stream, it neither waits for the null stream nor holds it up. */
pc_sim_status pc_sim_create_non_blocking_stream(pc_sim_stream **stream);

/* Work that the host has not waited for is PC_SIM_NOT_READY at the first query, and done at the second. */
pc_sim_status pc_sim_query_stream(pc_sim_stream *stream);
pc_sim_status pc_sim_query_event(pc_sim_event *event);
pc_sim_status pc_sim_synchronise_event(pc_sim_event *event);

pc_sim_status pc_sim_enqueue_host_function(void (*function)(void *data), void *data, pc_sim_stream *stream);
pc_sim_status pc_sim_malloc_pinned(void **memory, size_t bytes);

/* `blocking` is for the forms without Async. What the host then waits for depends on the kinds of memory.
 * Findings name the line of the return address `site`, or that of this call if it is NULL. */
pc_sim_status pc_sim_copy_memory(void *to, const void *from, size_t bytes, pc_sim_stream *stream,
                                 bool blocking, const void *site);
pc_sim_status pc_sim_fill_memory(void *memory, uint8_t byte, size_t bytes, pc_sim_stream *stream,
                                 bool blocking, const void *site);

/* Tells the next copy how many bytes the compiler knows to lie at each of its addresses, or SIZE_MAX. */
void pc_sim_bound_next_copy(const void *to, size_t to_bytes, const void *from, size_t from_bytes);

typedef struct pc_sim_graph pc_sim_graph;

pc_sim_status pc_sim_begin_capture(pc_sim_stream *stream);
pc_sim_status pc_sim_end_capture(pc_sim_stream *stream, pc_sim_graph **graph);
pc_sim_status pc_sim_launch_graph(const pc_sim_graph *graph, pc_sim_stream *stream);
void pc_sim_release_graph(pc_sim_graph *graph);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
