/* Tells sim which suppressions hold for the subject that is about to run. */
#ifndef PC_RUN_WORKER_SUPPRESSIONS_H
#define PC_RUN_WORKER_SUPPRESSIONS_H

#include "run/device/thread.h"

/* Those that name versions hold only for a subject whose library has one of them. */
void pc_choose_suppressions(pc_worker *worker, const pc_subject *subject);

#endif
