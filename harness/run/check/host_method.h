/* Checking on the host: the arrays are copied to the device and back with their guard regions, and compared
 * with the reference. This is what the files of that method share. */
#ifndef PC_RUN_CHECK_HOST_METHOD_H
#define PC_RUN_CHECK_HOST_METHOD_H

#include "run/check/execution.h"

/* The checks on what came back: reference, golden, bounds and input. */
void pc_judge_on_host(pc_execution *execution);

/* Its parts: the outputs as they came back; reference and golden; bounds and input, with the outputs defined
 * as far as the counts of `counted`, which is NULL if they are wrong. */
pc_call pc_outputs_on_host(const pc_execution *execution);
bool pc_judge_outputs(const pc_execution *execution, const pc_call *outputs);
void pc_judge_memory(const pc_execution *execution, const pc_call *counted);

/* Makes the memory of the execution's thread the scratch that a sequence shares, and fills it. False if that
 * gave the verdict. */
bool pc_place_shared_scratch(const pc_execution *execution, size_t bytes);

/* Bring back the guard regions of that scratch, and check them. */
void pc_fetch_scratch_guards(const pc_thread *thread);
void pc_judge_scratch_guards(const pc_thread *thread, pc_verdict *strays);

/* The buffer that holds an array. */
const pc_buffer *pc_execution_buffer(const pc_execution *execution, const pc_array *array);

#endif
