/* What the files of a handle share. */
#ifndef PC_RUN_SUPERVISOR_WORKER_HANDLE_PARTS_H
#define PC_RUN_SUPERVISOR_WORKER_HANDLE_PARTS_H

#include "run/supervisor/worker_handle.h"

/* As pc_recorder_complain and pc_recorder_doubt, with the device's name in front. */
void pc_handle_complain(const pc_worker_handle *handle, const char *what, const char *cause);
void pc_handle_doubt(const pc_worker_handle *handle, const char *what, const char *cause);

void pc_handle_retire(pc_worker_handle *handle, const char *cause);

/* The held job that still awaits this subject's result, or NULL. */
pc_queued_job *pc_handle_queued(pc_worker_handle *handle, uint64_t job, uint32_t subject);

/* Both take a subject off a held job, and let go of the job with its last. */
void pc_handle_strike(pc_worker_handle *handle, pc_queued_job *queued, uint32_t subject);
void pc_handle_conclude(pc_worker_handle *handle, pc_queued_job *queued, uint32_t subject,
                        pc_verdict *verdict);

/* False once the worker's end of the socket is closed. */
bool pc_handle_take_replies(pc_worker_handle *handle);

/* The job in which a thread has been for at least this share of its time limit, or NULL. */
pc_queued_job *pc_handle_busy_for(pc_worker_handle *handle, const pc_post *post, double share, double now);

/* A worker that was dismissed has ended, or has had its time to. */
void pc_handle_end_batch(pc_worker_handle *handle);

/* `limit` is the time limit that passed, or 0 if the worker ended by itself. */
void pc_handle_bury(pc_worker_handle *handle, double limit);

#endif
