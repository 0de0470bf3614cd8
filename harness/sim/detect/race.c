#include "sim/detect/race.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/further.h"
#include "sim/detect/lines.h"
#include "sim/detect/lockstep.h"
#include "sim/detect/order.h"
#include "sim/detect/peek.h"
#include "sim/detect/shadow.h"
#include "sim/detect/undefined.h"

#include <string.h>

/* Two conflicting writes, the second of which may not have reached memory yet. */
static struct {
    pc_sim_race race;
    unsigned char first_value[256];
} conflict;

static pc_sim_text access_text(uint32_t kind, uint32_t thread_id, uintptr_t site) {
    return pc_sim_format("%s by %s at %s", pc_sim_kind_text(kind), pc_sim_thread_text(thread_id).text,
                         pc_sim_site_text(site).text);
}

/* What memory held before pc_sim_show_briefly. */
static struct {
    uintptr_t address;
    uint32_t bytes;
    unsigned char value[16];
} hidden;

static void report_race(const pc_sim_race *race, bool same_value) {
    if (same_value && !pc_sim_wants_note()) {
        return;
    }
    const pc_sim_access *earlier = &race->earlier;
    const uintptr_t earlier_site = pc_sim_whole_site(earlier, race->site);
    if (pc_sim_site_suppressed("race", earlier_site) || pc_sim_site_suppressed("race", race->site) ||
        pc_sim_is_listed("race", earlier_site, race->site)) {
        return;
    }
    const uint32_t apart = earlier->thread_id ^ race->thread_id;
    if (apart < pc_sim.wave_size && race->kind == PC_SIM_WRITE && (earlier->stamp & PC_SIM_WRITE) == 0 &&
        race->region->space == PC_SIM_SHARED && pc_sim_needs_lockstep(race->site)) {
        return;
    }
    const bool writes = (race->kind & PC_SIM_WRITE) != 0;
    if (apart >= PC_SIM_MOST_THREADS && writes != ((earlier->stamp & PC_SIM_WRITE) != 0) &&
        pc_sim_site_suppressed("in-place", race->site) && pc_sim_site_suppressed("in-place", earlier_site)) {
        return;
    }
    const bool both_atomic = (earlier->stamp & race->kind & PC_SIM_ATOMIC) != 0;
    const pc_sim_text place = pc_sim_place_text(race->region, race->address);
    const char *reason = both_atomic && apart >= PC_SIM_MOST_THREADS
                             ? "an atomic of block scope is not atomic to other blocks"
                             : pc_sim_missing_order_text(apart);
    const pc_sim_text first = access_text(earlier->stamp, earlier->thread_id, earlier_site);
    const pc_sim_text second = access_text(race->kind, race->thread_id, race->site);
    if (same_value) {
        pc_sim_note("race", "two threads write the same value to %s: %s\n%s\n%s", place.text, reason,
                    first.text, second.text);
    } else {
        pc_sim_passable_fault("race", earlier_site, race->site, "unordered accesses to %s: %s\n%s\n%s",
                              place.text, reason, first.text, second.text);
    }
}

bool pc_sim_report_unwritten(const pc_sim_region *region, uintptr_t address, uintptr_t site) {
    if (pc_sim_site_suppressed("uninit", site) || pc_sim_is_listed("uninit", site, site)) {
        return false;
    }
    return pc_sim_unwritten_fault(site, "read of %s, which nothing has written\nby %s",
                                  pc_sim_place_text(region, address).text, pc_sim_actor_text(site).text);
}

static bool is_own_grid_writing(const pc_sim_access *access) {
    return (access->stamp & PC_SIM_WRITE) != 0 && access->stamp >= pc_sim.launch_time &&
           pc_sim.origins[access->thread_id / PC_SIM_MOST_THREADS].grid == pc_sim.block->grid;
}

/* Returns a write to the cell by the current grid, or NULL. */
static const pc_sim_access *own_grids_write(const pc_sim_cell *cell) {
    return is_own_grid_writing(&cell->write)       ? &cell->write
           : is_own_grid_writing(&cell->others[0]) ? &cell->others[0]
           : is_own_grid_writing(&cell->others[1]) ? &cell->others[1]
                                                   : NULL;
}

