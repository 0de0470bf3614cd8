/* The `race` and `uninit` checks, which compare each access with the earlier ones in its shadow. Nearly all
 * the time of a run is spent in the inline functions here. */
#ifndef PRIMCHECK_SIM_DETECT_RACE_H
#define PRIMCHECK_SIM_DETECT_RACE_H

#include "sim/common/machine.h"
#include "sim/detect/order.h"
#include "sim/detect/shadow.h"

/* Checks and records an access of the current thread. If it `reads`, some of the bytes must have been
 * written. If none has, this returns false, and the caller must halt the thread. The other threads go on: if
 * one of them writes the bytes, the fault was a race after all. Code that follows undefined values does not
 * say that it `reads`. */
__attribute__((warn_unused_result)) bool pc_sim_check_access(pc_sim_region *region, uintptr_t address,
                                                             size_t bytes, uint32_t kind, bool reads,
                                                             uintptr_t site);

/* Records a read of unwritten memory as a provisional fault. Returns false if it is suppressed. */
bool pc_sim_report_unwritten(const pc_sim_region *region, uintptr_t address, uintptr_t site);

/* Follows the check of an atomic update. It has seen the earlier updates of its bytes, so whatever is ordered
 * after it is after those too. That is why the thread that counts last may reset the counter with a plain
 * store. */
void pc_sim_observe_updates(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site);

/* A bulk copy takes another path to shared memory, and sees only what was written before a fence between the
 * paths. `fence_time` is that of the block's latest. */
void pc_sim_check_bulk_source(const pc_sim_region *region, uintptr_t address, size_t bytes,
                              uint32_t fence_time, uintptr_t site);

/* For a load through the read-only cache, which need not show what the same grid has written. */
void pc_sim_check_read_only(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site);

/* Has memory hold another value for the load that compiled code is about to make, until pc_sim_settle_write.
 */
void pc_sim_show_briefly(uintptr_t address, const void *value, uint32_t bytes);

void pc_sim_report_write_conflict(void);

/* A check runs before its store. So when two writes conflict, whether they wrote the same value is only known
 * later. This must be called before the thread writes again or lets another run. */
static inline void pc_sim_settle_write(void) {
    if (pc_sim.write_conflict) {
        pc_sim_report_write_conflict();
    }
}

/* Two slots cannot hold every reader. They keep a pair that is as far apart as any, in different waves or
 * blocks if there are such, since a writer that is ordered after both is then likely ordered after all. */
PC_SIM_INLINE void pc_sim_record_reader(pc_sim_access *others, pc_sim_access access) {
    const uint32_t first_kind = others[0].stamp % PC_SIM_KINDS;
    const bool like_first = first_kind == access.stamp % PC_SIM_KINDS;
    if (others[0].stamp < pc_sim.launch_time ||
        (pc_sim_is_plainly_past(&others[0]) && (like_first || others[0].stamp < pc_sim.barrier_time))) {
        others[0] = access;
    } else if ((access.thread_id ^ others[0].thread_id) >= (others[1].thread_id ^ others[0].thread_id) ||
               pc_sim_is_plainly_past(&others[1]) ||
               (!like_first && others[1].stamp % PC_SIM_KINDS == first_kind)) {
        others[1] = access;
    }
}

PC_SIM_INLINE void pc_sim_record_access(pc_sim_cell *cell, uint32_t kind, uintptr_t site) {
    const pc_sim_access access = {pc_sim.now | kind, pc_sim.thread_id, (uint32_t)site};
    if (kind == PC_SIM_WRITE) {
        cell->write = access;
        cell->others[0].stamp = 0;
        cell->others[1].stamp = 0;
        return;
    }
    pc_sim_record_reader(cell->others, access);
    if ((kind & PC_SIM_WRITE) != 0) {
        cell->write.stamp = (cell->write.stamp | PC_SIM_WRITE) & ~(uint32_t)PC_SIM_UNDEFINED;
    }
}

PC_SIM_INLINE bool pc_sim_check_cell(const pc_sim_region *region, pc_sim_cell *cell, uint32_t kind,
                                     uintptr_t site) {
    const pc_sim_access *others = cell->others;
    const bool harmless = kind == PC_SIM_WRITE
                              ? pc_sim_is_plainly_past(&others[0]) && pc_sim_is_plainly_past(&others[1])
                              : (((others[0].stamp | others[1].stamp) & PC_SIM_WRITE) |
                                 (cell->write.stamp & PC_SIM_UNDEFINED)) == 0 &&
                                    (cell->write.stamp != 0 || region->initialised);
    if (!harmless || !pc_sim_is_plainly_past(&cell->write)) {
        return false;
    }
    pc_sim_record_access(cell, kind, site);
    return true;
}

/* Does the work of pc_sim_check_access for a plain, aligned access of 1 << shift bytes, if that is whole
 * cells and plainly free of faults. Otherwise it returns false, and the caller must check the access in full.
 * The caller counts a write to global memory in pc_sim.changes. */
PC_SIM_INLINE bool pc_sim_check_quickly(const pc_sim_region *region, uintptr_t address, uint32_t shift,
                                        uint32_t kind, uintptr_t site) {
    const pc_sim_chunk *chunk = pc_sim_chunk_of(region, address);
    if (chunk->cells == NULL || chunk->shift > shift) {
        return false;
    }
    pc_sim_cell *cell = &chunk->cells[address % PC_SIM_CHUNK_BYTES >> chunk->shift];
    for (uint32_t count = 1U << (shift - chunk->shift); count > 0; count--, cell++) {
        if (!pc_sim_check_cell(region, cell, kind, site)) {
            return false;
        }
    }
    return true;
}

#endif
