#include "sim/detect/region.h"

#include "sim/common/host_memory.h"
#include "sim/detect/shadow.h"
#include "sim/detect/symbols.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TOUCHES = 256,
    MOST_SAVED_BYTES = 1 << 16,
    CLOSE_BYTES = 1 << 20,
    UNDERRUN_WEIGHT = 64 /* an index seldom runs far below 0, but often far past the end */
};

static pc_sim_region *regions;

typedef struct touch {
    uintptr_t site;
    const pc_sim_region *region;
    uint32_t launch_time;
} touch;

/* A ring of the latest sites to have come to a region, since one was last removed. */
static struct {
    touch items[MOST_TOUCHES];
    size_t count;
} touches;

pc_sim_region *pc_sim_add_region(pc_sim_region region) {
    pc_sim_region *added = pc_sim_need(malloc(sizeof *added));
    *added = region;
    pc_sim_create_shadow(added);
    pc_sim_region **link = &regions;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = added;
    return added;
}

static void save(pc_sim_region *region) {
    if ((region->space == PC_SIM_VARIABLE || region->space == PC_SIM_ALLOCATED) && region->bytes > 0 &&
        region->bytes <= MOST_SAVED_BYTES) {
        region->saved = region->saved != NULL ? region->saved : pc_sim_need(malloc(region->bytes));
        memcpy(region->saved, pc_sim_pointer(region->start), region->bytes);
    }
}

void pc_sim_save_regions(void) {
    for (pc_sim_region *region = regions; region != NULL; region = region->next) {
        save(region);
    }
}

/* A constant may lie in pages that cannot be written. */
void pc_sim_restore_regions(void) {
    for (const pc_sim_region *region = regions; region != NULL; region = region->next) {
        if (region->saved != NULL &&
            memcmp(pc_sim_pointer(region->start), region->saved, region->bytes) != 0) {
            memcpy(pc_sim_pointer(region->start), region->saved, region->bytes);
        }
    }
}

/* A variable may be added in a launch, at its first use. */
pc_sim_region *pc_sim_add_variable(const pc_sim_symbol *symbol) {
    pc_sim_region *added = pc_sim_add_region((pc_sim_region){.start = symbol->start,
                                                             .bytes = symbol->bytes,
                                                             .space = PC_SIM_VARIABLE,
                                                             .initialised = true,
                                                             .name = symbol->name});
    save(added);
    return added;
}

void pc_sim_remove_region(pc_sim_region *region) {
    pc_sim_region **link = &regions;
    while (*link != region) {
        link = &(*link)->next;
    }
    *link = region->next;
    memset(pc_sim.likely_regions, 0, sizeof pc_sim.likely_regions);
    touches.count = 0;
    pc_sim_destroy_shadow(region);
    free(region->saved);
    free(region);
}

void pc_sim_reset_regions(void) {
    for (pc_sim_region *region = regions, *next = NULL; region != NULL; region = next) {
        next = region->next;
        if (region->space == PC_SIM_ARRAY) {
            pc_sim_remove_region(region);
        } else {
            pc_sim_forget_accesses(region);
        }
    }
}

pc_sim_region *pc_sim_first_region(void) {
    return regions;
}

pc_sim_region *pc_sim_find_region(uintptr_t address, size_t bytes) {
    pc_sim_region *region = regions;
    while (region != NULL && !pc_sim_holds(region, address, bytes)) {
        region = region->next;
    }
    return region;
}

pc_sim_region *pc_sim_region_starting_at(uintptr_t address, pc_sim_space space) {
    pc_sim_region *region = regions;
    while (region != NULL && (region->start != address || region->space != space)) {
        region = region->next;
    }
    return region;
}

bool pc_sim_overlaps_region(uintptr_t address, size_t bytes) {
    const pc_sim_region *region = regions;
    while (region != NULL && address - region->start >= region->bytes && region->start - address >= bytes) {
        region = region->next;
    }
    return region != NULL;
}

/* An index that wraps moves the address by a multiple of 2^32, whatever the size of the items. */
static int64_t wrapped_offset(const pc_sim_region *region, uintptr_t address) {
    return (int32_t)(uint32_t)(address - region->start);
}

bool pc_sim_has_wrapped(const pc_sim_region *region, uintptr_t address) {
    const int64_t offset = (int64_t)(address - region->start);
    const int64_t wrapped = wrapped_offset(region, address);
    return wrapped != offset && offset >= -PC_SIM_FARTHEST_STRAY && offset <= PC_SIM_FARTHEST_STRAY &&
           wrapped > -CLOSE_BYTES && wrapped < (int64_t)region->bytes + CLOSE_BYTES;
}

static uint64_t distance(const pc_sim_region *region, uintptr_t address) {
    const bool wrapped = pc_sim_has_wrapped(region, address);
    const int64_t offset = wrapped ? wrapped_offset(region, address) : (int64_t)(address - region->start);
    if (offset < 0) {
        return offset < -PC_SIM_FARTHEST_STRAY ? UINT64_MAX : (uint64_t)-offset * UNDERRUN_WEIGHT;
    }
    return (uint64_t)offset < region->bytes ? wrapped : (uint64_t)offset - region->bytes + 2;
}

bool pc_sim_is_wild(const pc_sim_region *region, uintptr_t address) {
    return region == NULL || distance(region, address) > (uint64_t)CLOSE_BYTES * UNDERRUN_WEIGHT;
}

const pc_sim_region *pc_sim_nearer_region(const pc_sim_region *a, const pc_sim_region *b, uintptr_t address) {
    return a == NULL || distance(b, address) < distance(a, address) ? b : a;
}

const pc_sim_region *pc_sim_nearest_region(uintptr_t address) {
    const pc_sim_region *nearest = NULL;
    for (const pc_sim_region *region = regions; region != NULL; region = region->next) {
        nearest = pc_sim_nearer_region(nearest, region, address);
    }
    for (uint32_t slot = 0; pc_sim.thread != NULL && slot < pc_sim.block->variable_count; slot++) {
        nearest = pc_sim_nearer_region(nearest, &pc_sim.block->variables[slot], address);
    }
    return nearest;
}

void pc_sim_record_touch(uintptr_t site, const pc_sim_region *region) {
    if (region != NULL) {
        touches.items[touches.count++ % MOST_TOUCHES] = (touch){site, region, pc_sim.launch_time};
    }
}

const pc_sim_region *pc_sim_meant_region(uintptr_t address, uintptr_t site) {
    const pc_sim_region *nearest = pc_sim_nearest_region(address);
    const pc_sim_region *touched = NULL;
    for (const touch *each = touches.items;
         each < touches.items + (touches.count < MOST_TOUCHES ? touches.count : MOST_TOUCHES); each++) {
        touched = each->site == site && each->launch_time == pc_sim.launch_time
                      ? pc_sim_nearer_region(touched, each->region, address)
                      : touched;
    }
    if (pc_sim_is_wild(nearest, address)) {
        return touched;
    }
    /* Shared variables lie far from all else, and a function may take both kinds of pointer. */
    return touched == NULL ||
                   (nearest->space == PC_SIM_SHARED && distance(nearest, address) < PC_SIM_VARIABLE_SPAN / 4)
               ? nearest
               : touched;
}
