/* Memory, streams and graphs, for the harness and for subjects. Work runs as soon as it is enqueued. */
#ifndef PRIMCHECK_SIM_RUNTIME_H
#define PRIMCHECK_SIM_RUNTIME_H

#include "sim/machine.h"

/* memory.c */

/* NULL if the device has too little memory. */
void *pc_sim_allocate(size_t bytes);
void pc_sim_release(void *memory);
uint64_t pc_sim_free_bytes(void);
bool pc_sim_is_allocated(uintptr_t address, size_t bytes);

/* pc_sim_malloc and pc_sim_free, without their wait for the device. */
pc_sim_status pc_sim_make_allocation(void **memory, size_t bytes, bool host_too);
pc_sim_status pc_sim_drop_allocation(void *memory);

/* transfer.c. A `site` of 0 is the harness's own copy, which is not checked. */

void pc_sim_copy(void *to, const void *from, size_t bytes, uintptr_t site);
void pc_sim_fill(void *memory, uint8_t byte, size_t bytes, uintptr_t site);

/* status.c */

/* What a subject is told of a fault. */
pc_sim_status pc_sim_device_status(void);

/* stream.c */

typedef struct pc_sim_graph pc_sim_graph;

/* For calls that device code cannot make, and that wait for the device and so spoil a capture. */
pc_sim_status pc_sim_allow_blocking_call(void);

pc_sim_status pc_sim_enqueue_harness_copy(void *to, const void *from, size_t bytes, pc_sim_stream *stream);
pc_sim_status pc_sim_begin_capture(pc_sim_stream *stream);
pc_sim_status pc_sim_end_capture(pc_sim_stream *stream, pc_sim_graph **graph);
pc_sim_status pc_sim_replay(const pc_sim_graph *graph);
void pc_sim_release_graph(pc_sim_graph *graph);

#endif
