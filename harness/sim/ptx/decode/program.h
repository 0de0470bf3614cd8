/* A kernel and the functions that it calls, decoded into instructions whose operands are all slots.
 *
 * Addresses are the host's in every space but the shared one. There an address is the offset from the block's
 * `shared_memory`, which fits in 32 bits. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_PROGRAM_H
#define PRIMCHECK_SIM_PTX_DECODE_PROGRAM_H

#include "sim/common/machine.h"
#include "sim/ptx/arithmetic/formula.h"
#include "sim/ptx/parse/unit.h"

/* A register of the function, or PC_PTX_CONSTANT plus the index of a constant. A register of 128 bits takes
 * two slots. Slot 0 stands for no operand, and takes the results that nothing reads. */
typedef uint32_t pc_ptx_slot;
#define PC_PTX_CONSTANT UINT32_C(0x80000000)

enum {
    PC_PTX_MOST_RESULTS = 4,
    PC_PTX_MOST_SOURCES = PC_PTX_FORMULA_SOURCES,
    PC_PTX_MOST_ACCESS_BYTES = 16,
    PC_PTX_MOST_ROOTS = 64,
    PC_PTX_USUAL_SHARED_BYTES = 48 * 1024, /* for a block whose kernel has not asked for more */
    /* Each function's first slots are never allocated. Lanes that wait for each other put operands there. */
    PC_PTX_STAGED_SOURCES = 1,
    PC_PTX_STAGED_RESULTS = PC_PTX_STAGED_SOURCES + 4,
    PC_PTX_FIRST_FREE_SLOT = PC_PTX_STAGED_RESULTS + 2,
};

/* The comments give the sources. Addresses are generic, unless the instruction has an `access`. */
typedef enum pc_ptx_action {
    PC_PTX_COMPUTE,
    PC_PTX_BRANCH,
    PC_PTX_LOAD,   /* address */
    PC_PTX_STORE,  /* address, items */
    PC_PTX_ATOMIC, /* address, items; a compare-and-swap has the expected ones first */
    PC_PTX_SPECIAL,
    PC_PTX_WAVE,    /* mask, operands */
    PC_PTX_BARRIER, /* number, count of threads or 0, vote */
    PC_PTX_ACTIVE_MASK,
    PC_PTX_FENCE,
    PC_PTX_SLEEP,
    PC_PTX_IS_SPACE, /* address */
    PC_PTX_COPY,     /* to, from, bytes, bytes to read, mbarrier */
    PC_PTX_MBARRIER, /* address, operand */
    PC_PTX_CALL,     /* the function's address */
    PC_PTX_RETURN,
    PC_PTX_EXIT,
    PC_PTX_TRAP,
    PC_PTX_LACKING, /* a statement that could not be decoded */
} pc_ptx_action;

/* Each action has variants of its own. Those of PC_PTX_ATOMIC are pc_sim_atomic_op. */

typedef enum pc_ptx_special {
    PC_PTX_THREAD_INDEX, /* these four have a dimension as their `number` */
    PC_PTX_BLOCK_SIZE,
    PC_PTX_BLOCK_INDEX,
    PC_PTX_GRID_SIZE,
    PC_PTX_LANE,
    PC_PTX_WAVE_INDEX,
    PC_PTX_LANE_MASK, /* its `number` has a bit each for the lanes below, itself, and those above */
    PC_PTX_PROCESSOR,
    PC_PTX_GRID_NUMBER,
    PC_PTX_CLOCK,
    PC_PTX_DYNAMIC_SHARED_BYTES,
    PC_PTX_TOTAL_SHARED_BYTES,
    PC_PTX_WORKSPACE, /* of a cooperative launch; shifted right by `number` */
    PC_PTX_SHARED_BASE,
    PC_PTX_FRAME_ADDRESS, /* these two add `number` */
    PC_PTX_ARGUMENT_ADDRESS,
} pc_ptx_special;

typedef enum pc_ptx_wave_op {
    PC_PTX_WAVE_BARRIER,
    PC_PTX_SHUFFLE_UP,
    PC_PTX_SHUFFLE_DOWN,
    PC_PTX_SHUFFLE_BUTTERFLY,
    PC_PTX_SHUFFLE_INDEX,
    PC_PTX_VOTE_ALL,
    PC_PTX_VOTE_ANY,
    PC_PTX_VOTE_UNIFORM,
    PC_PTX_BALLOT,
    PC_PTX_MATCH_ANY, /* these two have the bits that they compare as their `number` */
    PC_PTX_MATCH_ALL,
    PC_PTX_REDUCE, /* by its `formula` */
    PC_PTX_ELECT,
} pc_ptx_wave_op;

