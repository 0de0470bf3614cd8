/* The words by which findings name lines, threads and places in memory. They hold no address, so that a rerun
 * gives the same text. */
#ifndef PRIMCHECK_SIM_DETECT_DESCRIBE_H
#define PRIMCHECK_SIM_DETECT_DESCRIBE_H

#include "sim/common/machine.h"
#include "sim/detect/finding.h"
#include "sim/detect/suppression.h"

/* Text that is passed by value, so that nothing has to be freed when a fault abandons the launch. */
typedef struct pc_sim_text {
    char text[320];
} pc_sim_text;

PC_SIM_PRINTF(1) pc_sim_text pc_sim_format(const char *format, ...);

/* What it takes to name a thread after its launch has ended. */
typedef struct pc_sim_thread_name {
    uint32_t number; /* in its block */
    uint32_t grid_number;
    uint64_t block_number;
    uint3 block_size;
    uint3 grid_size;
} pc_sim_thread_name;

pc_sim_thread_name pc_sim_name_thread(uint32_t thread_id);
pc_sim_text pc_sim_name_text(pc_sim_thread_name name);

pc_sim_text pc_sim_line_text(pc_sim_line line);
pc_sim_text pc_sim_site_text(uintptr_t site);
pc_sim_text pc_sim_innermost_text(uintptr_t site); /* the same without its callers */
pc_sim_text pc_sim_thread_text(uint32_t thread_id);
pc_sim_text pc_sim_place_text(const pc_sim_region *region, uintptr_t address);
pc_sim_text pc_sim_region_text(const pc_sim_region *region);

/* Names the current thread, or the host, and the site. */
pc_sim_text pc_sim_actor_text(uintptr_t site);

/* Names the kind of access that a kind or a stamp holds. */
const char *pc_sim_kind_text(uint32_t kind);

/* Whether the address is near enough to the region to be named by its offset. The region may be NULL. */
bool pc_sim_is_near(const pc_sim_region *region, uintptr_t address);

#endif
