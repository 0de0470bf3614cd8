#include "sim/native/threads.h"

#include "portable/sim/sim/side.h"
#include "sim/execute/grid.h"
#include "sim/execute/schedule.h"
#include "sim/native/arithmetic.h"
#include "sim/native/fiber.h"
#include "sim/native/hook.h"

/* The fiber that is executing, even between two threads. NULL stands for the host's own stack. */
static pc_sim_fiber *running;

static inline void move_to(pc_sim_fiber *fiber) {
    pc_sim_fiber *from = running;
    if (fiber != from) {
        running = fiber;
        pc_sim.stack = fiber == NULL ? 0 : (uintptr_t)fiber->stack;
        pc_sim_switch(from, fiber);
    }
}

/* A fiber runs one thread after another, so threads that never wait cost no switch. */
static void run_threads(pc_sim_fiber *self) {
    self->root = PC_SIM_FRAME;
    for (;;) {
        const pc_sim_kernel *kernel = &pc_sim.block->grid->kernel;
        kernel->run(kernel->arguments);
        pc_sim_finish_thread(pc_sim.thread);

        pc_sim_thread *next = pc_sim_pick_thread();
        if (next != NULL && next->fiber == NULL) {
            next->fiber = self;
        } else {
            pc_sim_release_fiber(self);
            move_to(next == NULL ? NULL : next->fiber);
        }
    }
}

void pc_sim_wait(void) {
    pc_sim_thread *next = pc_sim_pick_thread();
    if (next != NULL && next->fiber == NULL) {
        next->fiber = pc_sim_take_fiber(run_threads);
    }
    move_to(next == NULL ? NULL : next->fiber);
}

void pc_sim_yield(pc_sim_yield_kind yield) {
    pc_sim_keep_ready(yield);
    pc_sim_wait();
}

void pc_sim_let_lanes_catch_up(void) {
    pc_sim_wave *wave = pc_sim.wave;
    const uint64_t bit = pc_sim_lane_bit(pc_sim.thread);
    wave->leading |= bit;
    while ((wave->ready & ~wave->leading) != 0) {
        pc_sim_yield(PC_SIM_NO_YIELD);
    }
    wave->leading &= ~bit;
}

bool pc_sim_in_kernel(void) {
    return pc_sim_is_device_code();
}

void pc_sim_halt_thread(void) {
    pc_sim.wave->halted |= pc_sim_lane_bit(pc_sim.thread);
    pc_sim_wait();
}

static void return_to_host(void) {
    move_to(NULL);
}

static void let_others_run(void) {
    pc_sim_yield(PC_SIM_YIELD_TO_BLOCKS);
}

void pc_sim_run_grid(const pc_sim_kernel *kernel, bool cooperative) {
    pc_sim_begin_launch(kernel, cooperative);
    if (!pc_sim.stopped) {
        pc_sim.abandon_launch = return_to_host;
        pc_sim.let_others_run = let_others_run;
        pc_sim_begin_schedule();
        pc_sim_catch_divisions();
        pc_sim_wait();
        pc_sim_release_divisions();
        pc_sim_end_schedule();
        pc_sim.abandon_launch = NULL;
        pc_sim.let_others_run = NULL;
    }
    pc_sim_end_launch();
    if (pc_sim.stopped) {
        pc_sim_reset_fibers();
    }
}
