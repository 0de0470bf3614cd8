#include "sim/detect/describe.h"

#include "run/device/simulator.h"
#include "sim/detect/lines.h"
#include "sim/detect/region.h"
#include "sim/detect/shadow.h"
#include "sim/detect/suppression.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

pc_sim_text pc_sim_format(const char *format, ...) {
    pc_sim_text made;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static void (*file_watcher)(const char *path);

void primcheck_watch_files(void (*tell)(const char *path)) {
    file_watcher = tell;
}

/* The file and its folder are enough to find the line, and to suppress it. */
pc_sim_text pc_sim_line_text(pc_sim_line line) {
    if (line.file == NULL) {
        return pc_sim_format("an unknown line (the module has no line table)");
    }
    if (file_watcher != NULL) {
        file_watcher(line.file);
    }
    const char *last_slash = strrchr(line.file, '/');
    const char *slash_before =
        last_slash == NULL ? NULL : memrchr(line.file, '/', (size_t)(last_slash - line.file));
    const char *file = slash_before == NULL ? line.file : slash_before + 1;
    return line.number == 0 ? pc_sim_format("an unknown line of %s", file)
                            : pc_sim_format("%s:%u", file, line.number);
}

pc_sim_text pc_sim_site_text(uintptr_t site) {
    pc_sim_line lines[PC_SIM_SHOWN_LINES];
    const size_t count = pc_sim_site_lines(site, lines, PC_SIM_SHOWN_LINES);
    pc_sim_text made = pc_sim_line_text(lines[0]);
    for (size_t index = 1; index < count; index++) {
        made = pc_sim_format("%s, from %s", made.text, pc_sim_line_text(lines[index]).text);
    }
    return made;
}

pc_sim_text pc_sim_innermost_text(uintptr_t site) {
    pc_sim_line line;
    pc_sim_site_lines(site, &line, 1);
    return pc_sim_line_text(line);
}

static pc_sim_text index_text(uint64_t number, uint3 size) {
    const uint3 index = pc_sim_unflatten(number, size);
    return size.y == 1 && size.z == 1 ? pc_sim_format("%u", index.x)
                                      : pc_sim_format("(%u, %u, %u)", index.x, index.y, index.z);
}

pc_sim_thread_name pc_sim_name_thread(uint32_t thread_id) {
    const pc_sim_origin *origin = &pc_sim.origins[thread_id / PC_SIM_MOST_THREADS];
    const pc_sim_grid *grid = origin->grid;
    return (pc_sim_thread_name){thread_id % PC_SIM_MOST_THREADS, grid->number, origin->block_number,
                                grid->kernel.block_size, grid->kernel.grid_size};
}

pc_sim_text pc_sim_name_text(pc_sim_thread_name name) {
    return pc_sim_format("thread %s of block %s%s", index_text(name.number, name.block_size).text,
                         index_text(name.block_number, name.grid_size).text,
                         name.grid_number == 0 ? ""
                                               : pc_sim_format(" of child grid %u", name.grid_number).text);
}

pc_sim_text pc_sim_thread_text(uint32_t thread_id) {
    return pc_sim_name_text(pc_sim_name_thread(thread_id));
}

pc_sim_text pc_sim_region_text(const pc_sim_region *region) {
    const bool named = region->space == PC_SIM_SHARED && strchr(region->name, ' ') == NULL;
    return pc_sim_format("%s%s", named ? "shared variable " : "", region->name);
}

bool pc_sim_is_near(const pc_sim_region *region, uintptr_t address) {
    if (region == NULL) {
        return false;
    }
    const int64_t offset = (int64_t)(address - region->start);
    return offset >= -PC_SIM_FARTHEST_STRAY && offset <= PC_SIM_FARTHEST_STRAY;
}

pc_sim_text pc_sim_place_text(const pc_sim_region *region, uintptr_t address) {
    if (!pc_sim_is_near(region, address)) {
        return pc_sim_format(address < 4096 ? "a null pointer" : "an address far from every array");
    }
    const int64_t offset = (int64_t)(address - region->start);
    /* Only a struct has such a width, and is rightly read in parts. */
    const int64_t width = region->item_bytes;
    if ((width & (width - 1)) != 0 && offset % width != 0) {
        const int64_t byte = (offset % width + width) % width;
        return pc_sim_format("byte %ld of %s[%ld]", byte, region->name, (offset - byte) / width);
    }
    if (width == 0 || offset % width != 0) {
        return pc_sim_format("byte %ld of %s", offset, pc_sim_region_text(region).text);
    }
    return pc_sim_format("%s[%ld]", region->name, offset / width);
}

const char *pc_sim_kind_text(uint32_t kind) {
    static const char *const names[PC_SIM_KINDS] = {
        "read",
        "write",
        "atomic read",
        "atomic write",
        "",
        "",
        "volatile read",
        "volatile write",
        "",
        "",
        "block-scope atomic read",
        "block-scope atomic write",
    };
    return names[kind % PC_SIM_KINDS];
}

pc_sim_text pc_sim_actor_text(uintptr_t site) {
    return pc_sim_format("%s at %s",
                         pc_sim.thread == NULL ? "the host" : pc_sim_thread_text(pc_sim.thread->id).text,
                         pc_sim_site_text(site).text);
}
