/* The simulated device. Compiler hooks carry no context, so a process has one, and one host thread uses it.
 */
#ifndef PRIMCHECK_SIM_MACHINE_H
#define PRIMCHECK_SIM_MACHINE_H

#include "portable/sim/sim/executor.h"

#define PC_SIM_EXPORT __attribute__((visibility("default")))

/* In a function that a kernel calls: the address of the call, and the frame that leads to its callers. */
#define PC_SIM_SITE ((uintptr_t)__builtin_return_address(0))
#define PC_SIM_FRAME ((const pc_sim_frame *)__builtin_frame_address(0))

enum {
    PC_SIM_MOST_LANES = 64,
    PC_SIM_MOST_WAVES = PC_SIM_MOST_THREADS / 32,
    PC_SIM_MOST_BLOCKS = 96, /* resident at once */
    PC_SIM_MOST_VARIABLES = 64,
    PC_SIM_VARIABLE_SPAN = 1 << 19, /* of addresses, around each shared variable */
    PC_SIM_STACK_BYTES = 1 << 18,
    PC_SIM_DIRT = 0xa5,
};

typedef struct pc_sim_frame {
    const struct pc_sim_frame *caller;
    uintptr_t site;
} pc_sim_frame;

typedef struct pc_sim_fiber {
    void *context;
    char *stack; /* its lowest address */
    const pc_sim_frame *root;
    struct pc_sim_fiber *next;
    struct pc_sim_fiber *next_idle;
} pc_sim_fiber;

typedef enum pc_sim_space {
    PC_SIM_ARRAY,      /* the harness's, for one watch */
    PC_SIM_ALLOCATED,  /* the subject's own device memory */
    PC_SIM_MANAGED,    /* the same, but host code may touch it too */
    PC_SIM_REGISTERED, /* host memory that the subject has opened to kernels */
    PC_SIM_VARIABLE,   /* a __device__ variable */
    PC_SIM_SHARED,
} pc_sim_space;

typedef struct pc_sim_region {
    uintptr_t start;
    size_t bytes;
    struct pc_sim_chunk *chunks; /* its shadow */
    pc_sim_space space;
    bool initialised;
    uint32_t item_bytes;
    const char *name;
    struct pc_sim_region *next;
} pc_sim_region;

/* A set of accesses, as a node of the graph in order.c. 0 is the empty set. */
typedef uint32_t pc_sim_history;

enum {
    PC_SIM_BLOCK_SCOPE,
    PC_SIM_DEVICE_SCOPE,
    PC_SIM_SCOPES
};

/* What fences and atomics have told a thread. */
typedef struct pc_sim_view {
    pc_sim_history acquired;                 /* ordered before its next access */
    pc_sim_history fenced[PC_SIM_SCOPES];    /* what its next atomic store publishes */
    pc_sim_history collected[PC_SIM_SCOPES]; /* what its next fence acquires */
} pc_sim_view;

typedef struct pc_sim_thread {
    pc_sim_fiber *fiber; /* NULL until it starts and after it returns */
    uint3 index;
    uint32_t id; /* its block's first_id, plus its number in the block */

    /* Where it waits, and for what. `value` is replaced by the result. */
    const pc_sim_frame *frame;
    uint64_t mask;
    uint64_t value;
    uint8_t op;
    uint8_t source;

    pc_sim_status last_error;
    const void *launch; /* see pc_sim_swap_launch */
    pc_sim_view view;
    pc_sim_history unshared; /* its last fence's node, while no other thread can have seen it */

    /* To tell whether it spins. A trace digests the addresses that it touches from one poll to the next. */
    uint64_t trace;
    uint64_t watched_trace;
    uint32_t misses;
    uint32_t patience;
} pc_sim_thread;

/* Each mask has a bit a lane. */
typedef struct pc_sim_wave {
    pc_sim_thread *threads;
    uint64_t live;
    uint64_t ready;
    uint64_t masked;     /* waiting in an operation with a mask */
    uint64_t converging; /* waiting in one without */
    uint64_t held;       /* for good, before a read of unwritten memory */

    uint32_t sync_time; /* when all its lanes last met */
    bool split;         /* some lanes have met since; `met` says when */
    uint32_t (*met)[PC_SIM_MOST_LANES];
    pc_sim_history history; /* what sync_time orders, once a fence has asked */

    uint32_t spins; /* turns spent spinning while the machine's `changes` stayed at spin_changes */
    uint64_t spin_changes;
    uint32_t spinner_id;
    uintptr_t spin_site;
    uintptr_t spin_address;
} pc_sim_wave;

