/* What kernels call for barriers, wave operations, fences and sleeps. */
#include "sim/common/machine.h"
#include "sim/detect/barrier.h"
#include "sim/detect/describe.h"
#include "sim/detect/lines.h"
#include "sim/detect/order.h"
#include "sim/execute/barrier.h"
#include "sim/execute/schedule.h"
#include "sim/native/hook.h"
#include "sim/native/threads.h"

static inline pc_sim_votes wait_for_block(bool vote, const pc_sim_frame *frame) {
    const pc_sim_block *block = pc_sim.block;
    pc_sim.thread->frame = frame;
    pc_sim_arrive(vote);
    pc_sim_wait();
    pc_sim.thread->path = 0;
    return block->votes;
}

pc_sim_votes pc_sim_barrier(bool vote) {
    return wait_for_block(vote, PC_SIM_FRAME);
}

/* One thread stands for its block. */
static void wait_for_grid(pc_sim_grid *grid, uintptr_t site) {
    const uint32_t passed = grid->barriers_passed;
    grid->gathered = pc_sim_join(grid->gathered, pc_sim_past());
    pc_sim.changes++;
    if (++grid->arrived == grid->blocks) {
        grid->arrived = 0;
        grid->passed = grid->gathered;
        grid->barriers_passed++;
    }
    while (grid->barriers_passed == passed) {
        pc_sim_record_poll(0, site);
        pc_sim_yield(PC_SIM_YIELD_SPINNING);
    }
    pc_sim.thread->view.acquired = grid->passed;
    pc_sim.block->has_views = true;
}

void pc_sim_grid_barrier(void) {
    pc_sim_block *block = pc_sim.block;
    if (!block->grid->cooperative) {
        pc_sim_fail("a grid synchronises, but its launch was not cooperative\nby %s",
                    pc_sim_actor_text(PC_SIM_OWN_SITE).text);
    }
    wait_for_block(false, PC_SIM_FRAME);
    if (block->arrived == 0 && !block->waits_for_grid) {
        block->waits_for_grid = true;
        wait_for_grid(block->grid, PC_SIM_OWN_SITE);
        block->waits_for_grid = false;
    }
    wait_for_block(false, PC_SIM_FRAME);
}

static inline uint64_t take_part(pc_sim_wave_op op, uint64_t value, uint32_t source,
                                 const pc_sim_frame *frame) {
    pc_sim_thread *thread = pc_sim.thread;
    thread->frame = frame;
    thread->op = (uint8_t)op;
    thread->value = value;
    thread->source = (uint8_t)(source & (pc_sim.wave_size - 1));
    pc_sim_wait();
    thread->path = 0;
    return thread->value;
}

uint64_t pc_sim_wave_masked(pc_sim_wave_op op, uint64_t mask, uint64_t value, uint32_t source) {
    pc_sim_thread *thread = pc_sim.thread;
    const uint64_t bit = pc_sim_lane_bit(thread);
    if ((mask & bit) == 0) {
        pc_sim_report_bad_mask(mask, PC_SIM_OWN_SITE);
    }
    thread->mask = mask;
    pc_sim.wave->masked |= bit;
    return take_part(op, value, source, PC_SIM_FRAME);
}

uint64_t pc_sim_wave_converged(pc_sim_wave_op op, uint64_t value, uint32_t source) {
    pc_sim_thread *thread = pc_sim.thread;
    thread->frame = PC_SIM_FRAME;
    thread->mask = pc_sim_path_key(thread);
    pc_sim.wave->converging |= pc_sim_lane_bit(thread);
    return take_part(op, value, source, PC_SIM_FRAME);
}

void pc_sim_fence(bool whole_device) {
    pc_sim_order_fence(whole_device ? PC_SIM_DEVICE_SCOPE : PC_SIM_BLOCK_SCOPE, true, true);
}

void pc_sim_one_way_fence(bool whole_device, bool acquire) {
    pc_sim_order_fence(whole_device ? PC_SIM_DEVICE_SCOPE : PC_SIM_BLOCK_SCOPE, acquire, !acquire);
}

void pc_sim_wait_for_stores(void) {
    pc_sim_complete_stores();
}

PC_SIM_TSAN(void, atomic_thread_fence, int order) {
    if (pc_sim_is_device_code() && order != __ATOMIC_RELAXED) {
        pc_sim_order_fence(PC_SIM_DEVICE_SCOPE, order != __ATOMIC_RELEASE, order >= __ATOMIC_RELEASE);
    }
}

PC_SIM_TSAN(void, atomic_signal_fence, void) {
}

void pc_sim_sleep(void) {
    pc_sim_yield(PC_SIM_YIELD_TO_BLOCKS);
}
