/* The writes to shared memory that a suppression says rely on a wave's lanes running in lockstep. Silencing
 * such a race is not enough: a lane that ran ahead would overwrite what the others have yet to read. */
#ifndef PRIMCHECK_SIM_DETECT_LOCKSTEP_H
#define PRIMCHECK_SIM_DETECT_LOCKSTEP_H

#include "sim/common/machine.h"

enum {
    PC_SIM_FREE_SITES = 4096
};

/* A cache of sites that need no lockstep. */
extern __attribute__((visibility("hidden"))) uintptr_t pc_sim_free_sites[PC_SIM_FREE_SITES];

/* The quick test, for the hooks. It may say false for a site that is free. */
PC_SIM_INLINE bool pc_sim_is_plainly_free(uintptr_t site) {
    return pc_sim_free_sites[site % PC_SIM_FREE_SITES] == site;
}

bool pc_sim_needs_lockstep(uintptr_t site);

/* Empties the cache if the suppressions have changed, which they do only between watches. */
void pc_sim_review_free_sites(void);

#endif
