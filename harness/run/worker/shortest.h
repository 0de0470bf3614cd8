/* Looks for the shortest sequence that shows a failure. */
#ifndef PC_RUN_WORKER_SHORTEST_H
#define PC_RUN_WORKER_SHORTEST_H

#include "run/check/execution.h"

/* Runs only these calls of a sequence. */
typedef bool (*pc_part_fails)(pc_calls part, void *context);

/* For a sequence of `failing` calls that fails: the fewest of its last calls that were seen to fail. It
 * doubles their number from 1 and then bisects, so a shorter failure between two lengths that pass escapes.
 */
uint32_t pc_fewest_failing_calls(uint32_t failing, pc_part_fails fails, void *context);

/* Adds to the detail of a failed sequence whether its call fails alone, and the shortest failing sequence.
 * The rest of the verdict stands, whatever the further runs show. */
void pc_narrow_sequence(const pc_execution *plan, pc_part_fails fails, void *context, pc_verdict *verdict);

#endif
