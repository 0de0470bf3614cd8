#include "sim/runtime/transfer.h"

#include "sim/common/device_memory.h"
#include "sim/common/machine.h"
#include "sim/detect/bounds.h"
#include "sim/detect/commands.h"
#include "sim/detect/race.h"
#include "sim/detect/region.h"
#include "sim/detect/shadow.h"
#include "sim/detect/undefined.h"

#include <string.h>

/* NULL for host memory. */
static const pc_sim_region *locate(const void *memory, size_t bytes, uint32_t kind, uintptr_t site) {
    const uintptr_t address = (uintptr_t)memory;
    const pc_sim_region *region = pc_sim_find_region(address, bytes);
    if (region == NULL && site != 0 && pc_sim.watching &&
        (pc_sim_is_allocated(address, 1) || pc_sim_find_region(address, 1) != NULL)) {
        pc_sim_report_stray(NULL, address, bytes, kind, site);
    }
    return region;
}

static void copy_written(const pc_sim_region *target, uintptr_t to, const pc_sim_region *source,
                         uintptr_t from, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        bool written = true;
        const size_t stretch =
            source == NULL ? bytes : pc_sim_written_stretch(source, from + done, bytes - done, &written);
        pc_sim_set_written(target, to + done, stretch, written);
        done += stretch;
    }
}

static bool is_for_host(const pc_sim_region *region, uintptr_t address) {
    return region != NULL ? region->space == PC_SIM_MANAGED
                          : !pc_sim_is_allocated(address, 1) && pc_sim_find_region(address, 1) == NULL;
}

void pc_sim_copy(void *to, const void *from, size_t bytes, uintptr_t site) {
    const pc_sim_region *source = locate(from, bytes, PC_SIM_READ, site);
    const pc_sim_region *target = locate(to, bytes, PC_SIM_WRITE, site);
    if (source != NULL && site != 0 && !pc_sim.stopped) {
        pc_sim_check_copied(source, (uintptr_t)from, bytes, site);
    }
    if (pc_sim.stopped) {
        /* A launcher that goes on after a fault does least harm with counts of zero. */
        if (site != 0 && source != NULL && is_for_host(target, (uintptr_t)to)) {
            memset(to, 0, bytes);
        }
        return;
    }
    if (target != NULL && !target->initialised) {
        copy_written(target, (uintptr_t)to, source, (uintptr_t)from, bytes);
    } else if (source != NULL && site != 0) {
        /* The shadow cannot follow the bytes there, so the copy counts as their use. */
        bool written = true;
        if (pc_sim_written_stretch(source, (uintptr_t)from, bytes, &written) == bytes && !written &&
            pc_sim_report_unwritten(source, (uintptr_t)from, site)) {
            pc_sim_stop();
        }
    }
    if (source != NULL || pc_sim_is_allocated((uintptr_t)from, bytes)) {
        pc_sim_command_touches((uintptr_t)from, bytes, PC_SIM_READ, site);
    }
    if (target != NULL || pc_sim_is_allocated((uintptr_t)to, bytes)) {
        pc_sim_command_touches((uintptr_t)to, bytes, PC_SIM_WRITE, site);
    }
    if (target != NULL && target->space != PC_SIM_ARRAY && memcmp(to, from, bytes) == 0) {
        pc_sim_command_is_idle();
    }
    memmove(to, from, bytes);
}

void pc_sim_fill(void *memory, uint8_t byte, size_t bytes, uintptr_t site) {
    const pc_sim_region *target = pc_sim_find_region((uintptr_t)memory, bytes);
    if (target != NULL) {
        pc_sim_set_written(target, (uintptr_t)memory, bytes, true);
    } else if (pc_sim.watching || !pc_sim_is_allocated((uintptr_t)memory, bytes)) {
        pc_sim_report_stray(NULL, (uintptr_t)memory, bytes, PC_SIM_WRITE, site);
    }
    if (!pc_sim.stopped) {
        pc_sim_command_touches((uintptr_t)memory, bytes, PC_SIM_WRITE, site);
        memset(memory, byte, bytes);
    }
}
