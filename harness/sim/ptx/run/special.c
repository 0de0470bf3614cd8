/* The special registers, and the addresses that are known only as a block runs. */
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/registers.h"

enum {
    CLOCK_STEP = 1000 /* between two readings, so that a wait for a time ends soon */
};

uint64_t pc_ptx_workspace;

static uint32_t dimension(uint3 size, uint64_t number) {
    return number == 0 ? size.x : number == 1 ? size.y : size.z;
}

static uint64_t of_wave(const pc_ptx_run *run, const pc_ptx_instruction *instruction) {
    const pc_sim_block *block = pc_sim.block;
    const pc_sim_kernel *kernel = &block->grid->kernel;
    switch (instruction->variant) {
    case PC_PTX_BLOCK_SIZE:
        return dimension(kernel->block_size, instruction->number);
    case PC_PTX_BLOCK_INDEX:
        return dimension(block->index, instruction->number);
    case PC_PTX_GRID_SIZE:
        return dimension(kernel->grid_size, instruction->number);
    case PC_PTX_WAVE_INDEX:
        return (uint64_t)(pc_sim.wave - block->waves);
    case PC_PTX_PROCESSOR:
        return block->first_id / PC_SIM_MOST_THREADS % PC_SIM_MULTIPROCESSORS;
    case PC_PTX_GRID_NUMBER:
        return pc_sim.launch_time + (uint64_t)block->grid->number;
    case PC_PTX_CLOCK:
        return (uint64_t)pc_sim_tick() / PC_SIM_TICK * CLOCK_STEP;
    case PC_PTX_DYNAMIC_SHARED_BYTES:
        return kernel->shared_bytes;
    case PC_PTX_TOTAL_SHARED_BYTES:
        return kernel->shared_bytes + run->program->attributes.shared_bytes;
    case PC_PTX_WORKSPACE:
        return block->grid->cooperative ? (uintptr_t)&pc_ptx_workspace >> instruction->number : 0;
    case PC_PTX_SHARED_BASE:
        return (uintptr_t)block->shared_memory;
    default:
        return (uintptr_t)run->arguments + instruction->number;
    }
}

static uint64_t of_lane(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lane) {
    const uint64_t number = instruction->number;
    const uint32_t own = 1U << lane;
    switch (instruction->variant) {
    case PC_PTX_THREAD_INDEX:
        return dimension(pc_sim.wave->threads[lane].index, number);
    case PC_PTX_LANE:
        return lane;
    case PC_PTX_LANE_MASK:
        return ((number & 1) != 0 ? own - 1 : 0) | ((number & 2) != 0 ? own : 0) |
               ((number & 4) != 0 ? -own << 1 : 0);
    default:
        return (uintptr_t)pc_ptx_stack(run, lane) + run->wave->frames[lane] + number;
    }
}

void pc_ptx_read_special(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    const uint8_t special = instruction->variant;
    if (special != PC_PTX_THREAD_INDEX && special != PC_PTX_LANE && special != PC_PTX_LANE_MASK &&
        special != PC_PTX_FRAME_ADDRESS) {
        pc_ptx_set_all(run, instruction->results[0], lanes, of_wave(run, instruction));
        return;
    }
    pc_ptx_lanes values;
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        values.of[lane] = of_lane(run, instruction, lane);
    }
    pc_ptx_set(run, instruction->results[0], lanes, &values);
}
