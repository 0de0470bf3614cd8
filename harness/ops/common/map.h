/* A coarse map of where in an output the wrong items lie. The output is cut into up to 64 stretches, and a
 * hexadecimal digit says how much of each is wrong. */
#ifndef PC_OPS_COMMON_MAP_H
#define PC_OPS_COMMON_MAP_H

#include <stdint.h>

enum {
    PC_MAP_STRETCHES = 64
};

/* All zeros is none. */
typedef struct pc_map {
    uint64_t items;
    char digits[PC_MAP_STRETCHES + 1];
} pc_map;

static inline uint64_t pc_map_stretches(uint64_t items) {
    return items < PC_MAP_STRETCHES ? items : PC_MAP_STRETCHES;
}

/* The first of the items for which `item * stretches / items` is this stretch. */
static inline uint64_t pc_stretch_start(uint64_t items, uint64_t stretch) {
    return (stretch * items + pc_map_stretches(items) - 1) / pc_map_stretches(items);
}

static inline char pc_map_digit(uint64_t wrong, uint64_t among) {
    return "0123456789abcdef"[wrong == 0 ? 0 : wrong >= among ? 15 : 1 + 14 * wrong / among];
}

#endif
