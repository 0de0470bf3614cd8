#include "sim/runtime/memory.h"

#include "sim/common/device_memory.h"
#include "sim/common/host_memory.h"
#include "sim/detect/region.h"
#include "sim/detect/symbols.h"
#include "sim/native/hook.h"
#include "sim/runtime/capture.h"

#include <string.h>

enum {
    GUARD_BYTES = 4096 /* on each side of an allocation */
};

pc_sim_status pc_sim_make_allocation(void **memory, size_t bytes, bool host_too) {
    const size_t guarded = bytes + 2 * (size_t)GUARD_BYTES;
    if (guarded < bytes || guarded > pc_sim_free_bytes()) {
        return pc_sim_keep(PC_SIM_OUT_OF_MEMORY);
    }
    /* The simulated device has room, so the subject must not be refused. */
    char *start = pc_sim_need(pc_sim_allocate(guarded));
    memset(start, PC_SIM_FILL_BYTE, guarded);
    *memory = start + GUARD_BYTES;
    pc_sim_add_region((pc_sim_region){
        .start = (uintptr_t)*memory,
        .bytes = bytes,
        .space = host_too ? PC_SIM_MANAGED : PC_SIM_ALLOCATED,
        .initialised = host_too, /* the host's writes are not tracked */
        .name = "the subject's own allocation",
    });
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_drop_allocation(void *memory) {
    pc_sim_region *region = pc_sim_region_starting_at((uintptr_t)memory, PC_SIM_ALLOCATED);
    if (region == NULL) {
        region = pc_sim_region_starting_at((uintptr_t)memory, PC_SIM_MANAGED);
    }
    if (region == NULL) {
        return memory == NULL ? PC_SIM_SUCCESS : pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    pc_sim_remove_region(region);
    pc_sim_release((char *)memory - GUARD_BYTES);
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_malloc(void **memory, size_t bytes, bool host_too) {
    const pc_sim_status status = pc_sim_allow_blocking_call();
    return status != PC_SIM_SUCCESS ? status : pc_sim_make_allocation(memory, bytes, host_too);
}

pc_sim_status pc_sim_free(void *memory) {
    /* After a fault the memory is still given back, or each failing case would leak. */
    const pc_sim_status status = pc_sim_allow_blocking_call();
    if (status != PC_SIM_SUCCESS && status != PC_SIM_STOPPED) {
        return status;
    }
    const pc_sim_status dropped = pc_sim_drop_allocation(memory);
    return dropped != PC_SIM_SUCCESS ? dropped : status;
}

void pc_sim_memory_left(size_t *free_bytes, size_t *total_bytes) {
    *free_bytes = pc_sim_free_bytes();
    *total_bytes = PC_SIM_MEMORY_BYTES;
}

pc_sim_status pc_sim_register(void *memory, size_t bytes) {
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
    const pc_sim_status status = pc_sim_allow_blocking_call();
    if (status != PC_SIM_SUCCESS && status != PC_SIM_STOPPED) {
        return status;
    }
    pc_sim_region *region = pc_sim_find_region((uintptr_t)memory, 1);
    if (region == NULL || region->space != PC_SIM_REGISTERED || region->start != (uintptr_t)memory) {
        return pc_sim_keep(PC_SIM_NOT_REGISTERED);
    }
    pc_sim_remove_region(region);
    return status;
}

pc_sim_status pc_sim_device_pointer(void **device, void *host) {
    const pc_sim_region *region = pc_sim_find_region((uintptr_t)host, 1);
    if (region == NULL || (region->space != PC_SIM_REGISTERED && region->space != PC_SIM_MANAGED)) {
        return pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    *device = host;
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_find_variable(const void *variable, size_t *bytes) {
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
