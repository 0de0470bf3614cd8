#include "sim/detect/bounds.h"

#include "sim/common/device_memory.h"
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/further.h"
#include "sim/detect/lines.h"
#include "sim/detect/region.h"
#include "sim/detect/shadow.h"
#include "sim/detect/shared.h"
#include "sim/detect/suppression.h"
#include "sim/detect/symbols.h"

enum {
    WITNESS_TURNS = 16
};

static bool is_silent(uintptr_t site) {
    return pc_sim_site_suppressed("bounds", site) || pc_sim_is_listed("bounds", site, site);
}

static pc_sim_text size_text(const pc_sim_region *region, uintptr_t address) {
    if (!pc_sim_is_near(region, address)) {
        return (pc_sim_text){""};
    }
    const char *hint = pc_sim_has_wrapped(region, address) ? "; an index may have wrapped at 32 bits" : "";
    return region->item_bytes == 0
               ? pc_sim_format("\n%s has %zu bytes%s", pc_sim_region_text(region).text, region->bytes, hint)
               : pc_sim_format("\n%s has %zu items%s", region->name, region->bytes / region->item_bytes,
                               hint);
}

void pc_sim_report_stray(const pc_sim_region *meant, uintptr_t address, size_t bytes, uint32_t kind,
                         uintptr_t site) {
    if (is_silent(site)) {
        return;
    }
    const pc_sim_region *region = meant != NULL ? meant : pc_sim_meant_region(address, site);
    pc_sim_passable_fault("bounds", site, site, "out of bounds: %zu-byte %s at %s\nby %s%s", bytes,
                          pc_sim_kind_text(kind), pc_sim_place_text(region, address).text,
                          pc_sim_actor_text(site).text, size_text(region, address).text);
    if (pc_sim_is_wild(region, address)) {
        pc_sim_blame_earlier_fault();
    }
}

void pc_sim_report_misaligned(uintptr_t address, uint32_t alignment, uintptr_t site) {
    if (!pc_sim_site_suppressed("bounds", site)) {
        /* No GPU runs past this, and the CPU may not. */
        pc_sim_fault("bounds", "misaligned: %s is not on a %u-byte boundary\naccessed by %s",
                     pc_sim_place_text(pc_sim_nearest_region(address), address).text, alignment,
                     pc_sim_actor_text(site).text);
    }
}

void pc_sim_report_index(const char *array_type, int64_t index, uintptr_t site) {
    if (!is_silent(site)) {
        pc_sim_passable_fault("bounds", site, site, "out of bounds: index %ld of an array of type %s\nby %s",
                              index, array_type, pc_sim_actor_text(site).text);
    }
}

void pc_sim_check_host_access(uintptr_t address, uintptr_t site) {
    const pc_sim_region *region = pc_sim.stopped ? NULL : pc_sim_find_region(address, 1);
    if (region != NULL && (region->space == PC_SIM_ARRAY || region->space == PC_SIM_ALLOCATED)) {
        pc_sim_fail("host code touches %s, which is device memory\nat %s",
                    pc_sim_place_text(region, address).text, pc_sim_site_text(site).text);
    }
}

/* Other threads at the same site may stay in bounds, and so show which array it is for. */
static void wait_for_witnesses(uintptr_t site) {
    for (uint32_t turn = 0; turn < WITNESS_TURNS && pc_sim.let_others_run != NULL && !is_silent(site);
         turn++) {
        *pc_sim_likely_region(site) = NULL;
        pc_sim.let_others_run();
    }
}

/* For an address in no region: a kernel's argument, a constant, or a variable that is touched for the first
 * time. */
static pc_sim_region *locate_elsewhere(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site) {
    const pc_sim_kernel *kernel = &pc_sim.block->grid->kernel;
    const bool reads = (kind & PC_SIM_WRITE) == 0;
    if (reads && (pc_sim_within(address, bytes, kernel->arguments, kernel->argument_bytes) ||
                  pc_sim_within(address, bytes, &pc_sim_here, sizeof pc_sim_here))) {
        return NULL;
    }
    const pc_sim_symbol *symbol = pc_sim_data_symbol(site, address);
    if (symbol != NULL && symbol->role == PC_SIM_BOOKKEEPING) {
        return NULL;
    }
    if (symbol != NULL && pc_sim_within(address, bytes, pc_sim_pointer(symbol->start), symbol->bytes)) {
        return pc_sim_add_variable(symbol);
    }
    if (reads &&
        (pc_sim_is_constant(site, address) || pc_sim_within(address, bytes, &pc_sim_constructed, 8))) {
        return NULL;
    }
    /* Outside a watch, the harness has named no arrays. */
    if (pc_sim.watching || !pc_sim_is_allocated(address, bytes)) {
        wait_for_witnesses(site);
        pc_sim_report_stray(NULL, address, bytes, kind, site);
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
        pc_sim_record_touch(site, *likely);
    }
    return *likely != NULL ? *likely : locate_elsewhere(address, bytes, kind, site);
}