void pc_sim_check_read_only(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site) {
    for (uintptr_t next = address; next < address + bytes;) {
        const pc_sim_access *write = own_grids_write(pc_sim_cell_at(region, next));
        /* If nothing orders the write, the load's ordinary check reports that. */
        if (write != NULL && (pc_sim_is_plainly_past(write) || pc_sim_has_seen(write))) {
            const uintptr_t write_site = pc_sim_whole_site(write, site);
            if (!pc_sim_site_suppressed("race", write_site) && !pc_sim_site_suppressed("race", site) &&
                !pc_sim_is_listed("race", write_site, site)) {
                pc_sim_passable_fault(
                    "race", write_site, site,
                    "read-only load of %s, which the same grid has written: no barrier or fence makes "
                    "such a load see the write\n%s by %s at %s\nread by %s",
                    pc_sim_place_text(region, next).text, pc_sim_kind_text(write->stamp),
                    pc_sim_thread_text(write->thread_id).text, pc_sim_site_text(write_site).text,
                    pc_sim_actor_text(site).text);
            }
            return;
        }
        next += pc_sim_bytes_alike(region, next, address + bytes - next);
    }
}

void pc_sim_check_bulk_source(const pc_sim_region *region, uintptr_t address, size_t bytes,
                              uint32_t fence_time, uintptr_t site) {
    for (uintptr_t next = address; next < address + bytes; next += sizeof(uint32_t)) {
        const pc_sim_access *write = pc_sim_chunk_of(region, next)->cells == NULL
                                         ? NULL
                                         : own_grids_write(pc_sim_cell_at(region, next));
        if (write == NULL || write->stamp < fence_time) {
            continue;
        }
        const uintptr_t write_site = pc_sim_whole_site(write, site);
        if (!pc_sim_site_suppressed("race", write_site) && !pc_sim_site_suppressed("race", site) &&
            !pc_sim_is_listed("race", write_site, site)) {
            pc_sim_passable_fault("race", write_site, site,
                                  "a bulk copy reads %s, and no fence.proxy.async has followed its write\n"
                                  "write by %s at %s\nread by %s",
                                  pc_sim_place_text(region, next).text,
                                  pc_sim_thread_text(write->thread_id).text,
                                  pc_sim_site_text(write_site).text, pc_sim_actor_text(site).text);
        }
        return;
    }
}

void pc_sim_observe_updates(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site) {
    const uint32_t kind = PC_SIM_ATOMIC | PC_SIM_WRITE;
    const pc_sim_cells cells = pc_sim_cells_of(region, address, address + bytes);
    for (pc_sim_cell *cell = cells.first; cell < cells.first + cells.count; cell++) {
        for (pc_sim_access *other = cell->others; other < cell->others + 2; other++) {
            if (other->stamp % PC_SIM_KINDS == kind) {
                *other = (pc_sim_access){pc_sim.now | kind, pc_sim.thread_id, (uint32_t)site};
            }
        }
    }
}

PC_SIM_INLINE bool conflicts(const pc_sim_access *earlier, uint32_t kind) {
    const uint32_t either = earlier->stamp | kind;
    const uint32_t both = earlier->stamp & kind;
    const uint32_t apart = earlier->thread_id ^ pc_sim.thread_id;
    if ((either & PC_SIM_WRITE) == 0) {
        return false;
    }
    return (both & PC_SIM_ATOMIC) == 0 || ((both & PC_SIM_VOLATILE) != 0 && apart < pc_sim.wave_size) ||
           ((either & PC_SIM_NARROW) != 0 && apart >= PC_SIM_MOST_THREADS);
}

static bool involves_peek(const pc_sim_race *race) {
    const uint32_t earlier_kind = race->earlier.stamp % PC_SIM_KINDS;
    const uintptr_t earlier_site = pc_sim_whole_site(&race->earlier, race->site);
    if (pc_sim.spec_rules || ((earlier_kind | race->kind) & PC_SIM_ATOMIC) == 0) {
        return false;
    }
    return race->kind == PC_SIM_READ
               ? pc_sim_is_peek(race->site, earlier_site)
               : earlier_kind == PC_SIM_READ && pc_sim_is_peek(earlier_site, race->site);
}

/* A thread whose poll saw the word's present value has seen the updates that made it. */
static bool has_polled_result(const pc_sim_race *race) {
    const pc_sim_thread *thread = pc_sim.thread;
    return !pc_sim.spec_rules && race->earlier.stamp % PC_SIM_KINDS == (PC_SIM_ATOMIC | PC_SIM_WRITE) &&
           (race->kind & PC_SIM_ATOMIC) == 0 && thread->polled_address == race->address &&
           race->bytes <= sizeof thread->polled_value &&
           memcmp(&thread->polled_value, pc_sim_pointer(race->address), race->bytes) == 0;
}

