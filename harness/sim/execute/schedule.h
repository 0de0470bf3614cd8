/* The scheduler, which picks the next thread from a seeded random sequence. It only picks; its caller runs
 * the thread. In a turn, each ready lane of one wave runs until it waits, yields or returns. Between turns,
 * the scheduler completes barriers and wave operations, and may change to another wave or block. */
#ifndef PRIMCHECK_SIM_EXECUTE_SCHEDULE_H
#define PRIMCHECK_SIM_EXECUTE_SCHEDULE_H

#include "sim/common/machine.h"
#include "sim/detect/order.h"
#include "sim/detect/progress.h"
#include "sim/detect/race.h"
#include "sim/execute/random.h"

enum {
    PC_SIM_SLICE_ACCESSES = 4096, /* after this many, a thread is preempted */
    PC_SIM_SWITCH_WORK = 2,       /* a switch of threads takes as long as this many accesses */
    PC_SIM_YIELD_ODDS = 4,        /* a thread that does not spin yields at one atomic in this many */
};

/* Which threads may run when one yields. Each goes further than the one before. */
typedef enum pc_sim_yield_kind {
    PC_SIM_NO_YIELD,
    PC_SIM_YIELD_TO_WAVES,
    PC_SIM_YIELD_TO_BLOCKS,
    PC_SIM_YIELD_SPINNING,
} pc_sim_yield_kind;

typedef struct pc_sim_turn_state {
    uint64_t lanes; /* those yet to run, rotated right by `rotation` */
    uint32_t rotation;
    bool downwards;
    pc_sim_yield_kind yield; /* the furthest that any lane has yielded */
} pc_sim_turn_state;

/* It is visible only so that pc_sim_pick_thread can be inlined. */
extern __attribute__((visibility("hidden"))) pc_sim_turn_state pc_sim_turn;

/* These come before the first thread of a launch is picked, and after the last has run. */
void pc_sim_begin_schedule(void);
void pc_sim_end_schedule(void);

/* Ends the current turn and starts another. Returns false if no thread can run. */
bool pc_sim_start_turn(void);

static inline void pc_sim_start_thread(pc_sim_thread *thread) {
    const pc_sim_block *block = pc_sim.block;
    const uint32_t number = (uint32_t)(thread - block->threads);
    *thread = (pc_sim_thread){
        .index = pc_sim_unflatten(number, block->grid->kernel.block_size),
        .id = block->first_id + number,
        .view.acquired = block->grid->before,
    };
}

/* Makes the next thread current, and returns it, or NULL if none can run. The thread that was current waits
 * until something makes it ready. */
static inline pc_sim_thread *pc_sim_pick_thread(void) {
    pc_sim_settle_write();
    if (pc_sim.thread != NULL) {
        const uint32_t accesses = (uint32_t)(PC_SIM_SLICE_ACCESSES - pc_sim.accesses_left);
        pc_sim.block->work += PC_SIM_SWITCH_WORK + accesses;
        pc_sim.thread->path += accesses;
    }
    if (pc_sim_turn.lanes == 0) {
        if (!pc_sim_start_turn()) {
            return NULL;
        }
    }
    const uint32_t bit = pc_sim_turn.downwards ? 63 - (uint32_t)__builtin_clzll(pc_sim_turn.lanes)
                                               : pc_sim_first_lane(pc_sim_turn.lanes);
    const uint32_t lane = (bit + pc_sim_turn.rotation) & 63;
    pc_sim_turn.lanes ^= UINT64_C(1) << bit;
    pc_sim.wave->ready ^= UINT64_C(1) << lane;

    pc_sim_thread *thread = &pc_sim.wave->threads[lane];
    if (thread->fiber == NULL) {
        pc_sim_start_thread(thread);
    }
    pc_sim.thread = thread;
    pc_sim.thread_id = thread->id;
    pc_sim.accesses_left = PC_SIM_SLICE_ACCESSES;
    pc_sim_here.thread = thread->index;
    pc_sim_here.lane = lane;
    return thread;
}

/* Makes the current thread ready again, so that picking another only interrupts it. */
static inline void pc_sim_keep_ready(pc_sim_yield_kind yield) {
    pc_sim.wave->ready |= pc_sim_lane_bit(pc_sim.thread);
    pc_sim_turn.yield = yield > pc_sim_turn.yield ? yield : pc_sim_turn.yield;
}

/* Says whether, and to whom, the current thread yields before an atomic or volatile access. */
static inline pc_sim_yield_kind pc_sim_yield_before_atomic(const pc_sim_region *region, uintptr_t address,
                                                           bool poll, uintptr_t site) {
    if (poll) {
        const bool spinning = pc_sim_record_poll(address, site);
        if (spinning) {
            return PC_SIM_YIELD_SPINNING;
        }
    }
    if (pc_sim_random_below(PC_SIM_YIELD_ODDS) != 0) {
        return PC_SIM_NO_YIELD;
    }
    return region->space == PC_SIM_SHARED ? PC_SIM_YIELD_TO_WAVES : PC_SIM_YIELD_TO_BLOCKS;
}

/* For a thread that has returned from its kernel. */
static inline void pc_sim_finish_thread(pc_sim_thread *thread) {
    pc_sim_grid *grid = pc_sim.block->grid;
    if (grid->parent != NULL) {
        grid->after = pc_sim_join(grid->after, thread->view.acquired);
    }
    thread->fiber = NULL;
    pc_sim.wave->live &= ~pc_sim_lane_bit(thread);
    pc_sim.block->live--;
    pc_sim.changes++;
}

#endif
