/* The state of the simulated GPU: its grids, resident blocks, waves (warps or wavefronts) and threads, and
 * which of them is running. Compiler hooks carry no context, so a process has one such machine, `pc_sim`, and
 * one host thread uses it.
 *
 * Two words recur in all of sim/. A site is the return address of a call from a kernel into the simulator,
 * or a number from pc_sim_add_site, and stands for a source line. A watch is the time from pc_detectors'
 * `begin` to its `end`, in which the harness has named its arrays, and at most one finding is kept. */
#ifndef PRIMCHECK_SIM_COMMON_MACHINE_H
#define PRIMCHECK_SIM_COMMON_MACHINE_H

#include "portable/sim/sim/executor.h"

/* For the parts of the hooks that run at every access. */
#define PC_SIM_INLINE static inline __attribute__((always_inline))

enum {
    PC_SIM_MOST_LANES = 64,
    PC_SIM_MOST_WAVES = PC_SIM_MOST_THREADS / 32,
    PC_SIM_MOST_BLOCKS = 96, /* resident at once */
    PC_SIM_MOST_VARIABLES = 64,
    PC_SIM_KEPT_SPLITS = 4,
    PC_SIM_VARIABLE_SPAN = 1 << 19, /* of addresses, around each shared variable */
    PC_SIM_STACK_BYTES = 1 << 18,
    PC_SIM_FILL_BYTE = 0xa5, /* what memory holds until it is written */
};

/* A native stack frame, as the frame pointer links them. */
typedef struct pc_sim_frame {
    const struct pc_sim_frame *caller;
    uintptr_t site;
} pc_sim_frame;

/* The stack on which a thread of a natively compiled kernel runs. */
typedef struct pc_sim_fiber {
    void *context;
    char *stack;              /* its lowest address */
    const pc_sim_frame *root; /* the frame that calls the kernel */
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

/* A range of memory that kernels may touch. */
typedef struct pc_sim_region {
    uintptr_t start;
    size_t bytes;
    struct pc_sim_chunk *chunks; /* its shadow */
    pc_sim_space space;
    bool initialised;
    bool own_pages;      /* nothing else lies in them */
    bool pinned;         /* PC_SIM_MANAGED memory that lies in the host */
    bool stream_ordered; /* as from cudaMallocAsync */
    uint32_t item_bytes;
    const char *name;
    uint64_t first_command; /* none with a lower number has touched it; see detect/commands.h */
    uint64_t last_command;  /* to touch it, if it is open to the host */
    void *saved;            /* its bytes before the launch, or NULL */
    struct pc_sim_region *next;
} pc_sim_region;

/* A set of accesses, as a node of the graph in detect/order.c. 0 is the empty set. */
typedef uint32_t pc_sim_history;

enum {
    PC_SIM_BLOCK_SCOPE,
    PC_SIM_DEVICE_SCOPE,
    PC_SIM_SCOPES
};

/* The accesses that fences and atomics have ordered before a thread, or are about to. */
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
    uintptr_t site; /* in place of `frame`, for a thread with no fiber */
    uint64_t mask;
    uint64_t value;
    uint8_t op;
    uint8_t source;

    uint32_t path;            /* in native code, its count of accesses since it last met other lanes */
    uintptr_t narrow_address; /* of its next atomic, if that is of block scope */

    pc_sim_status last_error;
    const void *launch; /* see pc_sim_swap_launch */
    pc_sim_view view;
    pc_sim_history unshared; /* its last fence's node, while no other thread can have seen it */

    /* The word that it last polled, and what it saw there. */
    uintptr_t polled_address;
    uint64_t polled_value;

    /* These tell whether it spins. A trace is a hash of the addresses that it touches between two polls. */
    uint64_t trace;
    uint64_t watched_trace;
    uint32_t misses;      /* polls since watched_trace was last seen */
    uint32_t most_misses; /* before another trace is watched */
} pc_sim_thread;

/* A warp or wavefront. Each mask has one bit for each lane. */
typedef struct pc_sim_wave {
    pc_sim_thread *threads;
    uint64_t live;       /* has not returned */
    uint64_t ready;      /* can run */
    uint64_t masked;     /* waiting in an operation with a mask */
    uint64_t converging; /* waiting in one without */
    uint64_t leading;    /* ready, but letting the other lanes catch up */
    uint64_t halted;     /* stopped for good, before a read of unwritten memory */

    uint32_t sync_time; /* when all its lanes last synchronised */
    bool split;         /* some have synchronised since; `met` says when, for each pair of lanes */
    uint32_t (*met)[PC_SIM_MOST_LANES];
    pc_sim_history history; /* what sync_time orders, once a fence has asked */

    /* The lanes on one side of each of the latest branches that have split them since they all last met. */
    uint32_t split_count;
    uint64_t splits[PC_SIM_KEPT_SPLITS];

    uint32_t shuffle_time; /* when all its lanes last shuffled or voted */
    bool shuffled_apart;   /* some have since; `shuffled` says when, for each pair of lanes */
    uint32_t (*shuffled)[PC_SIM_MOST_LANES];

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
    uint64_t stride;  /* through the blocks, in order of starting; 0 if they start from 0 upwards */
    bool cooperative; /* all its blocks are resident at once */
    uint32_t resident;
    uint64_t unfinished;         /* blocks and child grids */
    uint64_t finished_work;      /* of the blocks that have finished */
    pc_sim_history before;       /* ordered before all its threads */
    pc_sim_history after;        /* what its finished blocks and children did */
    const pc_sim_stream *stream; /* only compared, and only if in_stream */
    bool in_stream;

    /* Its barrier, if it is cooperative. */
    uint64_t arrived;
    uint32_t barriers_passed;
    pc_sim_history gathered;
    pc_sim_history passed;

    struct pc_sim_grid *parent;
    struct pc_sim_grid *sibling;  /* launched before it by the same block; for a tail, the next one */
    struct pc_sim_grid *tail;     /* starts when all else of it has finished */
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
    uint64_t work;  /* its threads' accesses, and a few for each switch to one of them */
    bool has_views; /* some thread's view has changed since the last barrier */

    uint32_t barrier_time;
    bool waits_for_grid;
    uint32_t arrived;
    uint32_t yes_votes;
    pc_sim_votes votes; /* of the last barrier */
    const pc_sim_thread *first_arrival;
    uint64_t first_path;

    struct pc_ptx_block *interpreted; /* what the interpreter keeps for it */
    bool begun;                       /* the interpreter has set that up */

    char *shared_memory;
    size_t static_bytes; /* of the variables that natively compiled code has touched */
    uint32_t variable_count;
    uint64_t variable_keys[PC_SIM_MOST_VARIABLES];
    pc_sim_region variables[PC_SIM_MOST_VARIABLES];

    pc_sim_wave waves[PC_SIM_MOST_WAVES];
    pc_sim_thread threads[PC_SIM_MOST_THREADS];
} pc_sim_block;

