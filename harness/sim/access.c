/* The `race` and `uninit` checks. Nearly all the time of a run is spent on the short paths here. */
#include "sim/detect.h"
#include "sim/execute.h"
#include "sim/report.h"

#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The access being checked. */
typedef struct touch {
    const pc_sim_region *region;
    uintptr_t address;
    size_t bytes;
    uint32_t kind;
    uintptr_t site;
} touch;

/* Two conflicting writes, the second of which may not have reached memory yet. */
static struct {
    pc_sim_race race;
    size_t bytes;
    unsigned char first_value[256];
} doubt;

/* Whether a launch, program order, a barrier or a meeting of the whole wave puts the access in the past. */
ALWAYS_INLINE bool is_plainly_past(const pc_sim_access *access) {
    if (access->stamp < pc_sim.launch_time) {
        return true;
    }
    const uint32_t apart = access->thread_id ^ pc_sim.thread_id;
    const uint32_t met = apart < pc_sim.wave_size ? pc_sim.sync_time : pc_sim.barrier_time;
    return apart == 0 || (apart < PC_SIM_MOST_THREADS && access->stamp < met);
}

ALWAYS_INLINE bool conflicts(const pc_sim_access *earlier, uint32_t kind) {
    const uint32_t both = earlier->stamp & kind;
    if (((earlier->stamp | kind) & PC_SIM_WRITE) == 0) {
        return false;
    }
    return (both & PC_SIM_ATOMIC) == 0 ||
           ((both & PC_SIM_VOLATILE) != 0 && (earlier->thread_id ^ pc_sim.thread_id) < pc_sim.wave_size);
}

static void examine(const pc_sim_access *earlier, const touch *now) {
    if (pc_sim_has_seen(earlier)) {
        return;
    }
    const pc_sim_race race = {now->region, now->address, *earlier, pc_sim.thread_id, now->kind, now->site};
    const bool like_writes = (now->kind & PC_SIM_WRITE) != 0 && earlier->stamp % PC_SIM_TICK == now->kind;
    if (!like_writes || now->bytes > sizeof doubt.first_value) {
        pc_sim_report_race(&race, false);
    } else if (!pc_sim.write_in_doubt) {
        doubt.race = race;
        doubt.bytes = now->bytes;
        memcpy(doubt.first_value, pc_sim_pointer(now->address), now->bytes);
        pc_sim.write_in_doubt = true;
    }
}

void pc_sim_judge_write(void) {
    pc_sim.write_in_doubt = false;
    pc_sim_report_race(&doubt.race,
                       memcmp(doubt.first_value, pc_sim_pointer(doubt.race.address), doubt.bytes) == 0);
}

ALWAYS_INLINE void check_against(const pc_sim_access *earlier, const touch *now) {
    if (conflicts(earlier, now->kind) && !is_plainly_past(earlier)) {
        examine(earlier, now);
    }
}

/* Two slots cannot hold every reader. They keep a pair that is as far apart as any, in different waves or
 * blocks if there are such, since a writer that is ordered after both is then likely ordered after all. */
ALWAYS_INLINE void remember(pc_sim_access *others, pc_sim_access access) {
    const uint32_t first_kind = others[0].stamp % PC_SIM_TICK;
    const bool like_first = first_kind == access.stamp % PC_SIM_TICK;
    if (others[0].stamp < pc_sim.launch_time ||
        (is_plainly_past(&others[0]) && (like_first || others[0].stamp < pc_sim.barrier_time))) {
        others[0] = access;
    } else if ((access.thread_id ^ others[0].thread_id) >= (others[1].thread_id ^ others[0].thread_id) ||
               is_plainly_past(&others[1]) || (!like_first && others[1].stamp % PC_SIM_TICK == first_kind)) {
        others[1] = access;
    }
}

ALWAYS_INLINE void record(pc_sim_cell *cell, uint32_t kind, uintptr_t site) {
    const pc_sim_access access = {pc_sim.now | kind, pc_sim.thread_id, (uint32_t)site};
    if (kind == PC_SIM_WRITE) {
        cell->write = access;
        cell->others[0].stamp = 0;
        cell->others[1].stamp = 0;
        return;
    }
    remember(cell->others, access);
    if ((kind & PC_SIM_WRITE) != 0 && cell->write.stamp == 0) {
        cell->write.stamp = PC_SIM_WRITE;
    }
}

/* The thread goes no further, but the others do: if one writes the bytes, this was a race after all. */
static void hold_reader(const touch *now) {
    if (pc_sim_report_unwritten(now->region, now->address, now->site)) {
        pc_sim.wave->held |= pc_sim_lane_bit(pc_sim.thread);
        pc_sim_wait();
    }
}

