#include "sim/detect/lockstep.h"

#include "sim/detect/lines.h"

uintptr_t pc_sim_free_sites[PC_SIM_FREE_SITES];

bool pc_sim_needs_lockstep(uintptr_t site) {
    if (pc_sim_is_plainly_free(site)) {
        return false;
    }
    const bool needed = pc_sim_site_suppressed("lockstep", site);
    if (!needed) {
        pc_sim_free_sites[site % PC_SIM_FREE_SITES] = site;
    }
    return needed;
}