/* Which block of which grid a range of thread ids was given to. */
typedef struct pc_sim_origin {
    const pc_sim_grid *grid;
    uint64_t block_number;
} pc_sim_origin;

typedef struct pc_sim_machine {
    /* What is running. `thread` is NULL in host code. */
    pc_sim_thread *thread;
    pc_sim_wave *wave;
    pc_sim_block *block;
    uintptr_t stack;
    int32_t accesses_left; /* until it is preempted; 0 in host code */
    bool write_conflict;   /* see pc_sim_settle_write */

    /* Copies from the thread, the wave and the block, which save the hooks a load each. */
    uint32_t thread_id;
    uint32_t sync_time;
    uint32_t barrier_time;

    uint32_t wave_size;
    uint32_t now;         /* rises whenever threads synchronise or fence */
    uint32_t launch_time; /* of the host's last launch, which follows all that came before */
    uint64_t changes;     /* counts the events that could end a wait */
    uint64_t random;
    bool spec_rules; /* only what CUDA and HIP promise holds, and not all that GPUs do */
    bool tame;       /* it takes no liberties */
    bool watching;
    bool stopped; /* by a fault, until the watch ends */

    pc_sim_region *likely_regions[256]; /* see pc_sim_likely_region */

    uint32_t resident_count;
    pc_sim_block *resident[PC_SIM_MOST_BLOCKS];

    pc_sim_grid *grids;     /* of the current launch, newest first */
    pc_sim_origin *origins; /* one for each block that has started, at first_id / PC_SIM_MOST_THREADS */

    /* During a launch, it leaves the running thread for the host. Only what runs the threads knows how.
     */
    void (*abandon_launch)(void);

    /* The same for interrupting the running thread in the midst of a check. NULL if that cannot be done. */
    void (*let_others_run)(void);
} pc_sim_machine;

extern __attribute__((visibility("hidden"))) pc_sim_machine pc_sim;

/* Makes the streams fail until the watch ends. In device code it abandons the launch, and does not return. */
void pc_sim_stop(void);

static inline uint64_t pc_sim_lane_bit(const pc_sim_thread *thread) {
    return UINT64_C(1) << (thread->id & (pc_sim.wave_size - 1));
}

/* Records that these lanes have taken a branch that others have not. */
static inline void pc_sim_split_lanes(pc_sim_wave *wave, uint64_t lanes) {
    wave->splits[wave->split_count++ % PC_SIM_KEPT_SPLITS] = lanes;
}

/* Records that the lanes of a group run together again. */
static inline void pc_sim_reunite_lanes(pc_sim_wave *wave, uint64_t group) {
    for (uint32_t index = 0; index < PC_SIM_KEPT_SPLITS; index++) {
        wave->splits[index] |= (wave->splits[index] & group) != 0 ? group : 0;
    }
}

static inline uint32_t pc_sim_first_lane(uint64_t lanes) {
    return (uint32_t)__builtin_ctzll(lanes);
}

/* Turns the number of a thread in its block, or of a block in its grid, into its index. */
static inline uint3 pc_sim_unflatten(uint64_t number, uint3 size) {
    if (size.y == 1 && size.z == 1) {
        return (uint3){(uint32_t)number, 0, 0};
    }
    const uint64_t row = number / size.x;
    return (uint3){(uint32_t)(number % size.x), (uint32_t)(row % size.y), (uint32_t)(row / size.y)};
}

/* Addresses are kept as integers, because a stray one belongs to no object. */
static inline void *pc_sim_pointer(uintptr_t address) {
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

/* Whether `bytes` bytes at `address` all lie in the region. */
static inline bool pc_sim_holds(const pc_sim_region *region, uintptr_t address, size_t bytes) {
    return address - region->start < region->bytes && bytes <= region->bytes - (address - region->start);
}

/* The same for memory that is no region. */
static inline bool pc_sim_within(uintptr_t address, size_t bytes, const void *start, size_t size) {
    return pc_sim_holds(&(pc_sim_region){.start = (uintptr_t)start, .bytes = size}, address, bytes);
}

#endif
