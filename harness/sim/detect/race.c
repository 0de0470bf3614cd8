#include "sim/detect/race.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/lines.h"
#include "sim/detect/lockstep.h"
#include "sim/detect/order.h"
#include "sim/detect/shadow.h"

#include <string.h>

/* The access being checked. */
typedef struct new_access {
    const pc_sim_region *region;
    uintptr_t address;
    size_t bytes;
    uint32_t kind;
    uintptr_t site;
} new_access;

typedef struct data_race {
    const pc_sim_region *region;
    uintptr_t address;
    pc_sim_access earlier;
    uint32_t thread_id;
    uint32_t kind;
    uintptr_t site;
} data_race;

/* Two conflicting writes, the second of which may not have reached memory yet. */
static struct {
    data_race race;
    size_t bytes;
    unsigned char first_value[256];
} conflict;

static const char *missing_order_text(uint32_t apart) {
    if (apart < pc_sim.wave_size) {
        return "no barrier or __syncwarp lies between them, and lanes do not run in lockstep";
    }
    return apart < PC_SIM_MOST_THREADS ? "no barrier lies between them"
                                       : "between blocks it takes a fence, a flag and another fence";
}

static void report_race(const data_race *race, bool same_value) {
    if (same_value && !pc_sim_wants_note()) {
        return;
    }
    const pc_sim_access *earlier = &race->earlier;
    /* The shadow keeps only the low half of a site, so the high half comes from this one. */
    const int64_t back = (int32_t)(earlier->site - (uint32_t)race->site);
    const uintptr_t earlier_site = race->site + (uintptr_t)back;
    if (pc_sim_site_suppressed("race", earlier_site) || pc_sim_site_suppressed("race", race->site)) {
        return;
    }
    const uint32_t apart = earlier->thread_id ^ race->thread_id;
    if (apart < pc_sim.wave_size && race->kind == PC_SIM_WRITE && (earlier->stamp & PC_SIM_WRITE) == 0 &&
        race->region->space == PC_SIM_SHARED && pc_sim_needs_lockstep(race->site)) {
        return;
    }
    (same_value ? pc_sim_note : pc_sim_fault)(
        "race", "%s %s: %s\n%s by %s at %s\n%s by %s at %s",
        same_value ? "two threads write the same value to" : "unordered accesses to",
        pc_sim_place_text(race->region, race->address).text, missing_order_text(apart),
        pc_sim_kind_text(earlier->stamp), pc_sim_thread_text(earlier->thread_id).text,
        pc_sim_site_text(earlier_site).text, pc_sim_kind_text(race->kind),
        pc_sim_thread_text(race->thread_id).text, pc_sim_site_text(race->site).text);
}

bool pc_sim_report_unwritten(const pc_sim_region *region, uintptr_t address, uintptr_t site) {
    if (pc_sim_site_suppressed("uninit", site)) {
        return false;
    }
    pc_sim_provisional_fault("uninit", "read of %s, which nothing has written\nby %s",
                             pc_sim_place_text(region, address).text, pc_sim_actor_text(site).text);
    return true;
}

PC_SIM_INLINE bool conflicts(const pc_sim_access *earlier, uint32_t kind) {
    const uint32_t both = earlier->stamp & kind;
    if (((earlier->stamp | kind) & PC_SIM_WRITE) == 0) {
        return false;
    }
    return (both & PC_SIM_ATOMIC) == 0 ||
           ((both & PC_SIM_VOLATILE) != 0 && (earlier->thread_id ^ pc_sim.thread_id) < pc_sim.wave_size);
}

/* For a conflict that the quick test of order could not rule out. */
static void examine(const pc_sim_access *earlier, const new_access *now) {
    if (pc_sim_has_seen(earlier)) {
        return;
    }
    const data_race race = {now->region, now->address, *earlier, pc_sim.thread_id, now->kind, now->site};
    const bool like_writes = (now->kind & PC_SIM_WRITE) != 0 && earlier->stamp % PC_SIM_TICK == now->kind;
    if (!like_writes || now->bytes > sizeof conflict.first_value) {
        report_race(&race, false);
    } else if (!pc_sim.write_conflict) {
        conflict.race = race;
        conflict.bytes = now->bytes;
        memcpy(conflict.first_value, pc_sim_pointer(now->address), now->bytes);
        pc_sim.write_conflict = true;
    }
}

void pc_sim_report_write_conflict(void) {
    pc_sim.write_conflict = false;
    report_race(&conflict.race,
                memcmp(conflict.first_value, pc_sim_pointer(conflict.race.address), conflict.bytes) == 0);
}

PC_SIM_INLINE void check_against(const pc_sim_access *earlier, const new_access *now) {
    if (conflicts(earlier, now->kind) && !pc_sim_is_plainly_past(earlier)) {
        examine(earlier, now);
    }
}

/* One written byte is enough: the copy of a struct reads its padding too. */
bool pc_sim_check_access(pc_sim_region *region, uintptr_t address, size_t bytes, uint32_t kind, bool reads,
                         uintptr_t site) {
    const new_access now = {region, address, bytes, kind, site};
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
            pc_sim_record_access(cell, kind, site);
            if (kind == PC_SIM_WRITE && pc_sim.write_conflict) {
                cell->others[0] = last_write; /* even if the values agree, it races with what follows */
            }
        }
        next += (size_t)cells.count << cells.shift;
    }
    if (reads && !written && !region->initialised) {
        return !pc_sim_report_unwritten(region, address, site);
    }
    pc_sim.changes += kind == PC_SIM_WRITE && region->space != PC_SIM_SHARED;
    return true;
}
