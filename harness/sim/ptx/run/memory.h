/* One access by the current thread, with all its checks. */
#ifndef PRIMCHECK_SIM_PTX_RUN_MEMORY_H
#define PRIMCHECK_SIM_PTX_RUN_MEMORY_H

#include "sim/ptx/run/state.h"

typedef struct pc_ptx_target {
    char *memory;          /* NULL for a stray access, which has been reported */
    pc_sim_region *region; /* NULL for memory that needs no further check, such as the thread's stack */
} pc_ptx_target;

/* Whether the bytes are the thread's own, or arguments that it reads. */
static inline bool pc_ptx_is_private(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                     uintptr_t address, uint32_t bytes, uint32_t kind) {
    const uint8_t space = instruction->access.space;
    const uint32_t lane = pc_sim.thread_id % PC_PTX_LANES;
    if (space != PC_PTX_GENERIC && space != PC_PTX_LOCAL && space != PC_PTX_PARAM) {
        return false;
    }
    return pc_sim_within(address, bytes, pc_ptx_stack(run, lane), run->wave->tops[lane]) ||
           ((kind & PC_SIM_WRITE) == 0 &&
            pc_sim_within(address, bytes, run->arguments, run->program->argument_bytes));
}

/* Returns the region of the instruction's space that holds the bytes, or NULL. */
pc_sim_region *pc_ptx_region_of(const pc_ptx_instruction *instruction, uintptr_t address, uint32_t bytes);

/* Returns the space that a generic address of the current thread lies in. */
pc_ptx_space pc_ptx_space_at(const pc_ptx_run *run, uintptr_t address);

/* Reports an address that is not a multiple of `bytes`. */
void pc_ptx_check_alignment(const pc_ptx_instruction *instruction, uintptr_t address, uint32_t bytes);

pc_ptx_target pc_ptx_locate(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                            uint32_t bytes, uint32_t kind);

/* Plain accesses of up to PC_PTX_MOST_ACCESS_BYTES. A stray read leaves `to` as it is. */
pc_sim_undefined pc_ptx_read(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                             uint32_t bytes, void *to);
void pc_ptx_write(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                  uint32_t bytes, const void *from, pc_sim_undefined undefined);

#endif
