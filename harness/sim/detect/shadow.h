/* Shadow memory: for the bytes of each region, whether they have been written, and which threads touched them
 * last. */
#ifndef PRIMCHECK_SIM_DETECT_SHADOW_H
#define PRIMCHECK_SIM_DETECT_SHADOW_H

#include "sim/common/machine.h"

/* The kind of an access is a sum of these. Times are multiples of PC_SIM_TICK, so one number, a stamp, holds
 * both a time and a kind. */
enum {
    PC_SIM_READ = 0,
    PC_SIM_WRITE = 1,
    PC_SIM_ATOMIC = 2,   /* volatile accesses count too */
    PC_SIM_VOLATILE = 4, /* in shared memory only, where lanes of one wave can race through it */
    PC_SIM_NARROW = 8,   /* an atomic whose scope is its block */
    PC_SIM_KINDS = 16,
    PC_SIM_UNDEFINED = 16, /* no part of the kind; in a write's stamp, see undefined.h */
    PC_SIM_TICK = 32,
};

typedef struct pc_sim_access {
    uint32_t stamp; /* 0 for none */
    uint32_t thread_id;
    uint32_t site; /* the low half: accesses that can race are in one module */
} pc_sim_access;

/* Completes an access's site from another in the same module. */
static inline uintptr_t pc_sim_whole_site(const pc_sim_access *access, uintptr_t other_site) {
    const int64_t back = (int32_t)(access->site - (uint32_t)other_site);
    return other_site + (uintptr_t)back;
}

/* An access, and an earlier one that conflicts with it and is not ordered before it. */
typedef struct pc_sim_race {
    const pc_sim_region *region;
    uintptr_t address;
    size_t bytes;
    uint32_t kind;
    uint32_t thread_id;
    uintptr_t site;
    pc_sim_access earlier;
} pc_sim_race;

/* What has happened to 1 to 16 bytes. */
typedef struct pc_sim_cell {
    pc_sim_access write;     /* the last plain write */
    pc_sim_access others[2]; /* reads and atomics since then */
    uint32_t cause;          /* why `write` is PC_SIM_UNDEFINED */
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

void pc_sim_create_shadow(pc_sim_region *region);
void pc_sim_destroy_shadow(pc_sim_region *region);

/* Keeps only which bytes have been written. */
void pc_sim_forget_accesses(pc_sim_region *region);

/* Drops a chunk's cells if all are written or all unwritten. It is for when no kernel runs. */
void pc_sim_condense(pc_sim_chunk *chunk);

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

/* Returns what is known of one byte, and splits nothing. */
const pc_sim_cell *pc_sim_cell_at(const pc_sim_region *region, uintptr_t address);

/* Returns how many bytes from the address on, up to `most`, have that cell in common. */
static inline uint32_t pc_sim_bytes_alike(const pc_sim_region *region, uintptr_t address, size_t most) {
    const pc_sim_chunk *chunk = pc_sim_chunk_of(region, address);
    const uint32_t width = chunk->cells == NULL ? PC_SIM_CHUNK_BYTES : 1U << chunk->shift;
    const uint32_t left = width - (uint32_t)(address & (width - 1));
    return left < most ? left : (uint32_t)most;
}

/* Marks bytes as written or not. It is for copies and fills, during which no kernel runs. */
void pc_sim_set_written(const pc_sim_region *region, uintptr_t address, size_t bytes, bool written);

/* Says whether the first byte has been written with a defined value, and returns how many bytes in a row, up
 * to `bytes`, are alike. */
size_t pc_sim_written_stretch(const pc_sim_region *region, uintptr_t address, size_t bytes, bool *written);

#endif
