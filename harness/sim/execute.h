/* Runs grids, with one fiber for each thread that has started. */
#ifndef PRIMCHECK_SIM_EXECUTE_H
#define PRIMCHECK_SIM_EXECUTE_H

#include "sim/machine.h"

/* fiber.c */

/* A fiber that starts in `main`, or carries on from where it was retired. */
pc_sim_fiber *pc_sim_take_fiber(void (*main)(pc_sim_fiber *self));
void pc_sim_retire_fiber(pc_sim_fiber *fiber);

/* NULL stands for the host's own stack. */
void pc_sim_switch(pc_sim_fiber *from, pc_sim_fiber *to);

/* Makes every fiber idle, whatever it was doing. */
void pc_sim_reset_fibers(void);

/* schedule.c */

/* Runs threads until none can run, or one calls pc_sim_stop. */
void pc_sim_run_threads(void);

/* Runs other threads until the current one is made ready. */
void pc_sim_wait(void);

/* Whom a thread gives way to. Each goes further than the one before. */
typedef enum pc_sim_courtesy {
    PC_SIM_TO_NOBODY,
    PC_SIM_TO_WAVES,
    PC_SIM_TO_BLOCKS,
    PC_SIM_SPINNING,
} pc_sim_courtesy;

/* The same, but it is ready at once. */
void pc_sim_yield(pc_sim_courtesy courtesy);

/* Makes the streams fail until the watch ends. In device code it abandons the launch, and does not return. */
void pc_sim_stop(void);

/* grid.c */

void pc_sim_run_grid(const pc_sim_kernel *kernel);
pc_sim_status pc_sim_launch_child(const pc_sim_kernel *kernel, pc_sim_stream *stream);

/* A later stream may get the same address, but must not wait for this one's grids. */
void pc_sim_forget_stream(const pc_sim_stream *stream);

/* Starts as many blocks as this launch lets be resident. */
void pc_sim_admit_blocks(void);
void pc_sim_finish_block(pc_sim_block *block);
uint64_t pc_sim_unstarted_blocks(void);

/* The grid and block of any thread since the host's last launch. */
const pc_sim_grid *pc_sim_origin(uint32_t thread_id, uint64_t *block_number);

/* A copy whose arguments the caller must free. */
pc_sim_kernel pc_sim_copy_kernel(const pc_sim_kernel *kernel);

static inline uint3 pc_sim_unflatten(uint64_t number, uint3 size) {
    if (number < size.x) {
        return (uint3){(uint32_t)number, 0, 0};
    }
    const uint64_t row = number / size.x;
    return (uint3){(uint32_t)(number % size.x), (uint32_t)(row % size.y), (uint32_t)(row / size.y)};
}

/* barrier.c */

void pc_sim_release_barrier(pc_sim_block *block);

/* For a block whose threads all wait, though not all at its barrier. */
void pc_sim_report_deadlock(const pc_sim_block *block);

/* wave.c */

/* Completes the operations whose lanes have all come. */
void pc_sim_release_lanes(pc_sim_wave *wave);

/* progress.c */

/* Comes before each atomic or volatile access, and may yield. A poll is one that changes nothing. */
void pc_sim_before_atomic(const pc_sim_region *region, uintptr_t address, bool poll, uintptr_t site);

/* Counts a turn in which a lane of the wave spun, and reports it if nothing else can happen. */
void pc_sim_count_spin(pc_sim_wave *wave);

/* Threads that meet a spinning one at a barrier are in its loop. */
void pc_sim_share_spins(pc_sim_block *block);

/* shared.c */

/* The argument of __tls_get_addr. */
typedef struct pc_sim_tls_index {
    uint64_t module;
    uint64_t offset;
} pc_sim_tls_index;

/* The current block's copy of a __shared__ variable. */
void *pc_sim_shared_address(const pc_sim_tls_index *index, uintptr_t site);
void pc_sim_release_shared(pc_sim_block *block);

#endif
