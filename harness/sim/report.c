/* The wording of findings about memory. They hold no address, so a replay gives the same text. */
#include "sim/report.h"
#include "sim/execute.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_LINES = 3 /* of one access */
};

/* Further from every array than an index of 32 bits can reach, an address has nothing to do with them. */
static const int64_t farthest_stray = INT64_C(1) << 37;

PC_SIM_PRINTF(1) static pc_sim_text text(const char *format, ...) {
    pc_sim_text made;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

/* The file and its folder: enough to find it, and to suppress it. */
pc_sim_text pc_sim_line_text(pc_sim_line line) {
    if (line.file == NULL) {
        return text("an unknown line (the module has no line table)");
    }
    const char *start = line.file + strlen(line.file);
    for (uint32_t slashes = 0; start > line.file && (start[-1] != '/' || ++slashes < 2);) {
        start--;
    }
    return text("%s:%u", start, line.number);
}

pc_sim_text pc_sim_site_text(uintptr_t site) {
    pc_sim_line lines[MOST_LINES];
    const size_t count = pc_sim_site_lines(site, lines, MOST_LINES);
    pc_sim_text made = pc_sim_line_text(lines[0]);
    for (size_t index = 1; index < count; index++) {
        made = text("%s, from %s", made.text, pc_sim_line_text(lines[index]).text);
    }
    return made;
}

static pc_sim_text index_text(uint64_t number, uint3 size) {
    const uint3 index = pc_sim_unflatten(number, size);
    return size.y == 1 && size.z == 1 ? text("%u", index.x) : text("(%u, %u, %u)", index.x, index.y, index.z);
}

pc_sim_text pc_sim_thread_text(uint32_t thread_id) {
    uint64_t block_number = 0;
    const pc_sim_grid *grid = pc_sim_origin(thread_id, &block_number);
    return text("thread %s of block %s%s",
                index_text(thread_id % PC_SIM_MOST_THREADS, grid->kernel.block_size).text,
                index_text(block_number, grid->kernel.grid_size).text,
                grid->number == 0 ? "" : text(" of child grid %u", grid->number).text);
}

static pc_sim_text region_text(const pc_sim_region *region) {
    const bool named = region->space == PC_SIM_SHARED && strchr(region->name, ' ') == NULL;
    return text("%s%s", named ? "shared variable " : "", region->name);
}

pc_sim_text pc_sim_place_text(const pc_sim_region *region, uintptr_t address) {
    const int64_t offset = region == NULL ? INT64_MAX : (int64_t)(address - region->start);
    if (offset > farthest_stray || offset < -farthest_stray) {
        return text(address < 4096 ? "a null pointer" : "an address far from every array");
    }
    if (region->item_bytes == 0 || offset % region->item_bytes != 0) {
        return text("byte %ld of %s", offset, region_text(region).text);
    }
    return text("%s[%ld]", region->name, offset / region->item_bytes);
}

static const char *kind_text(uint32_t kind) {
    static const char *const names[PC_SIM_TICK] = {
        "read", "write", "atomic read", "atomic write", "", "", "volatile read", "volatile write",
    };
    return names[kind % PC_SIM_TICK];
}

static pc_sim_text actor_text(uintptr_t site) {
    return text("%s at %s", pc_sim.thread == NULL ? "the host" : pc_sim_thread_text(pc_sim.thread->id).text,
                pc_sim_site_text(site).text);
}

static const char *missing_text(uint32_t apart) {
    if (apart < pc_sim.wave_size) {
        return "no barrier or __syncwarp lies between them, and lanes do not run in lockstep";
    }
    return apart < PC_SIM_MOST_THREADS ? "no barrier lies between them"
                                       : "between blocks it takes a fence, a flag and another fence";
}

void pc_sim_report_race(const pc_sim_race *race, bool same_value) {
    if (same_value && !pc_sim_wants_note()) {
        return;
    }
    const pc_sim_access *earlier = &race->earlier;
    const int64_t back = (int32_t)(earlier->site - (uint32_t)race->site);
    const uintptr_t earlier_site = race->site + (uintptr_t)back;
    if (pc_sim_site_suppressed("race", earlier_site) || pc_sim_site_suppressed("race", race->site)) {
        return;
    }
    (same_value ? pc_sim_note : pc_sim_fault)(
        "race", "%s %s: %s\n%s by %s at %s\n%s by %s at %s",
        same_value ? "two threads write the same value to" : "unordered accesses to",
        pc_sim_place_text(race->region, race->address).text,
        missing_text(earlier->thread_id ^ race->thread_id), kind_text(earlier->stamp),
        pc_sim_thread_text(earlier->thread_id).text, pc_sim_site_text(earlier_site).text,
        kind_text(race->kind), pc_sim_thread_text(race->thread_id).text, pc_sim_site_text(race->site).text);
}

void pc_sim_report_stray(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site) {
    if (pc_sim_site_suppressed("bounds", site)) {
        return;
    }
    const pc_sim_region *region = pc_sim_nearest_region(address);
    pc_sim_text size = {""};
    if (region != NULL &&
        address - region->start + (uint64_t)farthest_stray <= 2 * (uint64_t)farthest_stray) {
        size = region->item_bytes == 0
                   ? text("\n%s has %zu bytes", region_text(region).text, region->bytes)
                   : text("\n%s has %zu items", region->name, region->bytes / region->item_bytes);
    }
    pc_sim_fault("bounds", "out of bounds: %zu-byte %s at %s\nby %s%s", bytes, kind_text(kind),
                 pc_sim_place_text(region, address).text, actor_text(site).text, size.text);
}

void pc_sim_report_misaligned(uintptr_t address, uint32_t alignment, uintptr_t site) {
    if (!pc_sim_site_suppressed("bounds", site)) {
        /* The CPU itself may fault on such an access. */
        pc_sim_forbid_passing_over();
        pc_sim_fault("bounds", "misaligned: %s is not on a %u-byte boundary\naccessed by %s",
                     pc_sim_place_text(pc_sim_nearest_region(address), address).text, alignment,
                     actor_text(site).text);
    }
}

void pc_sim_report_index(const char *array_type, int64_t index, uintptr_t site) {
    if (!pc_sim_site_suppressed("bounds", site)) {
        pc_sim_fault("bounds", "out of bounds: index %ld of an array of type %s\nby %s", index, array_type,
                     actor_text(site).text);
    }
}

bool pc_sim_report_unwritten(const pc_sim_region *region, uintptr_t address, uintptr_t site) {
    if (pc_sim_site_suppressed("uninit", site)) {
        return false;
    }
    pc_sim_suspect("uninit", "read of %s, which nothing has written\nby %s",
                   pc_sim_place_text(region, address).text, actor_text(site).text);
    return true;
}

void pc_sim_check_host_access(uintptr_t address, uintptr_t site) {
    const pc_sim_region *region = pc_sim.stopped ? NULL : pc_sim_find_region(address, 1);
    if (region != NULL && (region->space == PC_SIM_ARRAY || region->space == PC_SIM_ALLOCATED)) {
        pc_sim_fail("host code touches %s, which is device memory\nat %s",
                    pc_sim_place_text(region, address).text, pc_sim_site_text(site).text);
    }
}
