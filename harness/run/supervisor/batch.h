/* Decides what each worker under a --wrap tool runs, and which case a finding of the tool belongs to.
 *
 * A tool may report late, only as it ends, or no more once it has printed many findings. So a worker runs a
 * batch of cases of one subject, and their results are held back until the tool has ended. If it found
 * something, the cases run again in smaller batches, until a batch of one case has the finding. */
#ifndef PC_RUN_SUPERVISOR_BATCH_H
#define PC_RUN_SUPERVISOR_BATCH_H

#include "run/process/wrapper.h"
#include "run/supervisor/queue.h"

typedef struct pc_batcher pc_batcher;

pc_batcher *pc_batcher_new(pc_recorder *recorder, pc_queue *queue, const pc_device_record *device);

/* The cases that have no result go back to the queue. */
void pc_batcher_free(pc_batcher *self);

/* With no worker running: whether one is needed. */
bool pc_batch_begin(pc_batcher *self);

/* Gives the worker's next job, once the last has its verdict. False if the worker should end. */
bool pc_batch_next(pc_batcher *self, pc_queued_job *queued);

/* Takes that job's verdict. `printed` says whether the tool has printed during any execution of this worker.
 */
void pc_batch_take(pc_batcher *self, const pc_verdict *verdict, bool printed);

/* The harness cannot run that job, which gets no result. */
void pc_batch_drop(pc_batcher *self);

/* The worker has ended, with the tool's report, or has died, with NULL. */
void pc_batch_end(pc_batcher *self, const pc_tool_report *report);

/* Returns the cases that it has yet to run to the queue, for another device to take. */
void pc_batcher_give_back(pc_batcher *self);

#endif
