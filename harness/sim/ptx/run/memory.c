#include "sim/ptx/run/memory.h"

#include "sim/common/device_memory.h"
#include "sim/detect/bounds.h"
#include "sim/detect/race.h"
#include "sim/detect/region.h"
#include "sim/detect/shared.h"

pc_sim_region *pc_ptx_region_of(const pc_ptx_instruction *instruction, uintptr_t address, uint32_t bytes) {
    const uint8_t space = instruction->access.space;
    if (space == PC_PTX_LOCAL || space == PC_PTX_PARAM) {
        return NULL;
    }
    if (space == PC_PTX_SHARED || space == PC_PTX_GENERIC) {
        pc_sim_region *region = pc_sim_shared_region(address, bytes);
        if (region != NULL || space == PC_PTX_SHARED) {
            return region;
        }
    }
    pc_sim_region **likely = pc_sim_likely_region(instruction->site);
    if (*likely == NULL || !pc_sim_holds(*likely, address, bytes)) {
        *likely = pc_sim_find_region(address, bytes);
    }
    return *likely;
}

pc_ptx_space pc_ptx_space_at(const pc_ptx_run *run, uintptr_t address) {
    if (pc_sim_within(address, 1, pc_sim.block->shared_memory,
                      (size_t)PC_SIM_MOST_VARIABLES * PC_SIM_VARIABLE_SPAN) &&
        pc_sim.block->shared_memory != NULL) {
        return PC_PTX_SHARED;
    }
    if (pc_sim_within(address, 1, run->wave->stacks, (size_t)PC_PTX_LANES * run->wave->stack_bytes)) {
        return PC_PTX_LOCAL;
    }
    return pc_sim_within(address, 1, run->arguments, run->program->argument_bytes) ? PC_PTX_PARAM
                                                                                   : PC_PTX_GLOBAL;
}

static const pc_sim_region *region_at_root(const pc_ptx_run *run, pc_ptx_root root) {
    uint64_t address = root.number;
    if (root.space == PC_PTX_SHARED) {
        return &pc_sim.block->variables[address / PC_SIM_VARIABLE_SPAN];
    }
    if (root.space == PC_PTX_PARAM) {
        if (!pc_sim_within(root.number, sizeof address, NULL, run->program->argument_bytes)) {
            return NULL;
        }
        memcpy(&address, run->arguments + root.number, sizeof address);
    }
    const pc_sim_region *region = pc_sim_find_region(address, 1);
    return region != NULL ? region : pc_sim_region_starting_at(address, PC_SIM_ARRAY);
}

/* Returns the nearest of the arrays that the instruction's address may come from, or NULL. */
static const pc_sim_region *region_meant(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                         uintptr_t address) {
    const pc_sim_region *meant = NULL;
    for (uint64_t roots = instruction->roots; roots != 0; roots &= roots - 1) {
        const pc_sim_region *region = region_at_root(run, run->program->roots[__builtin_ctzll(roots)]);
        const uint8_t space = instruction->access.space;
        if (region != NULL &&
            (space == PC_PTX_GENERIC || (space == PC_PTX_SHARED) == (region->space == PC_SIM_SHARED))) {
            meant = pc_sim_nearer_region(meant, region, address);
        }
    }
    return meant;
}

void pc_ptx_check_alignment(const pc_ptx_instruction *instruction, uintptr_t address, uint32_t bytes) {
    if (address % bytes != 0) {
        pc_sim_report_misaligned(address, bytes, instruction->site);
    }
}

pc_ptx_target pc_ptx_locate(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                            uint32_t bytes, uint32_t kind) {
    if (pc_ptx_is_private(run, instruction, address, bytes, kind)) {
        return (pc_ptx_target){pc_sim_pointer(address), NULL};
    }
    pc_sim_region *region = pc_ptx_region_of(instruction, address, bytes);
    /* Outside a watch, the harness has named no arrays. */
    if (region != NULL || (!pc_sim.watching && pc_sim_is_allocated(address, bytes))) {
        return (pc_ptx_target){pc_sim_pointer(address), region};
    }
    const uint32_t lane = pc_sim.thread_id % PC_PTX_LANES;
    const pc_sim_region stack = {.start = (uintptr_t)pc_ptx_stack(run, lane),
                                 .bytes = run->wave->tops[lane],
                                 .name = "the thread's local variables"};
    const bool local =
        instruction->access.space == PC_PTX_LOCAL || pc_ptx_space_at(run, address) == PC_PTX_LOCAL;
    pc_sim_report_stray(local ? &stack : region_meant(run, instruction, address), address, bytes, kind,
                        instruction->site);
    return (pc_ptx_target){NULL, NULL};
}

pc_sim_undefined pc_ptx_read(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                             uint32_t bytes, void *to) {
    const pc_ptx_target target = pc_ptx_locate(run, instruction, address, bytes, PC_SIM_READ);
    pc_sim_undefined undefined = {0};
    if (target.region != NULL) {
        if (instruction->access.read_only) {
            pc_sim_check_read_only(target.region, address, bytes, instruction->site);
        }
        undefined = pc_sim_find_undefined(target.region, address, bytes, instruction->site);
        (void)!pc_sim_check_access(target.region, address, bytes, PC_SIM_READ, false, instruction->site);
    }
    if (target.memory != NULL) {
        memcpy(to, target.memory, bytes);
    }
    return undefined;
}

void pc_ptx_write(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                  uint32_t bytes, const void *from, pc_sim_undefined undefined) {
    const pc_ptx_target target = pc_ptx_locate(run, instruction, address, bytes, PC_SIM_WRITE);
    if (target.region != NULL) {
        (void)!pc_sim_check_access(target.region, address, bytes, PC_SIM_WRITE, false, instruction->site);
    }
    if (target.memory != NULL) {
        memcpy(target.memory, from, bytes);
    }
    pc_sim_settle_write();
    if (target.region != NULL && undefined.bytes != 0) {
        pc_sim_store_undefined(target.region, address, undefined, instruction->site);
    }
}
