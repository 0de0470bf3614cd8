/* The flag patterns, which say what is kept, or where runs begin. docs/cases.md defines each. */
#ifndef PC_INPUT_FLAGS_H
#define PC_INPUT_FLAGS_H

#include "case/choice.h"
#include "input/random.h"

typedef enum pc_flags_kind {
    PC_FLAGS_RANDOM,
    PC_FLAGS_NONE,
    PC_FLAGS_EVERY,
    PC_FLAGS_FIRST,
    PC_FLAGS_LAST,
    PC_FLAGS_SPARSE,
    PC_FLAGS_DENSE,
    PC_FLAGS_STRETCHES,
    PC_FLAGS_BYTES,
    PC_FLAGS_AFTER,
    PC_FLAGS_TILES,
} pc_flags_kind;

#ifndef __cplusplus
static const pc_choice pc_flags_choices[] = {
    {.name = "random", .code = PC_FLAGS_RANDOM},
    {.name = "none", .code = PC_FLAGS_NONE},
    {.name = "all", .code = PC_FLAGS_EVERY, .preset = 1},
    {.name = "alternating", .code = PC_FLAGS_EVERY, .preset = 2},
    {.name = "first", .code = PC_FLAGS_FIRST},
    {.name = "last", .code = PC_FLAGS_LAST},
    {.name = "sparse", .code = PC_FLAGS_SPARSE},
    {.name = "dense", .code = PC_FLAGS_DENSE},
    {.name = "stretches", .code = PC_FLAGS_STRETCHES},
    {.name = "bytes", .code = PC_FLAGS_BYTES},
    {.name = "every-N", .code = PC_FLAGS_EVERY, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {.name = "after-N", .code = PC_FLAGS_AFTER, .form = PC_SUFFIXED, .highest = INT64_MAX},
    {.name = "tiles-N", .code = PC_FLAGS_TILES, .form = PC_SUFFIXED, .lowest = 1, .highest = INT64_MAX},
    {0},
};
#endif

enum {
    PC_SPARSE_SPAN = 211,
    PC_STRETCH_SPAN = 701
};

typedef struct pc_flags {
    pc_flags_kind kind;
    uint64_t number; /* the N in its name */
    pc_random random;
    uint64_t n;
} pc_flags;

/* The one place that `sparse` flags in a span. */
PC_ANYWHERE uint64_t pc_sparse_place(const pc_flags *flags, uint64_t span) {
    return span * PC_SPARSE_SPAN + pc_random_below(flags->random, span, 0, PC_SPARSE_SPAN);
}

/* How many in two places `tiles-N` flags in the tile of item i: none, half or all. */
PC_ANYWHERE uint64_t pc_tile_density(const pc_flags *flags, uint64_t i) {
    return pc_random_below(flags->random, i / flags->number, 1, 3);
}

PC_OUT_OF_LINE uint8_t pc_flag(const pc_flags *flags, uint64_t i) {
    switch (flags->kind) {
    case PC_FLAGS_NONE:
        return 0;
    case PC_FLAGS_EVERY:
        return flags->number == 1 || i % flags->number == 0;
    case PC_FLAGS_FIRST:
        return i == 0;
    case PC_FLAGS_LAST:
        return i + 1 == flags->n;
    case PC_FLAGS_SPARSE:
        return i == pc_sparse_place(flags, i / PC_SPARSE_SPAN);
    case PC_FLAGS_DENSE:
        return i != pc_sparse_place(flags, i / PC_SPARSE_SPAN);
    case PC_FLAGS_STRETCHES:
        return (uint8_t)pc_random_below(flags->random, i / PC_STRETCH_SPAN, 0, 2);
    case PC_FLAGS_BYTES: {
        const uint64_t choice = pc_random_below(flags->random, i, 0, 508);
        return choice < 254 ? (uint8_t)(choice + 2) : 0;
    }
    case PC_FLAGS_TILES:
        return pc_random_below(flags->random, i, 0, 2) < pc_tile_density(flags, i);
    default:
        return i >= flags->number && pc_random_below(flags->random, i, 0, 2) != 0;
    }
}

/* A place at or below i - 1 with no flag between it and i, for an i above 0 that has none. */
PC_ANYWHERE uint64_t pc_skip_unflagged(const pc_flags *flags, uint64_t i) {
    switch (flags->kind) {
    case PC_FLAGS_NONE:
    case PC_FLAGS_FIRST:
    case PC_FLAGS_LAST:
        return 0;
    case PC_FLAGS_EVERY:
        return i - i % flags->number;
    case PC_FLAGS_SPARSE: {
        const uint64_t span = i / PC_SPARSE_SPAN;
        const uint64_t place = pc_sparse_place(flags, span);
        return place < i ? place : span == 0 ? 0 : pc_sparse_place(flags, span - 1);
    }
    case PC_FLAGS_STRETCHES:
        return i < PC_STRETCH_SPAN ? 0 : i - i % PC_STRETCH_SPAN - 1;
    case PC_FLAGS_TILES:
        return pc_tile_density(flags, i) != 0 ? i - 1 : i < flags->number ? 0 : i - i % flags->number - 1;
    default:
        return i < flags->number ? 0 : i - 1;
    }
}

/* The last flagged place up to i, or 0. */
PC_ANYWHERE uint64_t pc_run_start(const pc_flags *flags, uint64_t i) {
    while (i > 0 && pc_flag(flags, i) == 0) {
        i = pc_skip_unflagged(flags, i);
    }
    return i;
}

#endif
