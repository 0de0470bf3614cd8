#include "sim/detect/undefined.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/further.h"
#include "sim/detect/lines.h"
#include "sim/detect/order.h"

#include <string.h>

/* A pc_sim_cause is a serial number times MOST_FIRSTS, plus an index into `firsts`. */
enum {
    MOST_FIRSTS = 1024,
    MOST_RECENT = 8192,
};

typedef enum cause_kind {
    UNWRITTEN_READ,
    RACING_WRITES,
    ABSENT_LANE,
} cause_kind;

/* It may be reported in a later launch, when its block and its region are gone. */
typedef struct cause_record {
    pc_sim_cause number;
    cause_kind kind;
    bool suppressed;
    uint32_t apart; /* the exclusive or of the writers' ids, or the absent lane */
    uint32_t write_kind;
    uintptr_t sites[2]; /* the same twice, but for racing writes */
    pc_sim_thread_name threads[2];
    pc_sim_region region;
    uintptr_t address;
} cause_record;

/* When a cause has left the ring, the first one of the same kind and sites stands for it. */
static struct {
    cause_record firsts[MOST_FIRSTS];
    cause_record recent[MOST_RECENT];
    uint32_t first_count;
    uint32_t serial;
} causes;

void pc_sim_forget_causes(void) {
    causes.first_count = 0;
    causes.serial = 0;
}

static const char *check_of(const cause_record *cause) {
    return cause->kind == RACING_WRITES ? "race" : "uninit";
}

static bool is_suppressed(const cause_record *cause) {
    return pc_sim_site_suppressed(check_of(cause), cause->sites[0]) ||
           pc_sim_site_suppressed(check_of(cause), cause->sites[1]);
}

static bool is_like(const cause_record *a, const cause_record *b) {
    return a->kind == b->kind && a->sites[0] == b->sites[0] && a->sites[1] == b->sites[1];
}

static const cause_record *keep(cause_record cause) {
    uint32_t index = 0;
    while (index < causes.first_count && !is_like(&causes.firsts[index], &cause)) {
        index++;
    }
    if (index == causes.first_count) {
        index = index < MOST_FIRSTS ? causes.first_count++ : MOST_FIRSTS - 1;
        causes.firsts[index] = cause;
        causes.firsts[index].suppressed = is_suppressed(&cause);
    }
    cause.suppressed = causes.firsts[index].suppressed;
    cause.number = causes.serial++ * MOST_FIRSTS + index;
    cause_record *kept = &causes.recent[cause.number / MOST_FIRSTS % MOST_RECENT];
    *kept = cause;
    return kept;
}

static const cause_record *record_of(pc_sim_cause cause) {
    const cause_record *recent = &causes.recent[cause / MOST_FIRSTS % MOST_RECENT];
    return recent->number == cause ? recent : &causes.firsts[cause % MOST_FIRSTS];
}

static cause_record own_cause(cause_kind kind, uintptr_t site) {
    return (cause_record){
        .kind = kind, .sites = {site, site}, .threads = {pc_sim_name_thread(pc_sim.thread_id)}};
}

pc_sim_undefined pc_sim_read_unwritten(const pc_sim_region *region, uintptr_t address, uint32_t unwritten,
                                       uintptr_t site) {
    cause_record read = own_cause(UNWRITTEN_READ, site);
    read.region = *region;
    read.address = address + (uint32_t)__builtin_ctz(unwritten);
    const cause_record *kept = keep(read);
    return (pc_sim_undefined){kept->suppressed ? 0 : unwritten, kept->number};
}

pc_sim_undefined pc_sim_find_undefined(const pc_sim_region *region, uintptr_t address, uint32_t bytes,
                                       uintptr_t site) {
    pc_sim_undefined found = {0};
    uint32_t unwritten = 0;
    for (uint32_t byte = 0, width = 0; byte < bytes; byte += width) {
        const pc_sim_cell *cell = pc_sim_cell_at(region, address + byte);
        width = pc_sim_bytes_alike(region, address + byte, bytes - byte);
        const uint32_t bits = ((1U << width) - 1) << byte;
        if ((cell->write.stamp & PC_SIM_UNDEFINED) != 0) {
            found.cause = found.bytes == 0 ? cell->cause : found.cause;
            found.bytes |= bits;
        } else if (cell->write.stamp == 0 && !region->initialised) {
            unwritten |= bits;
        }
    }
    if (unwritten == 0) {
        return found;
    }
    const pc_sim_undefined read = pc_sim_read_unwritten(region, address, unwritten, site);
    return (pc_sim_undefined){found.bytes | read.bytes, found.bytes != 0 ? found.cause : read.cause};
}

pc_sim_cause pc_sim_absent_lane(uint32_t lane, uintptr_t site) {
    cause_record shuffle = own_cause(ABSENT_LANE, site);
    shuffle.apart = lane;
    return keep(shuffle)->number;
}

