/* The happens-before order: which earlier accesses are ordered before a thread's next one.
 *
 * Launches and barriers order accesses by time alone. Fences and atomics pass histories from thread to
 * thread. A history is a set of accesses, kept as a node of a graph, so passing one on is cheap, and only a
 * conflict makes anyone search it. */
#ifndef PRIMCHECK_SIM_DETECT_ORDER_H
#define PRIMCHECK_SIM_DETECT_ORDER_H

#include "sim/common/machine.h"
#include "sim/detect/shadow.h"

/* Advances the time, and returns it. */
uint32_t pc_sim_tick(void);

/* Drops all histories, at the start of a launch. */
void pc_sim_forget_order(void);

/* Returns the union of two histories. */
pc_sim_history pc_sim_join(pc_sim_history a, pc_sim_history b);

/* Returns the history with all of the block's accesses so far added. */
pc_sim_history pc_sim_add_block(pc_sim_history history, const pc_sim_block *block);

/* Returns all the accesses so far. */
pc_sim_history pc_sim_everything(void);

/* Returns all that is ordered before the current thread's next access. */
pc_sim_history pc_sim_past(void);

/* The quick test of whether the access is ordered before the current thread's next: by a launch from the
 * host, by program order, by a barrier, or because the whole wave has synchronised since. */
PC_SIM_INLINE bool pc_sim_is_plainly_past(const pc_sim_access *access) {
    if (access->stamp < pc_sim.launch_time) {
        return true;
    }
    const uint32_t apart = access->thread_id ^ pc_sim.thread_id;
    const uint32_t met = apart < pc_sim.wave_size ? pc_sim.sync_time : pc_sim.barrier_time;
    return apart == 0 || (apart < PC_SIM_MOST_THREADS && access->stamp < met);
}

/* The slow test, for what the quick one misses: fences, launches from the device, and part of a wave that has
 * synchronised. */
bool pc_sim_has_seen(const pc_sim_access *access);

/* For a read by another lane: whether a shuffle or a vote has come between it and the current thread. */
bool pc_sim_has_read_before(const pc_sim_access *read);

/* For an atomic or volatile store by another block: whether the current thread's load must see it.
 * `names_order` is for a load that says it is relaxed, as a volatile one or an update does not. */
bool pc_sim_must_see(const pc_sim_access *store, bool names_order);

/* Records that the current wave's stores so far have reached the whole device. */
void pc_sim_complete_stores(void);

/* Says what would have ordered two threads whose ids differ in the bits `apart`. */
const char *pc_sim_missing_order_text(uint32_t apart);

/* These record that a block has passed a barrier, that a group of lanes has synchronised, and that the
 * current thread has executed a fence. */
void pc_sim_order_block(pc_sim_block *block);
void pc_sim_order_lanes(pc_sim_wave *wave, uint64_t group);
void pc_sim_order_fence(uint32_t scope, bool acquire, bool release);

/* Records a shuffle or a vote with a mask. It is no fence, but the group's earlier loads have their values by
 * then, so its later stores cannot change them. */
void pc_sim_order_reads(pc_sim_wave *wave, uint64_t group);

#endif
