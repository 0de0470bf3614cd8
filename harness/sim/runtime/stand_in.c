/* What only the stand-in for the CUDA runtime asks of sim. */
#include "portable/sim/sim/ptx.h"
#include "sim/common/device_memory.h"
#include "sim/common/lock.h"
#include "sim/detect/finding.h"
#include "sim/detect/region.h"
#include "sim/runtime/waiting.h"

void pc_sim_refuse(const char *reason) {
    PC_SIM_LOCKED;
    pc_sim_fail("%s", reason);
}

pc_sim_memory_type pc_sim_type_of_memory(const void *memory) {
    PC_SIM_LOCKED;
    const pc_sim_region *region = pc_sim_find_region((uintptr_t)memory, 1);
    if (region == NULL) {
        return pc_sim_is_allocated((uintptr_t)memory, 1) ? PC_SIM_DEVICE_MEMORY : PC_SIM_UNREGISTERED_MEMORY;
    }
    if (region->pinned || region->space == PC_SIM_REGISTERED) {
        return PC_SIM_HOST_MEMORY;
    }
    return region->space == PC_SIM_MANAGED ? PC_SIM_MANAGED_MEMORY : PC_SIM_DEVICE_MEMORY;
}

bool pc_sim_is_non_blocking(const pc_sim_stream *stream) {
    return stream != NULL && stream->non_blocking;
}