static pc_sim_text actor_text(const cause_record *cause, size_t index) {
    return pc_sim_format("%s at %s", pc_sim_name_text(cause->threads[index]).text,
                         pc_sim_site_text(cause->sites[index]).text);
}

bool pc_sim_report_use(pc_sim_cause cause, const char *use, uintptr_t site) {
    const cause_record *record = record_of(cause);
    if (pc_sim_site_suppressed(check_of(record), site) || is_suppressed(record) ||
        pc_sim_is_listed(check_of(record), record->sites[0], record->sites[1])) {
        return false;
    }
    const pc_sim_text place = pc_sim_place_text(&record->region, record->address);
    const pc_sim_text user = pc_sim_format("the value reaches %s by %s", use, pc_sim_actor_text(site).text);
    if (record->kind == RACING_WRITES) {
        const char *kind = pc_sim_kind_text(record->write_kind);
        pc_sim_passable_fault("race", record->sites[0], record->sites[1],
                              "unordered accesses to %s: %s\n%s by %s\n%s by %s\n%s", place.text,
                              pc_sim_missing_order_text(record->apart), kind, actor_text(record, 0).text,
                              kind, actor_text(record, 1).text, user.text);
    } else if (record->kind == UNWRITTEN_READ) {
        return pc_sim_unwritten_fault(record->sites[0], "read of %s, which nothing has written\nby %s\n%s",
                                      place.text, actor_text(record, 0).text, user.text);
    } else {
        pc_sim_passable_fault("uninit", record->sites[0], record->sites[1],
                              "shuffle from lane %u, which takes no part in it\nby %s\n%s", record->apart,
                              actor_text(record, 0).text, user.text);
    }
    return pc_sim.stopped;
}

bool pc_sim_is_output(const pc_sim_region *region) {
    return region->space == PC_SIM_ARRAY
               ? strstr(region->name, "scratch") == NULL
               : region->space == PC_SIM_MANAGED || region->space == PC_SIM_REGISTERED;
}

static void mark(const pc_sim_region *region, uintptr_t address, size_t bytes, pc_sim_cause cause) {
    for (uintptr_t next = address; next < address + bytes;) {
        const pc_sim_cells cells = pc_sim_cells_of(region, next, address + bytes);
        for (pc_sim_cell *cell = cells.first; cell < cells.first + cells.count; cell++) {
            cell->write.stamp |= PC_SIM_WRITE | PC_SIM_UNDEFINED;
            cell->cause = cause;
            /* A write that raced with this one stays in the cell, and so does the doubt about its value. */
            for (pc_sim_access *other = cell->others; other < cell->others + 2; other++) {
                other->stamp |= (other->stamp & PC_SIM_WRITE) != 0 ? PC_SIM_UNDEFINED : 0;
            }
        }
        next += (size_t)cells.count << cells.shift;
    }
}

void pc_sim_store_undefined(const pc_sim_region *region, uintptr_t address, pc_sim_undefined stored,
                            uintptr_t site) {
    if (pc_sim_is_output(region)) {
        const uintptr_t first = address + (uint32_t)__builtin_ctz(stored.bytes);
        pc_sim_report_use(stored.cause,
                          pc_sim_format("%s, in a store", pc_sim_place_text(region, first).text).text, site);
        return;
    }
    for (uint32_t left = stored.bytes; left != 0;) {
        const uint32_t first = (uint32_t)__builtin_ctz(left);
        const uint32_t count = (uint32_t)__builtin_ctz(~(left >> first));
        mark(region, address + first, count, stored.cause);
        left &= UINT32_MAX << (first + count);
    }
}

bool pc_sim_defer_race(const pc_sim_race *race) {
    if (pc_sim.spec_rules || pc_sim_is_output(race->region) || race->region->space == PC_SIM_VARIABLE) {
        return false;
    }
    const cause_record *kept = keep((cause_record){
        .kind = RACING_WRITES,
        .apart = race->earlier.thread_id ^ race->thread_id,
        .write_kind = race->kind,
        .sites = {pc_sim_whole_site(&race->earlier, race->site), race->site},
        .threads = {pc_sim_name_thread(race->earlier.thread_id), pc_sim_name_thread(race->thread_id)},
        .region = *race->region,
        .address = race->address,
    });
    if (!kept->suppressed) {
        mark(race->region, race->address, race->bytes, kept->number);
    }
    return true;
}

void pc_sim_check_copied(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site) {
    for (size_t done = 0; causes.first_count > 0 && done < bytes; done++) {
        const pc_sim_cell *cell = pc_sim_cell_at(region, address + done);
        if ((cell->write.stamp & PC_SIM_UNDEFINED) != 0 && record_of(cell->cause)->kind == RACING_WRITES &&
            pc_sim_report_use(cell->cause, "a copy", site)) {
            return;
        }
    }
}
