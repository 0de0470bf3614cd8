#include "sim/runtime/memory.h"

#include "sim/common/device_memory.h"
#include "sim/common/host_memory.h"
#include "sim/common/lock.h"
#include "sim/detect/commands.h"
#include "sim/detect/host_pages.h"
#include "sim/detect/region.h"
#include "sim/detect/shadow.h"
#include "sim/detect/symbols.h"
#include "sim/native/hook.h"
#include "sim/runtime/capture.h"
#include "sim/runtime/status.h"
#include "sim/runtime/waiting.h"

#include <string.h>

enum {
    GUARD_BYTES = 4096, /* on each side of an allocation */
    MOST_FILLED_BYTES = 8 << 20
};

pc_sim_status pc_sim_make_allocation(void **memory, size_t bytes, pc_sim_region kind) {
    const size_t guarded = bytes + 2 * (size_t)GUARD_BYTES;
    if (guarded < bytes || guarded > pc_sim_free_bytes()) {
        return pc_sim_keep(PC_SIM_OUT_OF_MEMORY);
    }
    /* The simulated device has room, so the subject must not be refused. */
    char *start = pc_sim_need(pc_sim_allocate(guarded));
    /* A large pool is mostly never touched, and the shadow shows any read of its unwritten bytes. */
    const bool is_pool = kind.space == PC_SIM_ALLOCATED && bytes > 4 * (size_t)MOST_FILLED_BYTES;
    memset(start, PC_SIM_FILL_BYTE, is_pool ? MOST_FILLED_BYTES : guarded);
    *memory = start + GUARD_BYTES;
    kind.start = (uintptr_t)*memory;
    kind.bytes = bytes;
    kind.own_pages = true;
    kind.first_command = pc_sim_next_command();
    kind.initialised = kind.space == PC_SIM_MANAGED; /* the host's writes are not tracked */
    kind.name = kind.pinned ? "the subject's pinned memory" : "the subject's own allocation";
    pc_sim_add_region(kind);
    return PC_SIM_SUCCESS;
}

pc_sim_region *pc_sim_find_allocation(const void *memory) {
    pc_sim_region *region = pc_sim_region_starting_at((uintptr_t)memory, PC_SIM_ALLOCATED);
    return region != NULL ? region : pc_sim_region_starting_at((uintptr_t)memory, PC_SIM_MANAGED);
}

static void remove_region(pc_sim_region *region) {
    pc_sim_forget_memory(region);
    pc_sim_remove_region(region);
    pc_sim_protect_pages();
}

pc_sim_status pc_sim_drop_allocation(void *memory) {
    pc_sim_region *region = pc_sim_find_allocation(memory);
    if (region == NULL) {
        return memory == NULL ? PC_SIM_SUCCESS : pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    remove_region(region);
    pc_sim_release((char *)memory - GUARD_BYTES);
    return PC_SIM_SUCCESS;
}

static pc_sim_status allocate(void **memory, size_t bytes, pc_sim_region kind) {
    PC_SIM_LOCKED;
    const pc_sim_status status = pc_sim_allow_blocking_call();
    return status != PC_SIM_SUCCESS ? status : pc_sim_make_allocation(memory, bytes, kind);
}

pc_sim_status pc_sim_malloc(void **memory, size_t bytes, bool host_too) {
    return allocate(memory, bytes, (pc_sim_region){.space = host_too ? PC_SIM_MANAGED : PC_SIM_ALLOCATED});
}

pc_sim_status pc_sim_malloc_pinned(void **memory, size_t bytes) {
    return allocate(memory, bytes, (pc_sim_region){.space = PC_SIM_MANAGED, .pinned = true});
}

pc_sim_status pc_sim_free(void *memory) {
    PC_SIM_LOCKED;
    /* After a fault the memory is still given back, or each failing case would leak. */
    const pc_sim_status status = pc_sim_allow_blocking_call();
    if (status != PC_SIM_SUCCESS && status != PC_SIM_STOPPED) {
        return status;
    }
    const pc_sim_region *region = pc_sim_find_allocation(memory);
    if (region != NULL && region->stream_ordered) {
        pc_sim_check_host_use(region->start, region->bytes, PC_SIM_WRITE, PC_SIM_SITE);
    } else if (region != NULL) {
        pc_sim_host_waits_for_device();
    }
    const pc_sim_status dropped = pc_sim_drop_allocation(memory);
    return dropped != PC_SIM_SUCCESS ? dropped : pc_sim_device_status();
}

void pc_sim_memory_left(size_t *free_bytes, size_t *total_bytes) {
    PC_SIM_LOCKED;
    *free_bytes = pc_sim_free_bytes();
    *total_bytes = PC_SIM_MEMORY_BYTES;
}

pc_sim_status pc_sim_register(void *memory, size_t bytes) {
    PC_SIM_LOCKED;
    const pc_sim_status status = pc_sim_allow_blocking_call();
    if (status != PC_SIM_SUCCESS) {
        return status;
    }
    if (memory == NULL || bytes == 0) {
        return pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    if (pc_sim_overlaps_region((uintptr_t)memory, bytes)) {
        return pc_sim_keep(PC_SIM_ALREADY_REGISTERED);
    }
    pc_sim_add_region((pc_sim_region){.start = (uintptr_t)memory,
                                      .bytes = bytes,
                                      .space = PC_SIM_REGISTERED,
                                      .initialised = true,
                                      .name = "registered host memory"});
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_unregister(void *memory) {
    PC_SIM_LOCKED;
    const pc_sim_status status = pc_sim_allow_blocking_call();
    if (status != PC_SIM_SUCCESS && status != PC_SIM_STOPPED) {
        return status;
    }
    pc_sim_region *region = pc_sim_find_region((uintptr_t)memory, 1);
    if (region == NULL || region->space != PC_SIM_REGISTERED || region->start != (uintptr_t)memory) {
        return pc_sim_keep(PC_SIM_NOT_REGISTERED);
    }
    pc_sim_host_waits_for_device();
    remove_region(region);
    return status;
}

pc_sim_status pc_sim_device_pointer(void **device, void *host) {
    PC_SIM_LOCKED;
    const pc_sim_region *region = pc_sim_find_region((uintptr_t)host, 1);
    if (region == NULL || (region->space != PC_SIM_REGISTERED && region->space != PC_SIM_MANAGED)) {
        return pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    *device = host;
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_find_variable(const void *variable, size_t *bytes) {
    PC_SIM_LOCKED;
    const pc_sim_symbol *symbol = pc_sim_data_symbol(PC_SIM_SITE, (uintptr_t)variable);
    if (symbol == NULL) {
        return pc_sim_keep(PC_SIM_INVALID_SYMBOL);
    }
    if (pc_sim_find_region(symbol->start, 1) == NULL) {
        pc_sim_add_variable(symbol);
    }
    *bytes = symbol->start + symbol->bytes - (uintptr_t)variable;
    return PC_SIM_SUCCESS;
}