/* For a conflict that the quick test of order could not rule out. Returns whether it is a race between two
 * stores, whose verdict must wait. */
static bool examine(const pc_sim_access *earlier, pc_sim_race race) {
    const bool writes = (race.kind & PC_SIM_WRITE) != 0;
    race.earlier = *earlier;
    if ((writes && (earlier->stamp & PC_SIM_WRITE) == 0 && pc_sim_has_read_before(earlier)) ||
        involves_peek(&race) || has_polled_result(&race) || pc_sim_has_seen(earlier)) {
        return false;
    }
    if (!writes || earlier->stamp % PC_SIM_KINDS != race.kind || (race.kind & PC_SIM_NARROW) != 0 ||
        race.bytes > sizeof conflict.first_value) {
        report_race(&race, false);
        return false;
    }
    if (!pc_sim.write_conflict) {
        conflict.race = race;
        hidden.bytes = 0; /* in case a fault left it unsettled */
        memcpy(conflict.first_value, pc_sim_pointer(race.address), race.bytes);
        pc_sim.write_conflict = true;
    }
    conflict.race.earlier.stamp |= earlier->stamp & PC_SIM_UNDEFINED;
    return true;
}

void pc_sim_show_briefly(uintptr_t address, const void *value, uint32_t bytes) {
    hidden.address = address;
    hidden.bytes = bytes;
    memcpy(hidden.value, pc_sim_pointer(address), bytes);
    memcpy(pc_sim_pointer(address), value, bytes);
    pc_sim.write_conflict = true;
}

void pc_sim_report_write_conflict(void) {
    const pc_sim_race *race = &conflict.race;
    pc_sim.write_conflict = false;
    if (hidden.bytes > 0) {
        memcpy(pc_sim_pointer(hidden.address), hidden.value, hidden.bytes);
        hidden.bytes = 0;
        return;
    }
    const bool same_value = (race->earlier.stamp & PC_SIM_UNDEFINED) == 0 &&
                            memcmp(conflict.first_value, pc_sim_pointer(race->address), race->bytes) == 0;
    if (same_value || !pc_sim_defer_race(race)) {
        report_race(race, same_value);
    }
}

PC_SIM_INLINE void check_against(const pc_sim_access *earlier, const pc_sim_race *now, pc_sim_access *rival) {
    if (conflicts(earlier, now->kind) && !pc_sim_is_plainly_past(earlier) && examine(earlier, *now)) {
        *rival = *earlier;
    }
}

/* One written byte is enough: the copy of a struct reads its padding too. */
bool pc_sim_check_access(pc_sim_region *region, uintptr_t address, size_t bytes, uint32_t kind, bool reads,
                         uintptr_t site) {
    const pc_sim_race now = {region, address, bytes, kind, pc_sim.thread_id, site, {0}};
    uint32_t stamps = 0;
    pc_sim_cause cause = 0;
    for (uintptr_t next = address; next < address + bytes;) {
        const pc_sim_cells cells = pc_sim_cells_of(region, next, address + bytes);
        for (pc_sim_cell *cell = cells.first; cell < cells.first + cells.count; cell++) {
            pc_sim_access rival = {0};
            stamps |= cell->write.stamp;
            cause = (cell->write.stamp & PC_SIM_UNDEFINED) != 0 ? cell->cause : cause;
            check_against(&cell->write, &now, &rival);
            check_against(&cell->others[0], &now, &rival);
            check_against(&cell->others[1], &now, &rival);
            pc_sim_record_access(cell, kind, site);
            if (kind == PC_SIM_WRITE) {
                cell->others[0] = rival; /* even if the values agree, it races with what follows */
            }
        }
        next += (size_t)cells.count << cells.shift;
    }
    if (reads && (stamps & PC_SIM_UNDEFINED) != 0) {
        return !pc_sim_report_use(cause, "a read", site);
    }
    if (reads && stamps == 0 && !region->initialised) {
        return !pc_sim_report_unwritten(region, address, site);
    }
    pc_sim.changes += kind == PC_SIM_WRITE && region->space != PC_SIM_SHARED;
    return true;
}
