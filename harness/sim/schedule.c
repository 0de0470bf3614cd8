/* Picks the next thread. In a turn, each ready lane of one wave runs until it waits, yields or returns. */
#include "sim/detect.h"
#include "sim/execute.h"

enum {
    ACCESSES_A_SLICE = 4096,
    WAVE_ODDS = 16,   /* against leaving a wave that could go on */
    BLOCK_ODDS = 512, /* the same for a block: it empties the caches, and shows little away from an atomic */
};

static struct {
    uint64_t lanes; /* yet to run, rotated right by `rotation` */
    uint32_t rotation;
    bool downwards;
    pc_sim_courtesy courtesy;
    pc_sim_fiber *fiber; /* the one that is executing, even between threads */
} turn;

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
    } else if (turn.courtesy == PC_SIM_SPINNING) {
        pc_sim_count_spin(wave);
        return NULL;
    } else if (wave->ready != 0 && turn.courtesy == PC_SIM_TO_NOBODY && pc_sim_random_below(WAVE_ODDS) != 0) {
        return wave;
    }
    pc_sim_wave *next = any_ready_wave(block);
    if (next == NULL) {
        pc_sim_report_deadlock(block);
    }
    return turn.courtesy < PC_SIM_TO_BLOCKS && pc_sim_random_below(BLOCK_ODDS) != 0 ? next : NULL;
}

static bool start_turn(void) {
    pc_sim_wave *wave = pc_sim.wave == NULL ? NULL : end_turn(pc_sim.block, pc_sim.wave);
    pc_sim.wave = wave != NULL ? wave : change_block();
    if (pc_sim.wave == NULL) {
        return false;
    }
    const uint64_t ready = pc_sim.wave->ready;
    const uint32_t order = (uint32_t)pc_sim_random();
    turn.rotation = order & (pc_sim.wave_size - 1);
    turn.downwards = (order & PC_SIM_MOST_LANES) != 0;
    turn.lanes = ready >> turn.rotation | ready << (-turn.rotation & 63);
    pc_sim.sync_time = pc_sim.wave->sync_time;
    pc_sim.barrier_time = pc_sim.block->barrier_time;
    turn.courtesy = PC_SIM_TO_NOBODY;
    return true;
}

static void start_thread(pc_sim_thread *thread) {
    const pc_sim_block *block = pc_sim.block;
    const uint32_t number = (uint32_t)(thread - block->threads);
    *thread = (pc_sim_thread){
        .index = pc_sim_unflatten(number, block->grid->kernel.block_size),
        .id = block->first_id + number,
        .view.acquired = block->grid->before,
    };
}

/* Makes the next thread current, and returns it; NULL if none can run. */
static inline pc_sim_thread *pick_thread(void) {
    pc_sim_settle_write();
    if (turn.lanes == 0 && !start_turn()) {
        return NULL;
    }
    const uint32_t bit =
        turn.downwards ? 63 - (uint32_t)__builtin_clzll(turn.lanes) : pc_sim_first_lane(turn.lanes);
    const uint32_t lane = (bit + turn.rotation) & 63;
    turn.lanes ^= UINT64_C(1) << bit;
    pc_sim.wave->ready ^= UINT64_C(1) << lane;

    pc_sim_thread *thread = &pc_sim.wave->threads[lane];
    if (thread->fiber == NULL) {
        start_thread(thread);
    }
    pc_sim.thread = thread;
    pc_sim.thread_id = thread->id;
    pc_sim.accesses_left = ACCESSES_A_SLICE;
    pc_sim_here.thread = thread->index;
    pc_sim_here.lane = lane;
    return thread;
}

static inline void move_to(pc_sim_fiber *fiber) {
    pc_sim_fiber *from = turn.fiber;
    if (fiber != from) {
        turn.fiber = fiber;
        pc_sim.stack = fiber == NULL ? 0 : (uintptr_t)fiber->stack;
        pc_sim_switch(from, fiber);
    }
}

static void finish_thread(pc_sim_thread *thread) {
    pc_sim_grid *grid = pc_sim.block->grid;
    if (grid->parent != NULL) {
        grid->after = pc_sim_join(grid->after, thread->view.acquired);
    }
    thread->fiber = NULL;
    pc_sim.wave->live &= ~pc_sim_lane_bit(thread);
    pc_sim.block->live--;
    pc_sim.changes++;
}

/* A fiber runs one thread after another, so threads that never wait cost no switch. */
static void serve(pc_sim_fiber *self) {
    self->root = PC_SIM_FRAME;
    for (;;) {
        const pc_sim_kernel *kernel = &pc_sim.block->grid->kernel;
        kernel->run(kernel->arguments);
        finish_thread(pc_sim.thread);

        pc_sim_thread *next = pick_thread();
        if (next != NULL && next->fiber == NULL) {
            next->fiber = self;
        } else {
            pc_sim_retire_fiber(self);
            move_to(next == NULL ? NULL : next->fiber);
        }
    }
}

void pc_sim_wait(void) {
    pc_sim_thread *next = pick_thread();
    if (next != NULL && next->fiber == NULL) {
        next->fiber = pc_sim_take_fiber(serve);
    }
    move_to(next == NULL ? NULL : next->fiber);
}

void pc_sim_yield(pc_sim_courtesy courtesy) {
    pc_sim.wave->ready |= pc_sim_lane_bit(pc_sim.thread);
    turn.courtesy = courtesy > turn.courtesy ? courtesy : turn.courtesy;
    pc_sim_wait();
}

void pc_sim_run_threads(void) {
    turn.lanes = 0;
    pc_sim.wave = NULL;
    pc_sim_wait();
    pc_sim.thread = NULL;
    pc_sim.accesses_left = 0;
}

void pc_sim_stop(void) {
    pc_sim.stopped = true;
    pc_sim.write_in_doubt = false;
    move_to(NULL);
}
