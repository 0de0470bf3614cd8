/* Operations across the lanes of a wave: shuffles, ballots, matches and wave barriers. A lane puts its
 * operands in its pc_sim_thread, joins the wave's `masked` or `converging` lanes, and waits. */
#ifndef PRIMCHECK_SIM_EXECUTE_WAVE_H
#define PRIMCHECK_SIM_EXECUTE_WAVE_H

#include "sim/common/machine.h"

/* Completes the operations whose lanes have all come. Those lanes get their results, and become ready. */
void pc_sim_release_lanes(pc_sim_wave *wave);

/* Of a group of lanes at one __activemask, returns those that go on together, at least the first. The others
 * come to it again. A GPU need not reunite lanes that a branch has split. The spec does not even keep those
 * on one side of it together. */
uint64_t pc_sim_active_lanes(pc_sim_wave *wave, uint64_t group);

#endif
