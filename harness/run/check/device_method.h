/* Checking on the device: each array has a mapping of its own, and is made and checked there by a
 * certificate. This is what the files of that method share. */
#ifndef PC_RUN_CHECK_DEVICE_METHOD_H
#define PC_RUN_CHECK_DEVICE_METHOD_H

#include "run/check/execution.h"
#include "run/device/checker_state.h"

/* A pc_link's `stream`. */
void pc_stream_task(void *thread, const pc_task *task, pc_tally *tally);

void pc_judge_on_device(pc_execution *execution);

/* Shows that the device's checks pass right outputs and fail spoilt ones, of each op. The thread must have
 * the device to itself. */
bool pc_self_test_device(pc_thread *thread, pc_error *error);

#endif
