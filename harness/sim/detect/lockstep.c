#include "sim/detect/lockstep.h"

#include "sim/detect/lines.h"

#include <string.h>

uintptr_t pc_sim_free_sites[PC_SIM_FREE_SITES];

void pc_sim_review_free_sites(void) {
    static uint32_t edition;
    if (edition != pc_sim_suppressions_edition()) {
        edition = pc_sim_suppressions_edition();
        memset(pc_sim_free_sites, 0, sizeof pc_sim_free_sites);
    }
}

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
