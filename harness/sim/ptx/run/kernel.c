#include "sim/ptx/run/kernel.h"

#include "sim/common/host_memory.h"
#include "sim/execute/grid.h"

#include <stdlib.h>

pc_sim_kernel pc_ptx_make_kernel(pc_ptx_program *program, const pc_ptx_launch *launch) {
    const size_t bytes =
        ((size_t)program->argument_bytes / PC_SIM_ARGUMENT_ALIGNMENT + 2) * PC_SIM_ARGUMENT_ALIGNMENT;
    pc_ptx_header *header = memset(pc_sim_need(aligned_alloc(PC_SIM_ARGUMENT_ALIGNMENT, bytes)), 0, bytes);
    *header = (pc_ptx_header){program};
    const pc_ptx_signature signature = program->functions->signature;
    for (uint32_t index = 1; launch->arguments != NULL && index < signature.count; index++) {
        const pc_ptx_extent extent = program->extents[signature.first + index];
        memcpy((char *)header + PC_SIM_ARGUMENT_ALIGNMENT + extent.offset, launch->arguments[index - 1],
               extent.bytes);
    }
    return (pc_sim_kernel){.arguments = header,
                           .argument_bytes = bytes,
                           .grid_size = launch->grid_size,
                           .block_size = launch->block_size,
                           .shared_bytes = launch->shared_bytes,
                           .wave_size = PC_PTX_LANES};
}

pc_sim_status pc_ptx_check_kernel(const pc_sim_kernel *kernel) {
    const pc_ptx_program *program = ((const pc_ptx_header *)kernel->arguments)->program;
    const uint3 size = kernel->block_size;
    const uint3 required = program->required_block_size;
    if (!pc_sim_has_valid_sizes(kernel)) {
        return PC_SIM_INVALID_CONFIGURATION;
    }
    const bool fits = size.x * size.y * size.z <= program->attributes.most_threads &&
                      kernel->shared_bytes <= program->attributes.most_dynamic_shared_bytes &&
                      (required.x == 0 || memcmp(&required, &size, sizeof size) == 0);
    return fits ? PC_SIM_SUCCESS : PC_SIM_INVALID_VALUE;
}
