/* The clock for `bench`, which times a subject's call and a plain copy. A worker that times has one thread.
 */
#ifndef PC_RUN_CHECK_TIMING_H
#define PC_RUN_CHECK_TIMING_H

#include "run/check/execution.h"

/* Around the call of an execution that is `timed`. */
void pc_start_timing(const pc_execution *execution);
float pc_stop_timing(const pc_execution *execution);

/* The milliseconds of a plain copy within the device, and how many bytes that copies. */
float pc_time_copy(pc_thread *thread);
size_t pc_copied_bytes(void);

/* Gives back its memory, at the worker's end. */
void pc_close_timing(const pc_backend *backend);

#endif