/* One written byte is enough: the copy of a struct reads its padding too. */
void pc_sim_check_access(pc_sim_region *region, uintptr_t address, size_t bytes, uint32_t kind, bool reads,
                         uintptr_t site) {
    const touch now = {region, address, bytes, kind, site};
    bool written = false;
    for (uintptr_t next = address; next < address + bytes;) {
        const pc_sim_cells cells = pc_sim_cells_of(region, next, address + bytes);
        for (uint32_t index = 0; index < cells.count; index++) {
            pc_sim_cell *cell = &cells.first[index];
            const pc_sim_access last_write = cell->write;
            written |= last_write.stamp != 0;
            check_against(&cell->write, &now);
            check_against(&cell->others[0], &now);
            check_against(&cell->others[1], &now);
            record(cell, kind, site);
            if (kind == PC_SIM_WRITE && pc_sim.write_in_doubt) {
                cell->others[0] = last_write; /* even if the values agree, it races with what follows */
            }
        }
        next += (size_t)cells.count << cells.shift;
    }
    if (reads && !written && !region->initialised) {
        hold_reader(&now);
    }
    pc_sim.changes += kind == PC_SIM_WRITE && region->space != PC_SIM_SHARED;
}

/* To copy a struct, gcc calls the write hook, then the read hook, and then copies. No other thread may run in
 * between, so a read gives way only if the access before it was a read too. */
ALWAYS_INLINE void share_time(uint32_t kind) {
    if (kind == PC_SIM_WRITE) {
        pc_sim_settle_write();
    }
    if (--pc_sim.accesses_left < (kind == PC_SIM_WRITE ? 0 : -1)) {
        pc_sim.wave->spins = 0;
        pc_sim_yield(PC_SIM_TO_WAVES);
    }
}

ALWAYS_INLINE void leave_trace(uintptr_t address) {
    pc_sim.thread->trace = 9 * pc_sim.thread->trace + address;
}

void pc_sim_touch(const void *memory, size_t bytes, uint32_t kind, uintptr_t site) {
    const uintptr_t address = (uintptr_t)memory;
    if (pc_sim.thread == NULL) {
        pc_sim_check_host_access(address, site);
        return;
    }
    pc_sim_region *region = bytes == 0 ? NULL : pc_sim_locate(address, bytes, kind, site);
    if (region != NULL) {
        share_time(kind);
        leave_trace(address);
        pc_sim_check_access(region, address, bytes, kind, kind == PC_SIM_READ, site);
    }
}

/* Does the work of pc_sim_touch if the access is one cell of a known region and plainly innocent. It calls
 * nothing, so that the hooks save no registers. */
ALWAYS_INLINE bool touch_quickly(uintptr_t address, uint32_t shift, uint32_t kind, uintptr_t site) {
    const size_t bytes = (size_t)1 << shift;
    if (address - pc_sim.stack < PC_SIM_STACK_BYTES) {
        return true;
    }
    if (pc_sim.accesses_left <= 0 || address % bytes != 0 ||
        (kind == PC_SIM_WRITE && pc_sim.write_in_doubt)) {
        return false;
    }
    const pc_sim_region *region = pc_sim_shared_region(address, bytes);
    const bool global = region == NULL;
    if (global) {
        region = *pc_sim_likely_region(site);
        if (region == NULL || !pc_sim_holds(region, address, bytes)) {
            return false;
        }
    }
    const pc_sim_chunk *chunk = pc_sim_chunk_of(region, address);
    if (chunk->cells == NULL || chunk->shift != shift) {
        return false;
    }
    pc_sim_cell *cell = &chunk->cells[address % PC_SIM_CHUNK_BYTES >> shift];
    const pc_sim_access *others = cell->others;
    const bool innocent = kind == PC_SIM_WRITE ? is_plainly_past(&others[0]) && is_plainly_past(&others[1])
                                               : ((others[0].stamp | others[1].stamp) & PC_SIM_WRITE) == 0 &&
                                                     (cell->write.stamp != 0 || region->initialised);
    if (!innocent || !is_plainly_past(&cell->write)) {
        return false;
    }
    record(cell, kind, site);
    leave_trace(address);
    pc_sim.accesses_left--;
    pc_sim.changes += kind == PC_SIM_WRITE && global;
    return true;
}

#define ACCESS_HOOK(name, shift, kind)                                                                       \
    PC_SIM_EXPORT void hook_##name(const void *memory) __asm__("__tsan_" #name);                             \
    void hook_##name(const void *memory) {                                                                   \
        if (!touch_quickly((uintptr_t)memory, shift, kind, PC_SIM_SITE)) {                                   \
            pc_sim_touch(memory, 1U << (shift), kind, PC_SIM_SITE);                                          \
        }                                                                                                    \
    }

ACCESS_HOOK(read1, 0, PC_SIM_READ)
ACCESS_HOOK(read2, 1, PC_SIM_READ)
ACCESS_HOOK(read4, 2, PC_SIM_READ)
ACCESS_HOOK(read8, 3, PC_SIM_READ)
ACCESS_HOOK(read16, 4, PC_SIM_READ)
ACCESS_HOOK(write1, 0, PC_SIM_WRITE)
ACCESS_HOOK(write2, 1, PC_SIM_WRITE)
ACCESS_HOOK(write4, 2, PC_SIM_WRITE)
ACCESS_HOOK(write8, 3, PC_SIM_WRITE)
ACCESS_HOOK(write16, 4, PC_SIM_WRITE)
