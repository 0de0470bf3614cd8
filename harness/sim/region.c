/* The memory that kernels may touch, and the `bounds` check. */
#include "sim/detect.h"
#include "sim/report.h"
#include "sim/runtime.h"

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

static const pc_sim_region *nearer(const pc_sim_region *a, const pc_sim_region *b, uintptr_t address) {
    return a == NULL || distance(b, address) < distance(a, address) ? b : a;
}

const pc_sim_region *pc_sim_nearest_region(uintptr_t address) {
    const pc_sim_region *nearest = NULL;
    for (const pc_sim_region *region = regions; region != NULL; region = region->next) {
        nearest = nearer(nearest, region, address);
    }
    for (uint32_t slot = 0; pc_sim.thread != NULL && slot < pc_sim.block->variable_count; slot++) {
        nearest = nearer(nearest, &pc_sim.block->variables[slot], address);
    }
    return nearest;
}

static bool within(uintptr_t address, size_t bytes, const void *start, size_t size) {
    return pc_sim_holds(&(pc_sim_region){.start = (uintptr_t)start, .bytes = size}, address, bytes);
}

static pc_sim_region *add_variable(const pc_sim_symbol *symbol) {
    return pc_sim_add_region((pc_sim_region){.start = symbol->start,
                                             .bytes = symbol->bytes,
                                             .space = PC_SIM_VARIABLE,
                                             .initialised = true,
                                             .name = symbol->name});
}

pc_sim_status pc_sim_find_variable(const void *variable, size_t *bytes) {
    const pc_sim_symbol *symbol = pc_sim_data_symbol(PC_SIM_SITE, (uintptr_t)variable);
    if (symbol == NULL) {
        return pc_sim_keep(PC_SIM_INVALID_SYMBOL);
    }
    if (pc_sim_find_region(symbol->start, 1) == NULL) {
        add_variable(symbol);
    }
    *bytes = symbol->start + symbol->bytes - (uintptr_t)variable;
    return PC_SIM_SUCCESS;
}

static pc_sim_region *locate_elsewhere(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site) {
    const pc_sim_kernel *kernel = &pc_sim.block->grid->kernel;
    const bool reads = (kind & PC_SIM_WRITE) == 0;
    if (reads && (within(address, bytes, kernel->arguments, kernel->argument_bytes) ||
                  within(address, bytes, &pc_sim_here, sizeof pc_sim_here))) {
        return NULL;
    }
    const pc_sim_symbol *symbol = pc_sim_data_symbol(site, address);
    if (symbol != NULL && symbol->role == PC_SIM_BOOKKEEPING) {
        return NULL;
    }
    if (symbol != NULL && within(address, bytes, pc_sim_pointer(symbol->start), symbol->bytes)) {
        return add_variable(symbol);
    }
    if (reads && (pc_sim_is_constant(site, address) || within(address, bytes, &pc_sim_constructed, 8))) {
        return NULL;
    }
    /* Outside a watch, the harness has named no arrays. */
    if (pc_sim.watching || !pc_sim_is_allocated(address, bytes)) {
        pc_sim_report_stray(address, bytes, kind, site);
    }
    return NULL;
}

pc_sim_region *pc_sim_locate(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site) {
    pc_sim_region *region = pc_sim_shared_region(address, bytes);
    if (region != NULL || address - pc_sim.stack < PC_SIM_STACK_BYTES) {
        return region;
    }
    pc_sim_region **likely = pc_sim_likely_region(site);
    if (*likely == NULL || !pc_sim_holds(*likely, address, bytes)) {
        *likely = pc_sim_find_region(address, bytes);
    }
    return *likely != NULL ? *likely : locate_elsewhere(address, bytes, kind, site);
}
