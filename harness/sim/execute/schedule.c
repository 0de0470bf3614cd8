#include "sim/execute/schedule.h"

#include "sim/detect/barrier.h"
#include "sim/detect/progress.h"
#include "sim/execute/barrier.h"
#include "sim/execute/grid.h"
#include "sim/execute/random.h"
#include "sim/execute/wave.h"

/* Each of these things happens one time in so many. */
enum {
    WAVE_ODDS = 16, /* leaving a wave that could go on */
    BLOCK_ODDS =
        512, /* leaving a block, which empties the CPU's caches and shows little away from an atomic */
};

pc_sim_turn_state pc_sim_turn;

void pc_sim_begin_schedule(void) {
    pc_sim_turn.lanes = 0;
    pc_sim.wave = NULL;
}

void pc_sim_end_schedule(void) {
    pc_sim.thread = NULL;
    pc_sim.accesses_left = 0;
}

static pc_sim_wave *any_ready_wave(pc_sim_block *block) {
    uint32_t index = pc_sim_random_below(block->wave_count);
    for (uint32_t tried = 0; tried < block->wave_count; tried++) {
        if (block->waves[index].ready != 0) {
            return &block->waves[index];
        }
        index = index + 1 == block->wave_count ? 0 : index + 1;
    }
    return NULL;
}

static pc_sim_wave *change_block(void) {
    pc_sim_admit_blocks();
    const uint32_t first = pc_sim_random_below(pc_sim.resident_count);
    for (uint32_t tried = 0; tried < pc_sim.resident_count; tried++) {
        pc_sim_block *block = pc_sim.resident[(first + tried) % pc_sim.resident_count];
        pc_sim_wave *wave = any_ready_wave(block);
        if (wave != NULL) {
            pc_sim.block = block;
            pc_sim_here.block = block->index;
            pc_sim_here.block_size = block->grid->kernel.block_size;
            pc_sim_here.grid_size = block->grid->kernel.grid_size;
            return wave;
        }
    }
    return NULL;
}

/* Completes what the turn's lanes waited for. Returns the block's next wave, or NULL to change blocks. */
static pc_sim_wave *end_turn(pc_sim_block *block, pc_sim_wave *wave) {
    if (block->live == 0) {
        pc_sim_finish_block(block);
        return NULL;
    }
    if ((wave->masked | wave->converging) != 0) {
        pc_sim_release_lanes(wave);
    }
    if (block->arrived == block->live) {
        pc_sim_release_barrier(block);
    } else if (pc_sim_turn.yield == PC_SIM_YIELD_SPINNING) {
        pc_sim_count_spin(wave);
        return NULL;
    } else if (wave->ready != 0 && pc_sim_turn.yield == PC_SIM_NO_YIELD &&
               pc_sim_random_below(WAVE_ODDS) != 0) {
        return wave;
    }
    pc_sim_wave *next = any_ready_wave(block);
    if (next == NULL) {
        pc_sim_report_deadlock(block);
    }
    return pc_sim_turn.yield < PC_SIM_YIELD_TO_BLOCKS && pc_sim_random_below(BLOCK_ODDS) != 0 ? next : NULL;
}

bool pc_sim_start_turn(void) {
    pc_sim_wave *wave = pc_sim.wave == NULL ? NULL : end_turn(pc_sim.block, pc_sim.wave);
    pc_sim.wave = wave != NULL ? wave : change_block();
    if (pc_sim.wave == NULL) {
        return false;
    }
    const uint64_t ready = pc_sim.wave->ready;
    const uint32_t order = (uint32_t)pc_sim_random();
    pc_sim_turn.rotation = order & (pc_sim.wave_size - 1);
    pc_sim_turn.downwards = (order & PC_SIM_MOST_LANES) != 0;
    pc_sim_turn.lanes = ready >> pc_sim_turn.rotation | ready << (-pc_sim_turn.rotation & 63);
    pc_sim.sync_time = pc_sim.wave->sync_time;
    pc_sim.barrier_time = pc_sim.block->barrier_time;
    pc_sim_turn.yield = PC_SIM_NO_YIELD;
    return true;
}
