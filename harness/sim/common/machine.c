#include "sim/common/machine.h"

pc_sim_machine pc_sim;
pc_sim_place pc_sim_here;

void pc_sim_stop(void) {
    pc_sim.stopped = true;
    pc_sim.write_conflict = false;
    if (pc_sim.abandon_launch != NULL) {
        pc_sim.abandon_launch();
    }
}
