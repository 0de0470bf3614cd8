/* Says which case each call of a sequence is. A call is known by its distance from the last one, which is the
 * named case, so a shorter sequence is the end of a longer one. */
#ifndef PC_RUN_WORKER_SEQUENCE_CASE_H
#define PC_RUN_WORKER_SEQUENCE_CASE_H

#include "run/check/execution.h"

/* Finds a case that the subject takes, and its contract. The case keeps the sequence's `calls`. False if the
 * call is the named case itself. It calls the subject, so enter first. */
bool pc_choose_call(const pc_execution *whole, uint32_t distance, pc_case *chosen, pc_contract *contract);

/* The name of a case of the sequence with another number of calls. */
pc_name pc_name_with_calls(const pc_case *named, uint32_t calls);

#endif
