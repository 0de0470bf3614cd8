/* What follows when a subject is refused memory, because the case has `refuse` or because there is none. The
 * subject must then report an error or give the right answer. */
#ifndef PC_RUN_CHECK_REFUSAL_H
#define PC_RUN_CHECK_REFUSAL_H

#include "run/check/execution.h"

/* Whether the case refuses the execution's latest allocation. */
bool pc_case_refuses(const pc_execution *execution);

/* That allocation returns NULL. From here on a crash says so. */
void pc_note_refusal(pc_execution *execution);

/* The subject has rightly returned an error. Its memory is still to be checked. */
void pc_take_reported_refusal(pc_execution *execution, const char *problem);

/* Adds a line to the verdict of an execution that failed after a refusal. */
void pc_mention_refusal(const pc_execution *execution);

#endif
