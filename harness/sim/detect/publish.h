/* How atomics order other accesses. An atomic store publishes a history (see order.h) at its address, and an
 * atomic load of that address collects it. */
#ifndef PRIMCHECK_SIM_DETECT_PUBLISH_H
#define PRIMCHECK_SIM_DETECT_PUBLISH_H

#include "sim/common/machine.h"

void pc_sim_forget_publications(void);

/* A store that `also_read`, such as an atomic add, keeps what was published at the address before. Nothing
 * passes beyond the `scope` of either access. */
void pc_sim_publish(const pc_sim_region *region, uintptr_t address, uint32_t scope, bool release,
                    bool also_read);
void pc_sim_collect(const pc_sim_region *region, uintptr_t address, uint32_t scope, bool acquire);

/* For a load that gets an older value: what other blocks could collect with that value, and the collecting.
 */
pc_sim_history pc_sim_published(const pc_sim_region *region, uintptr_t address);
void pc_sim_collect_older(pc_sim_history published);

#endif