typedef struct pc_sim_grid {
    pc_sim_kernel kernel; /* owns its arguments */
    uint32_t number;      /* 0 for the host's grid, then in order of launch */
    uint32_t threads;     /* in a block */
    uint64_t blocks;
    uint64_t started;
    uint64_t stride; /* through the blocks, in order of starting */
    uint32_t resident;
    uint64_t unfinished;   /* blocks and child grids */
    pc_sim_history before; /* ordered before all its threads */
    pc_sim_history after;  /* what its finished blocks and children did */
    pc_sim_stream *stream; /* only compared */
    struct pc_sim_grid *parent;
    struct pc_sim_grid *sibling;  /* launched before it by the same block */
    struct pc_sim_grid *follower; /* waits for it, in the same stream */
    struct pc_sim_grid *next;
} pc_sim_grid;

typedef struct pc_sim_block {
    pc_sim_grid *grid;
    pc_sim_grid *last_child;
    uint3 index;
    uint32_t first_id; /* a multiple of PC_SIM_MOST_THREADS, unique within the host's launch */
    uint32_t live;
    uint32_t wave_count;
    bool has_views; /* some thread's view has changed since the last barrier */

    uint32_t barrier_time;
    uint32_t arrived;
    uint32_t yes_votes;
    pc_sim_votes votes; /* of the last barrier */
    const pc_sim_thread *first_arrival;
    uint64_t first_path;

    char *shared_memory;
    uint32_t variable_count;
    uint64_t variable_keys[PC_SIM_MOST_VARIABLES];
    pc_sim_region variables[PC_SIM_MOST_VARIABLES];

    pc_sim_wave waves[PC_SIM_MOST_WAVES];
    pc_sim_thread threads[PC_SIM_MOST_THREADS];
} pc_sim_block;

typedef struct pc_sim_machine {
    /* What is running. `thread` is NULL in host code. */
    pc_sim_thread *thread;
    pc_sim_wave *wave;
    pc_sim_block *block;
    uintptr_t stack;
    int32_t accesses_left; /* until it is preempted; 0 in host code */
    bool write_in_doubt;   /* see pc_sim_settle_write */

    /* Copies from the three above, for the hooks. */
    uint32_t thread_id;
    uint32_t sync_time;
    uint32_t barrier_time;

    uint32_t wave_size;
    uint32_t now;         /* rises whenever threads meet or fence */
    uint32_t launch_time; /* of the host's last launch, which follows all that came before */
    uint64_t changes;     /* counts the events that could end a wait */
    uint64_t random;
    bool watching;
    bool stopped; /* by a fault, until the watch ends */

    pc_sim_region *likely_regions[256]; /* see pc_sim_likely_region */

    uint32_t resident_count;
    pc_sim_block *resident[PC_SIM_MOST_BLOCKS];
} pc_sim_machine;

extern __attribute__((visibility("hidden"))) pc_sim_machine pc_sim;

/* SplitMix64. Only the schedule draws on it, and no address may decide whether it does. */
static inline uint64_t pc_sim_random(void) {
    uint64_t bits = pc_sim.random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint32_t pc_sim_random_below(uint32_t limit) {
    return (uint32_t)((pc_sim_random() >> 32) * limit >> 32);
}

static inline uint64_t pc_sim_lane_bit(const pc_sim_thread *thread) {
    return UINT64_C(1) << (thread->id & (pc_sim.wave_size - 1));
}

static inline uint32_t pc_sim_first_lane(uint64_t lanes) {
    return (uint32_t)__builtin_ctzll(lanes);
}

/* Addresses are kept as integers, because a stray one belongs to no object. */
static inline void *pc_sim_pointer(uintptr_t address) {
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

/* A hook cannot return an error, so these end the process, through the harness if it has loaded sim. The
 * second does so if a call failed with this `errno` for lack of memory or of descriptors. */
_Noreturn void pc_sim_run_short(const char *what);
void pc_sim_check_shortage(int error_number);

/* Passes on the result of an allocation. NULL ends the process. */
__attribute__((returns_nonnull)) void *pc_sim_need(void *memory);

/* Zeroed pages that cost nothing until they are touched. */
char *pc_sim_reserve(size_t bytes);

/* Returns the array, with room for one more item after `count`. */
void *pc_sim_grow(void *items, size_t item_bytes, size_t count, size_t *capacity);

#endif
