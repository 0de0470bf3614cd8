/* The one source of randomness in inputs: Philox 4x32-10, which reaches any item directly. */
#ifndef PC_INPUT_RANDOM_H
#define PC_INPUT_RANDOM_H

#include "input/bits.h"

#define R123_USE_SSE 0
#define R123_USE_MULHILO64_ASM 0
#define R123_USE_PHILOX_64BIT 0
#define R123_USE_MULHILO32_MULHI_INTRIN 0
#define R123_CUDA_DEVICE
#define R123_STATIC_INLINE PC_ANYWHERE
#define R123_ASSERT(condition) (void)0
#include <Random123/philox.h>

/* Each array of a case has its own numbers. */
typedef enum pc_array_key {
    PC_RANDOM_KEYS,
    PC_RANDOM_ITEMS,
    PC_RANDOM_FLAGS,
    PC_RANDOM_SEGMENTS,
    PC_RANDOM_INDICES,
    PC_RANDOM_SECOND_KEYS,
    PC_RANDOM_QUERIES,
    PC_RANDOM_EDGES,
} pc_array_key;

typedef struct pc_random {
    uint64_t seed;
    pc_array_key array;
} pc_random;

/* `draw` gives one index several independent numbers. */
PC_OUT_OF_LINE pc_bits pc_random_bits(pc_random random, uint64_t index, uint32_t draw) {
    const philox4x32_key_t key = {{(uint32_t)random.seed, (uint32_t)(random.seed >> 32)}};
    const philox4x32_ctr_t counter = {
        {(uint32_t)index, (uint32_t)(index >> 32), (uint32_t)random.array, draw}};
    const philox4x32_ctr_t words = philox4x32(counter, key);
    const uint64_t low = words.v[0] | (uint64_t)words.v[1] << 32;
    const uint64_t high = words.v[2] | (uint64_t)words.v[3] << 32;
    return low | (pc_bits)high << 64;
}

/* A number below `limit`, from the high half of the random bits. */
PC_ANYWHERE uint64_t pc_random_below(pc_random random, uint64_t index, uint32_t draw, uint64_t limit) {
    return (uint64_t)(((pc_random_bits(random, index, draw) >> 64) * limit) >> 64);
}

#endif
