/* The checks on memory accesses: what may be touched, who touched it last, and what orders the two. */
#ifndef PRIMCHECK_SIM_DETECT_H
#define PRIMCHECK_SIM_DETECT_H

#include "sim/machine.h"

/* The kind of an access is a sum of these. Times are multiples of PC_SIM_TICK, so a stamp holds both. */
enum {
    PC_SIM_READ = 0,
    PC_SIM_WRITE = 1,
    PC_SIM_ATOMIC = 2,   /* volatile accesses count too */
    PC_SIM_VOLATILE = 4, /* in shared memory only, where lanes of one wave can race through it */
    PC_SIM_TICK = 8,
};

typedef struct pc_sim_access {
    uint32_t stamp; /* 0 for none */
    uint32_t thread_id;
    uint32_t site; /* the low half: accesses that can race are in one module */
} pc_sim_access;

/* What has happened to 1 to 16 bytes. */
typedef struct pc_sim_cell {
    pc_sim_access write;     /* the last plain write */
    pc_sim_access others[2]; /* reads and atomics since then */
} pc_sim_cell;

enum {
    PC_SIM_CHUNK_BYTES = 256,
    PC_SIM_WIDEST_SHIFT = 4
};

/* The shadow of an aligned stretch of memory, in cells as wide as its narrowest access. */
typedef struct pc_sim_chunk {
    pc_sim_cell *cells; /* NULL until it is touched */
    uint32_t shift;     /* log2 of a cell's bytes */
    bool written;       /* all of it, while it has no cells */
} pc_sim_chunk;

/* C++ asks a guard variable whether a shared variable's constructor has run. On a GPU none ever does. */
extern const uint64_t pc_sim_constructed;

/* shadow.c */

void pc_sim_create_shadow(pc_sim_region *region);
void pc_sim_destroy_shadow(pc_sim_region *region);

/* Keeps only which bytes have been written. */
void pc_sim_forget_accesses(pc_sim_region *region);

static inline pc_sim_chunk *pc_sim_chunk_of(const pc_sim_region *region, uintptr_t address) {
    return &region->chunks[address / PC_SIM_CHUNK_BYTES - region->start / PC_SIM_CHUNK_BYTES];
}

/* The cells of as much of [address, end) as lies in one chunk, split so that they cover it exactly. */
typedef struct pc_sim_cells {
    pc_sim_cell *first;
    uint32_t count;
    uint32_t shift;
} pc_sim_cells;
pc_sim_cells pc_sim_cells_of(const pc_sim_region *region, uintptr_t address, uintptr_t end);

/* For copies and fills, which no kernel runs beside. */
void pc_sim_set_written(const pc_sim_region *region, uintptr_t address, size_t bytes, bool written);

/* How many bytes, up to `bytes`, are like the first in having been written or not. */
size_t pc_sim_written_stretch(const pc_sim_region *region, uintptr_t address, size_t bytes, bool *written);

/* region.c */

pc_sim_region *pc_sim_add_region(pc_sim_region region);
void pc_sim_remove_region(pc_sim_region *region);

/* Removes the harness's arrays. The other regions outlast a watch. */
void pc_sim_reset_regions(void);

static inline bool pc_sim_holds(const pc_sim_region *region, uintptr_t address, size_t bytes) {
    return address - region->start < region->bytes && bytes <= region->bytes - (address - region->start);
}

static inline pc_sim_region *pc_sim_shared_region(uintptr_t address, size_t bytes) {
    pc_sim_block *block = pc_sim.block;
    const uintptr_t slot = (address - (uintptr_t)block->shared_memory) / PC_SIM_VARIABLE_SPAN;
    const bool held = slot < PC_SIM_MOST_VARIABLES && pc_sim_holds(&block->variables[slot], address, bytes);
    return held ? &block->variables[slot] : NULL;
}

/* Where the region that a site last touched is kept. */
static inline pc_sim_region **pc_sim_likely_region(uintptr_t site) {
    return &pc_sim.likely_regions[(uint8_t)(site >> 2)];
}

/* NULL unless one region holds all the bytes. Shared memory is not searched. */
pc_sim_region *pc_sim_find_region(uintptr_t address, size_t bytes);

/* Whether any region holds any of the bytes. */
bool pc_sim_overlaps_region(uintptr_t address, size_t bytes);

/* The region that a stray access most likely meant; NULL if there is none. */
const pc_sim_region *pc_sim_nearest_region(uintptr_t address);

/* The current thread's access, checked for `bounds`. NULL for memory that needs no further check. */
pc_sim_region *pc_sim_locate(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site);

/* order.c */

/* Advances the time, and returns it. */
uint32_t pc_sim_tick(void);
void pc_sim_forget_order(void);
pc_sim_history pc_sim_join(pc_sim_history a, pc_sim_history b);
pc_sim_history pc_sim_add_block(pc_sim_history history, const pc_sim_block *block);

/* All that is ordered before the current thread's next access. */
pc_sim_history pc_sim_past(void);

/* Whether fences, launches or meetings of part of a wave order the access before the current thread's next.
 */
bool pc_sim_has_seen(const pc_sim_access *access);

void pc_sim_order_block(pc_sim_block *block);
void pc_sim_order_lanes(pc_sim_wave *wave, uint64_t group);
void pc_sim_order_fence(uint32_t scope, bool acquire, bool release);

/* publish.c */

void pc_sim_forget_publications(void);

/* An atomic store's and load's part in ordering. A store that also read keeps what was published before. */
void pc_sim_publish(const pc_sim_region *region, uintptr_t address, bool release, bool also_read);
void pc_sim_collect(const pc_sim_region *region, uintptr_t address, bool acquire);

/* access.c */

/* Checks and records an access of the current thread. If it `reads`, some of the bytes must be written. */
void pc_sim_check_access(pc_sim_region *region, uintptr_t address, size_t bytes, uint32_t kind, bool reads,
                         uintptr_t site);

/* The whole of a plain access of any size and alignment, in host or device code. */
void pc_sim_touch(const void *memory, size_t bytes, uint32_t kind, uintptr_t site);

void pc_sim_judge_write(void);

/* A hook runs before its store. So when two writes conflict, whether they wrote the same value is judged
 * later: before the thread writes again or lets another run. */
static inline void pc_sim_settle_write(void) {
    if (pc_sim.write_in_doubt) {
        pc_sim_judge_write();
    }
}

/* atomic.c */

typedef struct pc_sim_atomic_call {
    pc_sim_atomic_op op;
    void *address;
    uint32_t bytes;
    uint64_t value;
    uint64_t expected;
    int order; /* __ATOMIC_RELAXED and so on */
    uintptr_t site;
} pc_sim_atomic_call;

uint64_t pc_sim_run_atomic(const pc_sim_atomic_call *call);
void pc_sim_touch_volatile(const void *memory, size_t bytes, uint32_t kind, uintptr_t site);

#endif
