/* What the interpreter keeps for each resident block and wave, and for the lanes that are running. */
#ifndef PRIMCHECK_SIM_PTX_RUN_STATE_H
#define PRIMCHECK_SIM_PTX_RUN_STATE_H

#include "sim/detect/undefined.h"
#include "sim/execute/schedule.h"
#include "sim/ptx/decode/program.h"

enum {
    PC_PTX_BARRIERS = 16,
    PC_PTX_FRAME_ALIGNMENT = 64,
};

/* Loops over the numbers of the bits that are set, upwards. */
#define PC_PTX_EACH_LANE(lane, lanes)                                                                        \
    for (uint32_t lane##_left = (lanes), (lane) = 0;                                                         \
         lane##_left != 0 && ((lane) = pc_sim_first_lane(lane##_left), true);                                \
         lane##_left &= lane##_left - 1)

/* A kernel's arguments follow this, at PC_SIM_ARGUMENT_ALIGNMENT. */
typedef struct pc_ptx_header {
    pc_ptx_program *program;
} pc_ptx_header;

/* Where a lane is: the first slot of its function's registers, and its next instruction. Lanes in deeper
 * calls have lower places, and the lowest place runs first, so that lanes which have parted come together
 * again. */
typedef uint64_t pc_ptx_place;

typedef struct pc_ptx_return {
    pc_ptx_place place;
    uint32_t frame;
    uint32_t top;
} pc_ptx_return;

/* Which bits of a register are undefined, and why. Only its `lanes` have entries. */
typedef struct pc_ptx_undefined {
    uint32_t lanes;
    uint64_t bits[PC_PTX_LANES];
    pc_sim_cause causes[PC_PTX_LANES];
} pc_ptx_undefined;

/* The same for a byte of a stack. */
typedef struct pc_ptx_mark {
    uint8_t bits;
    pc_sim_cause cause;
} pc_ptx_mark;

typedef struct pc_ptx_wave {
    pc_ptx_lanes *registers;
    uint32_t slots; /* that have been filled */
    uint32_t slot_capacity;
    bool has_undefined; /* until then, `undefined` is not kept */
    pc_ptx_undefined *undefined;
    uint32_t undefined_capacity;

    pc_ptx_place places[PC_PTX_LANES]; /* of the lanes that are not running */
    uint32_t meeting;      /* lanes that wait in a wave operation, and have yet to get its result */
    uint32_t voting;       /* the same for a barrier */
    uint64_t loop_state;   /* a hash of the registers when it was last preempted in a loop */
    uint32_t unfair_turns; /* that a group has ended before other lanes could run */

    /* Each lane has a stack of local memory. These are offsets in it. */
    char *stacks;
    size_t stacks_capacity;
    pc_ptx_mark *stack_marks; /* by byte; NULL until one is undefined */
    uint32_t stack_bytes;
    uint32_t frames[PC_PTX_LANES];
    uint32_t tops[PC_PTX_LANES];
    uint32_t depths[PC_PTX_LANES];
    pc_ptx_return (*returns)[PC_PTX_LANES];
    size_t return_capacity;
} pc_ptx_wave;

/* A barrier for a count of threads. The masks are by wave. */
typedef struct pc_ptx_barrier {
    uint32_t threads; /* 0 while none has arrived */
    uint32_t arrived[PC_SIM_MOST_WAVES];
    uint32_t waiting[PC_SIM_MOST_WAVES];
    pc_sim_votes votes;
    pc_sim_history history;
} pc_ptx_barrier;

/* An asynchronous copy that has not been made. */
typedef struct pc_ptx_copy {
    uint32_t instruction;
    uint32_t bytes;
    uint32_t source_bytes; /* the rest become zeros */
    uint32_t commits;      /* by its thread since it started */
    uintptr_t to;
    uintptr_t from;
    uintptr_t mbarrier; /* or 0 */
} pc_ptx_copy;

typedef struct pc_ptx_copies {
    pc_ptx_copy *items;
    size_t count;
    size_t capacity;
} pc_ptx_copies;

typedef struct pc_ptx_block {
    pc_ptx_wave waves[PC_SIM_MOST_WAVES];
    uint32_t aligned_barrier; /* the instruction after the one at which the first thread waits, or 0 */
    uint32_t barrier_number;  /* the one that it names */
    uint32_t used_barriers;   /* one bit for each; the others hold anything */
    pc_ptx_barrier barriers[PC_PTX_BARRIERS];
    uint32_t bulk_fence_time; /* a bulk copy sees what was written before */
    uint32_t copy_count;
    uint32_t signalling_count;                 /* of the copies that have an mbarrier */
    pc_ptx_copies copies[PC_SIM_MOST_THREADS]; /* by thread */
} pc_ptx_block;

/* One turn of a wave. */
typedef struct pc_ptx_run {
    pc_ptx_program *program;
    const char *arguments;
    pc_ptx_block *block;
    pc_ptx_wave *wave;
    uint32_t left; /* the lanes that may still run in this turn */

    /* The lanes at one place, which execute each instruction together. */
    uint32_t group;
    uint32_t base;
    uint32_t next;
} pc_ptx_run;

/* Returns the turn of the scheduler's current wave, and sets its block up if that has just started. */
pc_ptx_run pc_ptx_begin_turn(void);

/* Gives the current block the shared variables that the program has gained. */
void pc_ptx_add_shared(const pc_ptx_program *program);

/* Gives the wave's registers from `first` on their entries in `undefined`, with every bit defined. */
void pc_ptx_define_slots(pc_ptx_wave *wave, uint32_t first);

/* Gives the wave at least so many registers. They may move. */
void pc_ptx_need_slots(pc_ptx_wave *wave, uint32_t slots);

static inline pc_ptx_place pc_ptx_place_of(uint32_t base, uint32_t instruction) {
    return (uint64_t)~base << 32 | instruction;
}

static inline uint32_t pc_ptx_base_of(pc_ptx_place place) {
    return ~(uint32_t)(place >> 32);
}

static inline pc_ptx_lanes *pc_ptx_register(const pc_ptx_run *run, pc_ptx_slot slot) {
    return &run->wave->registers[run->base + slot];
}

static inline const pc_ptx_lanes *pc_ptx_value(const pc_ptx_run *run, pc_ptx_slot slot) {
    return slot >= PC_PTX_CONSTANT ? &run->program->constants[slot - PC_PTX_CONSTANT]
                                   : pc_ptx_register(run, slot);
}

static inline char *pc_ptx_stack(const pc_ptx_run *run, uint32_t lane) {
    return run->wave->stacks + (size_t)lane * run->wave->stack_bytes;
}

/* Makes a lane's thread the current one, for the detectors. */
static inline pc_sim_thread *pc_ptx_become(uint32_t lane) {
    pc_sim.thread = &pc_sim.wave->threads[lane];
    pc_sim.thread_id = pc_sim.thread->id;
    return pc_sim.thread;
}

/* Makes a group of those of the lanes that have the lowest place, and returns the lowest place of the others.
 */
pc_ptx_place pc_ptx_gather_group(pc_ptx_run *run, uint32_t lanes);

/* Takes lanes out of the group. They stay ready, to go on at the place. */
void pc_ptx_park(pc_ptx_run *run, uint32_t lanes, pc_ptx_place place);

/* The same for lanes that wait at the site, until something makes them ready for the next instruction. */
void pc_ptx_wait(pc_ptx_run *run, uint32_t lanes, uint32_t site);

/* Ends the turn after the instruction at hand. If the group may be `waiting` for the wave's other lanes, they
 * run first. Otherwise they stay where the group may join them, though not for ever. */
void pc_ptx_yield(pc_ptx_run *run, pc_sim_yield_kind yield, bool waiting);

/* Fails the check `error` for the first of the lanes, which abandons the launch. */
void pc_ptx_fail(uint32_t lanes, uint32_t site, const char *reason);

#endif