typedef enum pc_ptx_barrier_op {
    PC_PTX_WAIT,
    PC_PTX_ARRIVE,
    PC_PTX_COUNT_VOTES,
    PC_PTX_AND_VOTES,
    PC_PTX_OR_VOTES,
} pc_ptx_barrier_op;

typedef enum pc_ptx_copy_op {
    PC_PTX_START_COPY,
    PC_PTX_START_BULK_COPY,
    PC_PTX_COMMIT, /* in these three, `number` is 1 for bulk copies */
    PC_PTX_WAIT_FOR_GROUPS,
    PC_PTX_WAIT_FOR_ALL,
    PC_PTX_FENCE_BULK_COPIES,
    PC_PTX_ARRIVE_AFTER_COPIES, /* `number` is what it adds to the pending count first */
} pc_ptx_copy_op;

typedef enum pc_ptx_mbarrier_op {
    PC_PTX_MBARRIER_INIT,
    PC_PTX_MBARRIER_ARRIVE,
    PC_PTX_MBARRIER_DROP,
    PC_PTX_MBARRIER_EXPECT,
    PC_PTX_MBARRIER_COMPLETE,
    PC_PTX_MBARRIER_TEST,
    PC_PTX_MBARRIER_TEST_PARITY,
} pc_ptx_mbarrier_op;

typedef struct pc_ptx_access {
    uint8_t space; /* a pc_ptx_space */
    uint8_t item_bytes;
    uint8_t items;
    bool is_signed;
    bool read_only; /* through the cache that no write of the same launch need reach */
    bool is_volatile;
    uint8_t order; /* __ATOMIC_RELAXED and so on */
    uint8_t scope;
    uint16_t unused_bytes; /* of a load that the compiler widened, one bit for each */
} pc_ptx_access;

/* A parameter, or a call's argument, in a frame or in the kernel's arguments. */
typedef struct pc_ptx_extent {
    uint32_t offset;
    uint32_t bytes;
} pc_ptx_extent;

/* The result, which may have no bytes, and then the parameters. */
typedef struct pc_ptx_signature {
    uint32_t first; /* in the program's `extents` */
    uint32_t count;
} pc_ptx_signature;

typedef struct pc_ptx_instruction {
    uint8_t action;
    uint8_t variant;
    bool negated; /* its guard */
    pc_ptx_slot guard;
    pc_ptx_slot results[PC_PTX_MOST_RESULTS];
    pc_ptx_slot sources[PC_PTX_MOST_SOURCES];
    uint32_t site;
    union {
        const pc_ptx_formula *formula; /* also of an atomic on floats */
        pc_ptx_signature arguments;
        const char *statement; /* that sim lacks */
    };
    uint64_t number; /* a branch's target, an address's offset, or whether a barrier is aligned */
    pc_ptx_access access;
    uint64_t roots; /* those that its address may come from, one bit for each */
} pc_ptx_instruction;

/* Where a pointer comes from: the offset of a kernel's argument, or the address of a variable. */
typedef struct pc_ptx_root {
    pc_ptx_space space;
    uint64_t number;
} pc_ptx_root;

typedef struct pc_ptx_function {
    const pc_ptx_symbol *symbol;
    uint32_t first; /* instruction */
    uint32_t slots;
    uint32_t frame_bytes;
    pc_ptx_signature signature;
} pc_ptx_function;

typedef struct pc_ptx_shared {
    const void *key; /* NULL for dynamic shared memory */
    char *name;
    size_t bytes;
    bool zeroed; /* when a block starts, as the memory that CUDA reserves is */
} pc_ptx_shared;

struct pc_ptx_program {
    pc_ptx_unit *unit;
    pc_ptx_attributes attributes;
    uint3 required_block_size; /* or zeros */
    uint32_t argument_bytes;
    bool has_calls;

    pc_ptx_instruction *code;
    size_t code_count;
    size_t code_capacity;
    pc_ptx_lanes *constants;
    size_t constant_count;
    size_t constant_capacity;
    pc_ptx_function *functions; /* the kernel is the first */
    size_t function_count;
    size_t function_capacity;
    pc_ptx_extent *extents;
    size_t extent_count;
    size_t extent_capacity;

    pc_ptx_shared shared[PC_SIM_MOST_VARIABLES];
    uint32_t shared_count;
    pc_ptx_root roots[PC_PTX_MOST_ROOTS];
    uint32_t root_count;
};

/* Returns the program of a kernel, which the first call decodes. */
pc_ptx_program *pc_ptx_program_of(pc_ptx_symbol *kernel);

/* Returns a defined function. If the program lacks it, it is decoded, and the program's arrays may move. */
pc_ptx_function pc_ptx_function_of(pc_ptx_program *program, pc_ptx_symbol *symbol);

void pc_ptx_free_program(pc_ptx_program *program);

#endif
