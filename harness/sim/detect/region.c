#include "sim/detect/region.h"

#include "sim/common/host_memory.h"
#include "sim/detect/shadow.h"
#include "sim/detect/symbols.h"

#include <stdlib.h>
#include <string.h>

static pc_sim_region *regions;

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

pc_sim_region *pc_sim_add_variable(const pc_sim_symbol *symbol) {
    return pc_sim_add_region((pc_sim_region){.start = symbol->start,
                                             .bytes = symbol->bytes,
                                             .space = PC_SIM_VARIABLE,
                                             .initialised = true,
                                             .name = symbol->name});
}

void pc_sim_remove_region(pc_sim_region *region) {
    pc_sim_region **link = &regions;
    while (*link != region) {
        link = &(*link)->next;
    }
    *link = region->next;
    memset(pc_sim.likely_regions, 0, sizeof pc_sim.likely_regions);
    pc_sim_destroy_shadow(region);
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

static uintptr_t distance(const pc_sim_region *region, uintptr_t address) {
    const uintptr_t end = region->start + region->bytes;
    return address < region->start ? region->start - address : address < end ? 0 : address - end + 1;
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
