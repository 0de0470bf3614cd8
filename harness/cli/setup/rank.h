/* What a process does as one rank of a job under a launcher: it joins the others, and unless it is rank 0 it
 * follows. */
#ifndef PC_CLI_SETUP_RANK_H
#define PC_CLI_SETUP_RANK_H

#include "cli/setup/plan.h"

/* Gives a plan its identity, and under a launcher joins the other ranks. `prepared` is what pc_prepare gave.
 */
pc_exit pc_take_part(pc_prepared *self, pc_exit prepared, pc_error *error);

/* Runs the plan of a rank other than 0, which prints nothing and leaves the verdict to rank 0. */
pc_exit pc_follow(pc_plan *plan, pc_error *error);

#endif
