/* Fibers: stacks on which simulated threads run, and the switches between them, all in one host thread. */
#ifndef PRIMCHECK_SIM_NATIVE_FIBER_H
#define PRIMCHECK_SIM_NATIVE_FIBER_H

#include "sim/common/machine.h"

/* Returns an idle fiber. A new one starts in `main`, and a used one carries on from where it was released. */
pc_sim_fiber *pc_sim_take_fiber(void (*main)(pc_sim_fiber *self));
void pc_sim_release_fiber(pc_sim_fiber *fiber);

/* NULL stands for the host's own stack. */
void pc_sim_switch(pc_sim_fiber *from, pc_sim_fiber *to);

/* Makes every fiber idle, whatever it was doing. */
void pc_sim_reset_fibers(void);

#endif
